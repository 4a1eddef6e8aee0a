//! Runs the `.mlir` files in the repository's `tests` folder, as its README describes.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn find(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            find(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            found.push(path);
        }
    }
}

/// Splits at spaces, except inside single quotes.
fn words(flags: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = flags.split(|c| {
        is_quoted ^= c == '\'';
        c == ' ' && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('\'', "")).collect()
}

fn run(path: &Path, pipeline: &str) -> Output {
    let mut previous: Option<Output> = None;
    for flags in pipeline.split(" | ") {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs"));
        let words = words(flags);
        let names_subcommand = words.first().is_some_and(|word| !word.starts_with('-'));
        command.current_dir(path.parent().unwrap()).args((!names_subcommand).then_some("opt")).args(words);
        match previous {
            Some(output) if !output.status.success() => return output,
            Some(output) => {
                let mut input = tempfile::tempfile().unwrap();
                input.write_all(&output.stdout).unwrap();
                input.rewind().unwrap();
                command.stdin(input)
            }
            None => command.arg(path.file_name().unwrap()),
        };
        previous = Some(command.output().unwrap());
    }
    previous.unwrap()
}

fn check(path: &Path) -> Result<(), String> {
    let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    let runs: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("// RUN:")).map(str::trim).collect();
    if runs.is_empty() {
        return Err("it has no RUN line".into());
    }
    let mut printed = String::new();
    for line in runs {
        let output = run(path, line.trim_start_matches('!'));
        let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        if output.status.code() != Some(line.starts_with('!').into()) {
            return Err(format!("`{line}` ended with {}\n{stderr}", output.status));
        }
        if !line.contains("-verify-diagnostics") || line.starts_with('!') {
            printed += &format!("{}\n{stdout}{stderr}", format!("// RUN: {line}").trim_end());
        }
    }
    let expected_path = path.with_extension("out");
    if std::env::var_os("BLESS").is_some() && !printed.is_empty() {
        std::fs::write(&expected_path, &printed).unwrap();
    }
    let expected = std::fs::read_to_string(&expected_path).unwrap_or_default().replace("\r\n", "\n");
    if printed == expected {
        return Ok(());
    }
    let same = expected.lines().zip(printed.lines()).take_while(|(want, got)| want == got).count();
    let line = |text: &str| text.lines().nth(same).unwrap_or("(nothing)").to_owned();
    Err(format!("line {} of the .out file\n  expected: {}\n  printed:  {}", same + 1, line(&expected), line(&printed)))
}

#[test]
fn each_file_gives_its_expected_output() {
    let mut paths = Vec::new();
    find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests").canonicalize().unwrap(), &mut paths);
    let only = std::env::var("ONLY").unwrap_or_default();
    paths.retain(|path| path.to_string_lossy().contains(&only));
    if !cfg!(all(feature = "jit", target_arch = "x86_64", target_os = "linux")) {
        paths.retain(|path| !path.parent().unwrap().ends_with("run"));
    }
    paths.sort();
    assert!(!paths.is_empty(), "no file test was found");
    let failure = |path: &PathBuf| check(path).err().map(|why| format!("{}: {why}", path.display()));
    let failures: Vec<String> = paths.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} of {} files fail:\n{}", failures.len(), paths.len(), failures.join("\n"));
}
