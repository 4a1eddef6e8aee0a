//! The default schedule gives what plain loops give. `SEEDS=0..5000` tries more programs.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux"))]

mod graph;

use self::graph::Graph;
use crate::mlirs;

fn seeds() -> std::ops::Range<u64> {
    let given = std::env::var("SEEDS").unwrap_or("0..16".into());
    let (start, end) = given.split_once("..").expect("SEEDS is a range");
    start.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn random_programs_give_what_they_give_without_the_schedule() {
    for seed in seeds() {
        let mut graph = Graph::new(seed);
        let program = graph.program();
        let inputs: Vec<String> = graph.dynamic.iter().map(|size| format!("--input={size} : index")).collect();
        let run = |flag: &str| {
            let flags: Vec<&str> = ["run", flag].into_iter().chain(inputs.iter().map(String::as_str)).collect();
            let outcome = mlirs(&flags, &program);
            assert_eq!(outcome.status, Some(0), "seed {seed}, {flags:?}: {}\n{program}", outcome.stderr);
            outcome.stdout
        };
        assert_eq!(run("--threads=3"), run("-O0"), "seed {seed}, {inputs:?}:\n{program}");
    }
}
