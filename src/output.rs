//! Writes requests and answers as JSON. Each other kind of writer would compile their types again.

use std::io;

use serde::Serialize;
use serde_json::Value;

use crate::parallel;
use crate::problem::{Code, Problem, Result};

/// It has a checkpoint whenever the buffer must grow past the size of a usual answer.
pub(crate) fn json_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    // Room for the echoed rules and a usual answer, so that the buffer seldom grows.
    let mut bytes = Vec::with_capacity(2048);
    serde_json::to_writer(Checked(&mut bytes), value).map_err(unwritable)?;
    Ok(bytes)
}

/// For one of this crate's types, all of which JSON can hold.
pub(crate) fn json_text(value: &impl Serialize) -> String {
    String::from_utf8(json_bytes(value).expect("it is plain JSON")).expect("JSON is UTF-8")
}

/// Likewise, as a tree.
pub(crate) fn json_value(value: &impl Serialize) -> Value {
    json_text(value).parse().expect("it was just written")
}

fn unwritable(error: serde_json::Error) -> Problem {
    Code::Internal.because(error.to_string())
}

struct Checked<'a>(&'a mut Vec<u8>);

impl Checked<'_> {
    #[cold]
    fn grow_by(&mut self, bytes: &[u8]) {
        const USUAL_BYTES: usize = 16 << 10;
        if self.0.len() > USUAL_BYTES {
            parallel::checkpoint();
        }
        self.0.extend_from_slice(bytes);
    }
}

impl io::Write for Checked<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() > self.0.capacity() - self.0.len() {
            self.grow_by(bytes);
        } else {
            self.0.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
