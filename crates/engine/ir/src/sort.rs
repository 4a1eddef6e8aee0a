//! Stable sorts that share one copy of the sorting code. Each use of the standard ones adds another, and together those
//! were a tenth of a debug build.

use std::cmp::Ordering;

/// Up to this many items are sorted in place, with no allocation.
const FEW: usize = 12;

/// The position that each item comes from.
fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    sources
}

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() <= FEW {
        for mut at in 1..items.len() {
            while at > 0 && compare(&items[at - 1], &items[at]).is_gt() {
                items.swap(at - 1, at);
                at -= 1;
            }
        }
        return;
    }
    if items.is_sorted_by(|left, right| compare(left, right).is_le()) {
        return;
    }
    let mut sources = order(items.len(), &|left, right| compare(&items[left], &items[right]));
    for start in 0..items.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start || source == at {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
}

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |left, right| key(left).cmp(&key(right)));
}

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

#[test]
fn agrees_with_the_standard_sort() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..60 {
        let mut items: Vec<(u8, usize)> = (0..length).map(|at| (rng.u8(..9), at)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
