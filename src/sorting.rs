//! Sorting that is compiled once. The standard library's is compiled anew for each type and
//! closure, at kilobytes a time, so it is kept for the few lists that are both long and often sorted.

use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A list this short is sorted by insertion, with no allocation.
const SHORT: usize = 12;

/// Stable sorts.
pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > SHORT {
            let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
            return swaps.into_iter().enumerate().for_each(|(a, b)| self.swap(a, b));
        }
        for mut place in 1..self.len() {
            while place > 0 && compare(&self[place - 1], &self[place]).is_gt() {
                self.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // What began at an earlier place has been swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// As `collect`, which sorts first.
pub(crate) fn map_of<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_any_length_are_sorted_as_the_standard_library_sorts_them() {
        for length in (0..40).chain([1000]) {
            let mut ours: Vec<_> = (0..length).map(|n: u32| (n * n * 7 % 11, n)).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|pair| pair.0);
            ours.arrange_by_key(|pair| pair.0);
            assert_eq!(ours, expected);
        }
    }
}
