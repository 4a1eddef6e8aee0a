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

/// Sums and products of numbers that do round, in more tiles than there are threads.
const ROUNDING: &str = "
    !matrix = tensor<300x300xf32>
    func.func @main() -> tensor<300xf32> {
      %empty = tensor.empty() : !matrix
      %x = linalg.map outs(%empty : !matrix) (%old: f32) {
        %i = linalg.index 0 : index
        %j = linalg.index 1 : index
        %k = arith.muli %i, %j : index
        %n = arith.index_cast %k : index to i32
        %angle = arith.sitofp %n : i32 to f32
        %sine = math.sin %angle : f32
        linalg.yield %sine : f32
      }
      %product = linalg.matmul ins(%x, %x : !matrix, !matrix) outs(%x : !matrix) -> !matrix
      %squashed = math.tanh %product : !matrix
      %zeros = arith.constant dense<0.0> : tensor<300xf32>
      %sums = linalg.reduce { arith.addf } ins(%squashed : !matrix) outs(%zeros : tensor<300xf32>) dimensions = [1]
      return %sums : tensor<300xf32>
    }";

#[test]
fn results_do_not_depend_on_the_threads() {
    let [one, two, five] = ["--threads=1", "--threads=2", "--threads=5"].map(|flag| mlirs(&["run", flag], ROUNDING));
    assert_eq!(one.status, Some(0), "{}", one.stderr);
    assert_eq!(one.stdout, two.stdout);
    assert_eq!(one.stdout, five.stdout);
}

#[test]
fn the_profile_gives_each_kernel_with_its_location() {
    let profile = mlirs(&["run", "--profile", "--benchmark=2"], ROUNDING).stderr;
    let line = profile.lines().find(|line| line.contains("linalg.matmul")).expect(&profile);
    assert!(line.ends_with(" 1  kernel1: linalg.matmul 300x300x300xf32 at <stdin>:14:18"), "{profile}");
    assert_eq!(profile.lines().filter(|line| line.contains(" at <stdin>:")).count(), 4, "{profile}");
}
