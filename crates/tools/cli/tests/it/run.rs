//! `mlirs run` on the examples, and with a library. The file tests have the rest.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux"))]

use crate::mlirs;

fn output_of(example: &str, flags: &[&str]) -> String {
    let path = format!("{}/../../../examples/{example}", env!("CARGO_MANIFEST_DIR"));
    let outcome = mlirs(&[&["run", &path, "--check-async-leaks"], flags].concat(), "");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn the_example_language_runs() {
    assert_eq!(output_of("calc/programs/squares-llvm.mlir", &[]), "0\n");
}

#[test]
fn the_async_example_is_lowered_and_runs() {
    assert_eq!(output_of("async.mlir", &[]), "332833500\n");
}

#[test]
fn the_gpu_examples_run_on_the_cpu() {
    let last: i32 = (0..64).map(|k| (63 + k) * (k - 63)).sum();
    let matmul: Vec<f64> = output_of("gpu-matmul.mlir", &[]).lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(matmul, [0.0, f64::from(last)]);
    let squares: i32 = (0..1024).map(|number| number * number).sum();
    assert_eq!(output_of("gpu-reduction.mlir", &[]), format!("{squares}\n"));
}

#[test]
fn a_shared_library_supplies_a_symbol() {
    let program = "
        llvm.func @__popcountdi2(i64) -> i32
        llvm.func @main() -> i32 {
          %0 = llvm.mlir.constant(255 : i64) : i64
          %1 = llvm.call @__popcountdi2(%0) : (i64) -> i32
          llvm.return %1 : i32
        }";
    assert_eq!(mlirs(&["run", "--shared-libs=libm.so.6,libgcc_s.so.1"], program).stdout, "8\n");
    assert_eq!(mlirs(&["run"], program).stdout, "8\n");
    // Unlike that one, this symbol is in no library that is searched unasked.
    let program = r#"
        llvm.mlir.global constant @bytes("\01\02")
        llvm.func @ns_get16(!llvm.ptr) -> i32
        llvm.func @main() -> i32 {
          %0 = llvm.mlir.addressof @bytes : !llvm.ptr
          %1 = llvm.call @ns_get16(%0) : (!llvm.ptr) -> i32
          llvm.return %1 : i32
        }"#;
    assert_eq!(mlirs(&["run", "--shared-libs=libresolv.so.2"], program).stdout, "258\n");
    assert_eq!(mlirs(&["run"], program).status, Some(1));
    let missing = mlirs(&["run", "-shared-libs=./absent.so"], program);
    assert_eq!(missing.status, Some(1));
    assert!(missing.stderr.contains("cannot load library './absent.so'"), "{}", missing.stderr);
}

#[test]
fn a_write_to_a_closed_pipe_ends_the_program_and_another_failed_write_is_an_error() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let run_into = |stdout: Stdio| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs"));
        let mut child = command.arg("run").stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let program = "llvm.func @printNewline()
            llvm.func @main() {
              llvm.call @printNewline() : () -> ()
              llvm.return
            }";
        child.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    };
    const SIGPIPE: i32 = 13;
    assert_eq!(run_into(Stdio::piped()).status.signal(), Some(SIGPIPE));
    let read_only = run_into(std::fs::File::open(env!("CARGO_MANIFEST_PATH")).unwrap().into());
    assert_eq!(read_only.status.code(), Some(1));
    assert_eq!(String::from_utf8_lossy(&read_only.stderr), "error: cannot write the program's output\n");
}

#[test]
fn npy_files_are_read_in_any_order_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let (given, written) = (folder.path().join("given.npy"), folder.path().join("written.npy"));
    let header = "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n";
    let elements = [1i16, 4, 2, 5, 3, -6].map(i16::to_be_bytes).concat();
    let file = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &elements].concat();
    let program = "func.func @main(%x: memref<2x3xi16>) -> memref<2x3xi16> { return %x : memref<2x3xi16> }";
    let run = |input: &std::path::Path, flags: &[&str]| {
        mlirs(&[&["run", "--input", input.to_str().unwrap()], flags].concat(), program)
    };

    std::fs::write(&given, &file).unwrap();
    let timed = run(&given, &["--output", written.to_str().unwrap(), "--benchmark=3"]);
    assert_eq!(timed.stdout, "");
    assert!(timed.stderr.starts_with("compile: ") && timed.stderr.contains(" ms, run: "), "{}", timed.stderr);
    assert_eq!(run(&written, &[]).stdout, "dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi16>\n");

    for length in [0, 7, 20, file.len() - 1] {
        std::fs::write(&given, &file[..length]).unwrap();
        let refused = run(&given, &[]);
        assert!(refused.status == Some(1) && refused.stderr.contains("expected"), "{}", refused.stderr);
    }
}

#[test]
fn a_npy_header_has_limits() {
    let folder = tempfile::tempdir().unwrap();
    let given = folder.path().join("given.npy");
    for (file, limit) in [
        ([b"\x93NUMPY\x01\x00\xc8\x00", &[b'{'; 200][..]].concat(), "at most 8 pairs of brackets, but found 200"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{}".to_vec(), "at most 10000 bytes, but found 4294967295"),
    ] {
        std::fs::write(&given, file).unwrap();
        let refused = mlirs(&["run", "--input", given.to_str().unwrap()], "func.func @main(%x: f32) { return }");
        assert!(refused.status == Some(1) && refused.stderr.contains(limit), "{}", refused.stderr);
    }
}

#[test]
fn an_allocation_that_fails_in_a_parallel_loop_ends_only_the_call() {
    use mlirs::jit::{Kernel, Tensor};
    use mlirs::prelude::*;

    let program = "
        func.func @count(%greedy: index) -> index {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %end = arith.constant 50000 : index
          %huge = arith.constant 0x1000000000000000 : index
          %total = scf.parallel (%i) = (%c0) to (%end) step (%c1) init (%c0) -> index {
            %is_greedy = arith.cmpi eq, %i, %greedy : index
            %size = arith.select %is_greedy, %huge, %c1 : index
            %buffer = memref.alloc(%size) : memref<?xi8>
            memref.dealloc %buffer : memref<?xi8>
            scf.reduce(%size : index) {
            ^bb0(%a: index, %b: index):
              %sum = arith.addi %a, %b : index
              scf.reduce.return %sum : index
            }
          }
          return %total : index
        }";
    let cx = Context::builder().built_in_dialects().build();
    let kernel = Kernel::compile(Module::parse(&cx, program).unwrap(), "count").unwrap();
    mlirs::jit::set_thread_count(4);
    for greedy in [0i64, 20_000, 49_999] {
        let error = kernel.call(&[Tensor::scalar(greedy)]).unwrap_err();
        assert_eq!(error.message(), "cannot allocate 1152921504606846976 bytes for the program");
        assert_eq!(kernel.call(&[Tensor::scalar(-1i64)]).unwrap()[0].to_vec::<i64>().unwrap(), [50_000]);
    }
}
