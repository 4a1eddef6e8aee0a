//! `cargo bench -p mlirs-cli --bench kernels [-- JOB…]`: times the code that `mlirs run` makes of `linalg`, beside the
//! machine's peak, and beside MLIR's plain loops at `-O3` if `mlir-opt-22` and `mlir-runner-22` are installed.

use std::fmt::Write;
use std::io::{self, Write as _};
use std::process::{Command, Stdio};
use std::time::Instant;

const MLIRS: &str = env!("CARGO_BIN_EXE_mlirs");
const CALLS: usize = 30;
const REFERENCE_CALLS: usize = 2;
const LOWERING: &str = "--convert-elementwise-to-linalg --linalg-generalize-named-ops --linalg-fuse-elementwise-ops \
    --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --convert-bufferization-to-memref \
    --convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm \
    --reconcile-unrealized-casts";

/// What bounds a job's speed.
#[derive(Clone, Copy)]
enum Work {
    Operations(f64),
    /// Those of its inputs and its result.
    Bytes(f64),
}

struct Job {
    name: &'static str,
    /// It has a function `kernel`.
    source: &'static str,
    /// The shapes of the inputs, and then of the result.
    shapes: &'static [&'static str],
    element: &'static str,
    work: Work,
}

macro_rules! job {
    ($name:literal, $shapes:expr, $element:literal, $work:expr) => {
        Job {
            name: $name,
            source: include_str!(concat!($name, ".mlir")),
            shapes: &$shapes,
            element: $element,
            work: $work,
        }
    };
}

const MATRIX: &str = "4096x1024";
const TWO_MATRICES: Work = Work::Bytes(2.0 * 4096.0 * 1024.0 * 4.0);
const JOBS: [Job; 6] = [
    job!("matmul", ["1024x1024"; 3], "f32", Work::Operations(2.0 * 1024.0 * 1024.0 * 1024.0)),
    job!("matmul-i32", ["512x512"; 3], "i32", Work::Operations(2.0 * 512.0 * 512.0 * 512.0)),
    job!(
        "convolution",
        ["8x58x58x64", "3x3x64x64", "8x56x56x64"],
        "f32",
        Work::Operations(2.0 * 25088.0 * 64.0 * 576.0)
    ),
    job!("softmax", [MATRIX; 2], "f32", TWO_MATRICES),
    job!("layer-norm", [MATRIX, "1024", "1024", MATRIX], "f32", TWO_MATRICES),
    job!("elementwise", [MATRIX; 2], "f32", TWO_MATRICES),
];

/// A function `main` that runs `setup`, then `body` so many times, and gives the seconds of the quickest.
fn timed(setup: &str, body: &str, calls: usize) -> String {
    format!(
        "func.func private @clock_gettime(i32, index) -> i32
        func.func @now() -> f64 {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %monotonic = arith.constant 1 : i32
          %nano = arith.constant 1.0e-9 : f64
          %time = memref.alloca() : memref<2xi64>
          %address = memref.extract_aligned_pointer_as_index %time : memref<2xi64> -> index
          %status = call @clock_gettime(%monotonic, %address) : (i32, index) -> i32
          %0 = memref.load %time[%c0] : memref<2xi64>
          %1 = memref.load %time[%c1] : memref<2xi64>
          %seconds = arith.sitofp %0 : i64 to f64
          %2 = arith.sitofp %1 : i64 to f64
          %3 = arith.mulf %2, %nano : f64
          %now = arith.addf %seconds, %3 : f64
          return %now : f64
        }}
        func.func @main() -> f32 {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %calls = arith.constant {calls} : index
          %never = arith.constant 1.0e9 : f64
          {setup}
          %best = scf.for %call = %c0 to %calls step %c1 iter_args(%least = %never) -> f64 {{
            %start = func.call @now() : () -> f64
            {body}
            %end = func.call @now() : () -> f64
            %time = arith.subf %end, %start : f64
            %less = arith.minimumf %least, %time : f64
            scf.yield %less : f64
          }}
          %seconds = arith.truncf %best : f64 to f32
          return %seconds : f32
        }}"
    )
}

fn program(job: &Job, calls: usize) -> String {
    let element = job.element;
    let types: Vec<String> = job.shapes.iter().map(|shape| format!("tensor<{shape}x{element}>")).collect();
    let (result, inputs) = types.split_last().expect("a job has a result");
    let mut setup = String::new();
    for (at, (ty, shape)) in inputs.iter().zip(job.shapes).enumerate() {
        let last = shape.matches('x').count();
        let number = match element {
            "f32" => "%x = arith.sitofp %n : i32 to f32\n%y = math.sin %x : f32",
            _ => "%y = arith.muli %n, %n : i32",
        };
        let _ = writeln!(
            setup,
            "%empty{at} = tensor.empty() : {ty}
            %input{at} = linalg.map outs(%empty{at} : {ty}) (%old: {element}) {{
              %i = linalg.index {last} : index
              %n = arith.index_cast %i : index to i32
              {number}
              linalg.yield %y : {element}
            }}"
        );
    }
    let names: Vec<String> = (0..inputs.len()).map(|at| format!("%input{at}")).collect();
    let body = format!("%result = func.call @kernel({}) : ({}) -> {result}", names.join(", "), inputs.join(", "));
    format!("{}\n{}", job.source, timed(&setup, &body, calls))
}

