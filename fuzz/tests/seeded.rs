//! A quick, repeatable run of each target, without the fuzzer.

use mlirs_fuzz::{STACK_BYTES, TARGETS, seeds};

fn damaged(rng: &mut fastrand::Rng, seed: &[u8]) -> Vec<u8> {
    let mut input = seed.to_vec();
    let (at, from) = (rng.usize(..input.len()), rng.usize(..input.len()));
    match rng.u8(..3) {
        0 => input[at] = seed[from],
        1 => drop(input.drain(at..seed.len().min(at + 8))),
        _ => drop(input.splice(at..at, seed[from..].iter().copied().take(8))),
    }
    input
}

#[test]
fn targets_accept_seeds_and_survive_damage() {
    std::thread::scope(|scope| {
        for (name, target) in TARGETS {
            let run = move || {
                let (mut rng, mut seeds) = (fastrand::Rng::with_seed(1), seeds(name));
                seeds.retain(|seed| !seed.is_empty());
                rng.shuffle(&mut seeds);
                seeds.truncate(40);
                assert!(seeds.iter().filter(|seed| target(seed)).count() > 0, "'{name}' accepts none of its seeds");
                for seed in seeds.iter().cycle().take(60) {
                    target(&damaged(&mut rng, seed));
                }
            };
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).unwrap();
        }
    });
}
