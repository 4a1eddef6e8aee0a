//! What `mlirs opt` does with files and pipes.

use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};

fn command(flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs"));
    command.arg("opt").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn opt(flags: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = command(flags).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    child.wait_with_output().unwrap()
}

fn many_modules() -> String {
    let cast = |n: usize| format!("%{n} = unrealized_conversion_cast to i{}\n", n + 1);
    (0..300).map(|n| format!("module @m{n} {{\n{}}}\n", (0..n % 60).map(cast).collect::<String>())).collect()
}

#[test]
fn an_error_shows_its_line_and_leaves_the_output_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("résultat final.mlir");
    std::fs::write(&path, "precious").unwrap();
    let output = opt(&["-o", path.to_str().unwrap()], "module {\n  modul {}\n}\n");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "<stdin>:2:3: error: custom op 'modul' is unknown (tried 'builtin.modul' as well)\n  modul {}\n  ^~~~~\n\
         help: did you mean 'builtin.module'?\n"
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    assert!(opt(&["-o", path.to_str().unwrap()], "").status.success());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "module {\n}\n\n");
}

#[test]
fn output_is_the_same_on_one_thread() {
    let input = many_modules();
    for form in
        ["-mlir-print-debuginfo", "-mlir-print-op-generic", "-mlir-print-unique-ssa-ids", "-mlir-print-value-users"]
    {
        let (parallel, serial) = (opt(&[form], &input), opt(&[form, "-mlir-disable-threading"], &input));
        assert!(parallel.status.success() && parallel.stdout.len() > input.len());
        assert!(parallel.stdout == serial.stdout);
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command(&[]).spawn().unwrap();
    child.stdin.take().unwrap().write_all(many_modules().as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let output = opt(&["-o", "/dev/full"], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |depth: usize| "module {\n".repeat(depth) + &"}\n".repeat(depth);
    assert!(opt(&[], nested(2000)).status.success());
    let output = opt(&[], nested(100_000));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("nesting is deeper than the limit of 2048 levels"));
}

#[test]
fn help_and_mistakes_know_the_passes_that_were_not_named() {
    let run = |flags: &[&str]| command(flags).stdin(Stdio::null()).output().unwrap();
    for help in ["-h", "-help", "--help"] {
        assert!(String::from_utf8_lossy(&run(&["--cse", help]).stdout).contains("symbol-privatize"), "{help}");
    }
    let mistake = run(&["--cse", "--canonicalise"]);
    assert_eq!(mistake.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&mistake.stderr).contains("'--canonicalize'"));
    let repeated = run(&["-cse", "--sccp", "--cse", "--dump-pass-pipeline"]);
    assert_eq!(
        String::from_utf8_lossy(&repeated.stderr),
        "Pass Manager with 3 passes:\nbuiltin.module(\n  cse,\n  sccp,\n  cse\n)\n\n"
    );
}
