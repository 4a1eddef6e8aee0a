//! Equal keys give one handle, from any thread.

use std::collections::HashSet;
use std::sync::Barrier;

use mlirs_ir::*;

const THREADS: usize = 8;
const KEYS: usize = 1500;

fn make(key: usize) -> (Type, Attribute) {
    let ty = Type::tuple(&[Type::vector(&[key as i64 + 1], Type::F16).unwrap()]);
    (ty, Attribute::array(&[Attribute::string(format!("raced {key}")), ty.into()]))
}

#[test]
fn racing_threads_get_the_same_handles() {
    let start = Barrier::new(THREADS);
    let race = |seed: usize| {
        // Pairs of threads share an order, so that they meet on each key.
        let mut keys: Vec<_> = (0..KEYS).collect();
        fastrand::Rng::with_seed(seed as u64 / 2).shuffle(&mut keys);
        start.wait();
        let mut made: Vec<_> = keys.into_iter().map(|key| (key, make(key))).collect();
        made.sort_by_key(|&(key, _)| key);
        made.into_iter().map(|(_, handles)| handles).collect::<Vec<_>>()
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|seed| scope.spawn(move || race(seed))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let expected: Vec<_> = (0..KEYS).map(make).collect();
    assert!(results.iter().all(|made| *made == expected));
    assert_eq!(expected.iter().collect::<HashSet<_>>().len(), KEYS);
}
