//! The target that `TARGET` names, under libFuzzer. If `SEED_INTO` names a folder, it writes the seeds there instead.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs, process};

use mlirs_fuzz::{TARGETS, Target, seeds};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("TARGET").unwrap_or_default();
    let Some((_, target)) = TARGETS.into_iter().find(|&(known, _)| known == name) else {
        eprintln!("the target must be one of {}", TARGETS.map(|(name, _)| name).join(", "));
        process::exit(2);
    };
    if let Ok(folder) = env::var("SEED_INTO") {
        for (number, seed) in seeds(&name).iter().enumerate() {
            fs::write(format!("{folder}/seed-{number}"), seed).expect("the folder can be written");
        }
        process::exit(0);
    }
    target
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |input: &[u8]| {
    TARGET(input);
});