/// Independent multiply-adds on every thread, with no memory. Also gives how many operations they are.
fn peak_program(threads: usize) -> (String, f64) {
    const SUMS: usize = 12;
    const ROUNDS: usize = 1_000_000;
    // Each sum must fit one register, or they spill.
    #[cfg(target_arch = "x86_64")]
    let lanes = if is_x86_feature_detected!("avx512f") { 16 } else { 8 };
    #[cfg(not(target_arch = "x86_64"))]
    let lanes = 4;
    let vector = format!("vector<{lanes}xf32>");
    let each = |text: &dyn Fn(usize) -> String, separator| (0..SUMS).map(text).collect::<Vec<_>>().join(separator);
    let starts = each(&|at| format!("%start{at} = arith.constant dense<{at}.0> : {vector}"), "\n");
    let carried = each(&|at| format!("%sum{at} = %start{at}"), ", ");
    let types = each(&|_| vector.clone(), ", ");
    let products = each(&|at| format!("%next{at} = vector.fma %half, %half, %sum{at} : {vector}"), "\n");
    let nexts = each(&|at| format!("%next{at}"), ", ");
    let stores = each(&|at| format!("memref.store %sums#{at}, %sink[%thread] : memref<{threads}x{vector}>"), "\n");
    let setup = format!(
        "{starts}
        %half = arith.constant dense<0.5> : {vector}
        %rounds = arith.constant {ROUNDS} : index
        %sink = memref.alloca() : memref<{threads}x{vector}>"
    );
    let body = format!(
        "scf.forall (%thread) in ({threads}) {{
          %sums:{SUMS} = scf.for %round = %c0 to %rounds step %c1 iter_args({carried}) -> ({types}) {{
            {products}
            scf.yield {nexts} : {types}
          }}
          {stores}
        }}"
    );
    (timed(&setup, &body, CALLS), (2 * lanes * SUMS * ROUNDS * threads) as f64)
}

/// The bytes a second that all threads read and write in a copy of one matrix.
fn peak_bandwidth(threads: usize) -> f64 {
    const COPIES: usize = 20;
    let source = vec![1u8; 4096 * 1024 * 4];
    let mut target = vec![2u8; source.len()];
    let share = source.len().div_ceil(threads);
    let mut time = || {
        let start = Instant::now();
        std::thread::scope(|scope| {
            for (to, from) in target.chunks_mut(share).zip(source.chunks(share)) {
                scope.spawn(move || (0..COPIES).for_each(|_| std::hint::black_box(&mut *to).copy_from_slice(from)));
            }
        });
        start.elapsed().as_secs_f64()
    };
    (2 * COPIES * source.len()) as f64 / time().min(time()).min(time())
}

fn output_of(command: &str, flags: &str, input: &str) -> io::Result<String> {
    let mut child =
        Command::new(command).args(flags.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().expect("it is piped").write_all(input.as_bytes())?;
    let done = child.wait_with_output()?;
    if !done.status.success() {
        return Err(io::Error::other(format!("{command} failed")));
    }
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}

fn seconds(command: &str, flags: &str, program: &str) -> io::Result<f64> {
    output_of(command, flags, program)?.trim().parse().map_err(io::Error::other)
}

fn reference_seconds(job: &Job) -> io::Result<f64> {
    seconds("mlir-runner-22", "-O3", &output_of("mlir-opt-22", LOWERING, &program(job, REFERENCE_CALLS))?)
}

fn main() -> io::Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let threads = std::thread::available_parallelism()?.get();
    let (peak, operations) = peak_program(threads);
    let peak_operations = operations / seconds(MLIRS, "run", &peak)?;
    let peak_bytes = peak_bandwidth(threads);
    println!("Peak on {threads} threads: {:.0} GFLOP/s, {:.0} GB/s\n", peak_operations / 1e9, peak_bytes / 1e9);
    println!(
        "| Job | mlirs | Rate | Of the peak | One thread | mlir-runner -O3 | Times faster |\n|{}",
        " --- |".repeat(7)
    );
    for job in JOBS.iter().filter(|job| chosen.is_empty() || chosen.iter().any(|name| name == job.name)) {
        let program = program(job, CALLS);
        let own = seconds(MLIRS, "run", &program)?;
        let alone = seconds(MLIRS, "run --threads=1", &program)?;
        let (rate, unit, peak) = match job.work {
            Work::Operations(count) => (count / own, "GOP/s", peak_operations),
            Work::Bytes(count) => (count / own, "GB/s", peak_bytes),
        };
        let (name, share) = (job.name, 100.0 * rate / peak);
        print!("| {name} | {:.1} ms | {:.0} {unit} | {share:.0}% | {:.1} ms |", own * 1e3, rate / 1e9, alone * 1e3);
        match reference_seconds(job) {
            Ok(other) => println!(" {:.0} ms | {:.1} |", other * 1e3, other / own),
            Err(error) if error.kind() == io::ErrorKind::NotFound => println!(" | |"),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
