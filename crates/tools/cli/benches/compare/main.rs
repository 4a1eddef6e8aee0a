//! `cargo bench -p mlirs-cli [-- JOB…]`: times whole runs of `mlirs opt`, turn about with `mlir-opt` if it is installed.
//!
//! `MLIR_OPT` names another `mlir-opt`, and `MLIRS` another build. Peak memory needs GNU `time`.

mod inputs;

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const RUNS: usize = 5;

struct Job {
    name: &'static str,
    input: fn() -> String,
    flags: &'static [&'static str],
    is_input_bytecode: bool,
}

const fn job(name: &'static str, input: fn() -> String, flags: &'static [&'static str]) -> Job {
    Job { name, input, flags, is_input_bytecode: false }
}

const JOBS: [Job; 8] = [
    job("start-up", inputs::nothing, &[]),
    job("loops", inputs::loops, &[]),
    job("llvm", inputs::machine_level, &[]),
    job("types", inputs::types, &[]),
    job("constants", inputs::constants, &[]),
    job("to-bytecode", inputs::machine_level, &["--emit-bytecode"]),
    Job { is_input_bytecode: true, ..job("from-bytecode", inputs::machine_level, &[]) },
    job("simplify", inputs::loops, &["--pass-pipeline=builtin.module(func.func(canonicalize,cse))"]),
];

fn works(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Wall milliseconds, and peak MiB or NaN.
fn measure(tool: &[&str], flags: &[&str], input: &Path, output: &Path, has_time: bool) -> io::Result<[f64; 2]> {
    let words = if has_time { [&["time", "-f%M"], tool].concat() } else { tool.to_vec() };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).args(flags).arg(input).stdout(File::create(output)?);
    let start = Instant::now();
    let done = command.output()?;
    let (elapsed, messages) = (start.elapsed(), String::from_utf8_lossy(&done.stderr));
    if !done.status.success() {
        return Err(io::Error::other(format!("{} failed: {messages}", tool[0])));
    }
    let kibibytes = messages.lines().last().and_then(|line| line.parse().ok()).unwrap_or(f64::NAN);
    Ok([elapsed.as_secs_f64() * 1000.0, kibibytes / 1024.0])
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn run(job: &Job, reference: Option<&str>, folder: &Path) -> io::Result<()> {
    let (input, ours, theirs, has_time) =
        (folder.join("input"), folder.join("ours"), folder.join("theirs"), works("time"));
    let program = std::env::var("MLIRS").unwrap_or_else(|_| env!("CARGO_BIN_EXE_mlirs").to_owned());
    let mlirs = [&program, "opt"];
    fs::write(&input, (job.input)())?;
    if job.is_input_bytecode {
        measure(&mlirs, &["--emit-bytecode"], &input, &ours, false)?;
        fs::rename(&ours, &input)?;
    }
    let pair = |_| {
        let own = measure(&mlirs, job.flags, &input, &ours, has_time)?;
        Ok([own, reference.map_or(Ok([f64::NAN; 2]), |tool| measure(&[tool], job.flags, &input, &theirs, has_time))?])
    };
    let pairs = (0..RUNS).map(pair).collect::<io::Result<Vec<_>>>()?;
    let side = |tool: usize, figure: usize| median(pairs.iter().map(|pair| pair[tool][figure]));
    let ratio = |figure: usize| median(pairs.iter().map(|[own, other]| other[figure] / own[figure]));
    print!("| {} | {:.0} ms | {:.0} MiB |", job.name, side(0, 0), side(0, 1));
    if reference.is_some() {
        print!(" {:.0} ms | {:.0} MiB | {:.1} | {:.1} |", side(1, 0), side(1, 1), ratio(0), ratio(1));
        if !job.flags.contains(&"--emit-bytecode") && fs::read(&ours)? != fs::read(&theirs)? {
            print!(" the outputs differ");
        }
    }
    println!();
    Ok(())
}

fn main() -> io::Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let named = std::env::var("MLIR_OPT").ok();
    let reference = named.as_deref().into_iter().chain(["mlir-opt-22", "mlir-opt"]).find(|tool| works(tool));
    match reference {
        Some(tool) => println!(
            "| Job | mlirs | Memory | {tool} | Memory | Times faster | Times smaller |\n|{}",
            " --- |".repeat(7)
        ),
        None => println!("| Job | mlirs | Memory |\n|{}", " --- |".repeat(3)),
    }
    let folder = tempfile::tempdir()?;
    let mut jobs = JOBS.iter().filter(|job| chosen.is_empty() || chosen.iter().any(|name| name == job.name));
    jobs.try_for_each(|job| run(job, reference, folder.path()))
}
