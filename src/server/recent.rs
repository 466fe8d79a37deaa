//! One worker's recent quick answers, by URL. Most questions are among a few hundred, and reading
//! one and writing its answer takes far longer than finding it in a table.

use std::collections::HashMap;
use std::sync::Mutex;

use actix_web::web::Bytes;

use super::reply::Reply;

pub(super) struct Recent {
    /// Only its own worker takes this lock.
    kept: Mutex<Kept>,
    most_bytes: usize,
}

#[derive(Default)]
struct Kept {
    replies: HashMap<String, Reply>,
    bytes: usize,
}

impl Recent {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { kept: Mutex::default(), most_bytes }
    }

    pub(super) fn get(&self, target: &str) -> Option<Reply> {
        self.kept.lock().ok()?.replies.get(target).cloned()
    }

    /// When it is full it starts again, since any entry takes only microseconds to remake.
    pub(super) fn keep(&self, target: &str, reply: &Reply) {
        let bytes = 2 * size_of::<(String, Reply)>() + target.len() + reply.body.len();
        let Some(mut kept) = self.kept.lock().ok().filter(|_| bytes <= self.most_bytes) else {
            return;
        };
        if kept.bytes + bytes > self.most_bytes {
            *kept = Kept::default();
        }
        kept.bytes += bytes;
        // A copy, since the reply's own buffer has room to spare.
        kept.replies.insert(
            target.to_owned(),
            Reply { body: Bytes::copy_from_slice(&reply.body), ..*reply },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_no_more_than_its_bytes() {
        let (recent, reply) = (Recent::new(2500), Reply::built_in("text/plain", &[0; 1000]));
        let targets = ["/a", "/b", "/c"];
        let held_after = targets.map(|target| {
            recent.keep(target, &reply);
            targets.iter().filter(|target| recent.get(target).is_some()).count()
        });
        assert_eq!(held_after, [1, 2, 1]);
    }
}
