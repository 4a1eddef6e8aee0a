//! The benchmark's inputs. Each is the same on every run.

use std::fmt::Write;

use fastrand::Rng;

const OPERATORS: [&str; 5] = ["add", "sub", "mul", "and", "xor"];

fn lines(count: usize, mut line: impl FnMut(&mut Rng, &mut String, usize) -> std::fmt::Result) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    (0..count).try_for_each(|index| line(&mut rng, &mut text, index)).expect("a string takes any text");
    text
}

pub fn nothing() -> String {
    String::new()
}

/// About 200,000 ops of `func`, `arith`, `scf` and `memref`, some of them foldable or repeated.
pub fn loops() -> String {
    lines(2000, |rng, text, function| {
        writeln!(text, "func.func @f{function}(%v0: i32, %m: memref<?xi32>, %n: index) -> i32 {{")?;
        writeln!(text, "  %zero = arith.constant 0 : index\n  %one = arith.constant 1 : index")?;
        for step in 1..=11 {
            let (previous, operator) = (step - 1, OPERATORS[rng.usize(..OPERATORS.len())]);
            writeln!(text, "  %k{step} = arith.constant {} : i32", rng.u32(..100))?;
            writeln!(text, "  %c{step} = arith.muli %k{step}, %k{step} : i32")?;
            writeln!(text, "  %v{step} = scf.for %i = %zero to %n step %one iter_args(%s = %v{previous}) -> i32 {{")?;
            writeln!(text, "    %x = memref.load %m[%i] : memref<?xi32>")?;
            writeln!(
                text,
                "    %a = arith.{operator}i %x, %c{step} : i32\n    %b = arith.{operator}i %x, %c{step} : i32"
            )?;
            writeln!(text, "    %t = arith.addi %s, %a : i32\n    memref.store %b, %m[%i] : memref<?xi32>")?;
            writeln!(text, "    scf.yield %t : i32\n  }}")?;
        }
        writeln!(text, "  return %v11 : i32\n}}")
    })
}

/// About 300,000 ops of the `llvm` dialect, shaped as a C compiler's output is.
pub fn machine_level() -> String {
    lines(2000, |rng, text, function| {
        writeln!(
            text,
            "llvm.func @f{function}(%p: !llvm.ptr {{llvm.noundef}}, %x: i64) -> i64 {{\n  llvm.br ^b0(%x : i64)"
        )?;
        for block in 0..20 {
            let operator = OPERATORS[rng.usize(..OPERATORS.len())];
            writeln!(
                text,
                "^b{block}(%v{block}: i64):\n  %k{block} = llvm.mlir.constant({} : i64) : i64",
                rng.u32(..500)
            )?;
            writeln!(
                text,
                "  %q{block} = llvm.getelementptr inbounds %p[%k{block}] : (!llvm.ptr, i64) -> !llvm.ptr, i8"
            )?;
            writeln!(text, "  %l{block} = llvm.load %q{block} {{alignment = 8 : i64}} : !llvm.ptr -> i64")?;
            writeln!(text, "  %r{block} = llvm.{operator} %l{block}, %v{block} : i64")?;
            writeln!(text, "  llvm.store %r{block}, %q{block} {{alignment = 8 : i64}} : i64, !llvm.ptr")?;
            if block % 2 == 0 {
                writeln!(
                    text,
                    "  %u{block} = llvm.call @f{}(%q{block}, %x) : (!llvm.ptr, i64) -> i64",
                    rng.usize(..=function)
                )?;
            }
            writeln!(text, "  %c{block} = llvm.icmp \"slt\" %r{block}, %k{block} : i64")?;
            writeln!(text, "  llvm.cond_br %c{block}, ^b{}(%r{block} : i64), ^b20(%l{block} : i64)", (block + 1) % 20)?;
        }
        writeln!(text, "^b20(%result: i64):\n  llvm.return %result : i64\n}}")
    })
}

/// 40,000 declarations, each with a nested type and attribute of its own.
pub fn types() -> String {
    lines(40_000, |rng, text, index| {
        let array = format!("!llvm.array<{} x struct<(i{}, ptr, f64)>>", index + 1, 8 << rng.u32(..4));
        let info = format!("{{id = {index} : i32, sizes = array<i64: {index}, 3>, tags = [\"t{index}\"]}}");
        writeln!(
            text,
            "func.func private @t{index}(tuple<{array}, tensor<{index}x?xf32>>) attributes {{b.info = {info}}}"
        )
    })
}

/// Three million floats, in decimal.
pub fn constants() -> String {
    lines(100, |rng, text, index| {
        let values: Vec<String> = (0..30_000).map(|_| format!("{:.6e}", rng.f32())).collect();
        writeln!(text, "memref.global constant @g{index} : memref<30000xf32> = dense<[{}]>", values.join(", "))
    })
}
