//! Prints the process's resident memory after 1,000 and 10,000 rounds of load, parse, canonicalise and drop: first with
//! `reclaim` after each, then without. It reads `/proc`, so it is for Linux.
#![allow(unsafe_code)]

#[path = "../tests/memory/round.rs"]
mod round;

fn resident_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux has this file");
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("it gives the resident size");
    line.trim().trim_end_matches(" kB").parse().expect("it is a number")
}

fn measure(title: &str, after_each: impl Fn()) {
    let run = |numbers: std::ops::Range<u64>| {
        for number in numbers {
            round::round(number);
            after_each();
        }
        resident_kib()
    };
    let early = run(1..1001);
    let late = run(1001..10_001);
    let growth = 100.0 * (late as f64 / early as f64 - 1.0);
    println!("{title}: {early} KiB after round 1,000, {late} KiB after round 10,000 ({growth:+.1}%)");
}

fn main() {
    // SAFETY: there is one thread, and a round leaves no handle behind.
    measure("with reclaim", || assert!(unsafe { mlirs::reclaim() }));
    measure("without", || {});
}
