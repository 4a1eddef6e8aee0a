use mlirs_playground::Pane;

use crate::{files, run, underlined};

const PROGRAM: &str = "func.func @f(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.subi %a, %b : i32
  return %c : i32
}";

#[test]
fn flags_and_pipelines_mean_the_same() {
    for pipeline in [
        "--cse --canonicalize='top-down=false max-iterations=2'",
        "-cse \\\n  -canonicalize=top-down=false # it's last",
        "cse, canonicalize{top-down=false}",
        "builtin.module(func.func(cse, // don't (yet)\n canonicalize))",
        "--pass-pipeline=\"any(func.func(cse),canonicalize)\"",
    ] {
        let report = run(&files(PROGRAM, pipeline));
        let steps: Vec<_> = report.steps.iter().map(|step| (&*step.name, step.ops.get("arith.muli"))).collect();
        assert_eq!(steps, [("input", Some(&2)), ("cse", Some(&1)), ("canonicalize", None)], "{pipeline}");
    }
}

#[test]
fn a_nested_pass_runs_only_on_its_ops() {
    let report = run(&files(PROGRAM, "builtin.module(builtin.module(cse))"));
    assert_eq!(report.steps[1].ir, None);
}

#[test]
fn an_error_is_under_its_cause() {
    for (pipeline, cause) in [
        ("--cse --csee", "--csee"),
        ("func.func(cse, canonicalize{nope=1})", "canonicalize"),
        ("cse)", ")"),
        ("--canonicalize='top-down", "'"),
        ("cse{}x", "cse{}x"),
        ("--apply-patterns=file=Other.td", "--apply-patterns"),
        (&"a(".repeat(100_000), "("),
    ] {
        assert_eq!(underlined(&files(PROGRAM, pipeline)), [(Pane::Pipeline, cause.into())]);
    }
}

#[test]
fn the_steps_before_an_error_stay() {
    let report = run(&files(PROGRAM, "--cse --transform-interpreter --canonicalize"));
    assert_eq!(report.steps.iter().map(|step| &*step.name).collect::<Vec<_>>(), ["input", "cse"]);
    assert!(report.problems.iter().any(|problem| problem.place.pane == Pane::Pipeline));
}

#[test]
fn flags_choose_how_to_read_and_print() {
    let flags = "--allow-unregistered-dialect --mlir-print-op-generic --mlir-print-debuginfo";
    let ir = run(&files("\"a.b\"() : () -> ()", flags)).steps.remove(0).ir.unwrap();
    assert!(ir.contains("\"builtin.module\"") && ir.contains("loc(\"program.mlir\":1:1)"), "{ir}");
}
