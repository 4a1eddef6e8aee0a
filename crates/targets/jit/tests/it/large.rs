//! Functions that are compiled in pieces, and values that are kept in memory.

use std::fmt::Write;

use crate::compile;

fn run(text: &str, seed: u64) -> u64 {
    unsafe { compile(text).function::<(u64,), u64>("f").unwrap().call((seed,)) }
}

/// A random graph of blocks. Each mixes its argument with a value of the entry block, and branches on the result.
#[test]
fn a_tangle_of_branches_agrees_with_an_interpreter() {
    const BLOCKS: usize = 500;
    let mut random = fastrand::Rng::with_seed(1);
    let edges: Vec<[usize; 2]> = (0..BLOCKS).map(|i| [(i + 1) % BLOCKS, random.usize(..BLOCKS)]).collect();
    let mut text = "llvm.func @f(%v0: i64) -> i64 {
        %one = llvm.mlir.constant(1 : i64) : i64
        %factor = llvm.mlir.constant(6364136223846793005 : i64) : i64
        %steps = llvm.mlir.constant(5000 : i64) : i64\n"
        .to_owned();
    (0..BLOCKS).for_each(|i| writeln!(text, "%v{} = llvm.mul %v{i}, %factor : i64", i + 1).unwrap());
    text += "llvm.br ^b0(%v0, %steps : i64, i64)\n";
    for (i, [yes, no]) in edges.iter().enumerate() {
        writeln!(
            text,
            r#"^b{i}(%x{i}: i64, %n{i}: i64):
              %p{i} = llvm.mul %x{i}, %factor : i64
              %y{i} = llvm.add %p{i}, %v{i} : i64
              %m{i} = llvm.sub %n{i}, %one : i64
              %done{i} = llvm.icmp "eq" %m{i}, %one : i64
              llvm.cond_br %done{i}, ^end(%y{i} : i64), ^c{i}
            ^c{i}:
              %turn{i} = llvm.icmp "slt" %y{i}, %one : i64
              llvm.cond_br %turn{i}, ^b{yes}(%y{i}, %m{i} : i64, i64), ^b{no}(%y{i}, %m{i} : i64, i64)"#
        )
        .unwrap();
    }
    text += "^end(%r: i64):\nllvm.return %r : i64\n}";

    let factor = 6364136223846793005u64;
    let (mut block, mut x) = (0, 7u64);
    for _ in 1..5000 {
        x = x.wrapping_mul(factor).wrapping_add(factor.wrapping_pow(block as u32).wrapping_mul(7));
        block = edges[block][usize::from(x as i64 >= 1)];
    }
    assert_eq!(run(&text, 7), x);
}

#[test]
fn a_block_with_thousands_of_arguments_rotates_them() {
    const COUNT: usize = 2100;
    let list = |item: &dyn Fn(usize) -> String| (0..COUNT).map(item).collect::<Vec<_>>().join(", ");
    let mut text = "llvm.func @f(%turns: i64) -> i64 {\n".to_owned();
    (0..COUNT).for_each(|i| writeln!(text, "%k{i} = llvm.mlir.constant({i} : i64) : i64").unwrap());
    let types = list(&|_| "i64".into());
    write!(
        text,
        r#"llvm.br ^loop(%turns, {} : i64, {types})
        ^loop(%n: i64, {}):
          %m = llvm.sub %n, %k1 : i64
          %more = llvm.icmp "ne" %n, %k0 : i64
          llvm.cond_br %more, ^loop(%m, {} : i64, {types}), ^end
        ^end:
          %r = llvm.mul %a10, %a2099 : i64
          llvm.return %r : i64
        }}"#,
        list(&|i| format!("%k{i}")),
        list(&|i| format!("%a{i}: i64")),
        list(&|i| format!("%a{}", (i + 1) % COUNT)),
    )
    .unwrap();
    assert_eq!(run(&text, 5), 15 * 4);
}

#[test]
fn a_long_function_keeps_its_allocas_variadic_arguments_and_result() {
    let mut text = "llvm.func @long(%x0: i64, ...) -> !llvm.array<4 x i64> {
        %one = llvm.mlir.constant(1 : i64) : i64
        %list = llvm.alloca %one x !llvm.array<3 x i64> {alignment = 128} : (i64) -> !llvm.ptr
        %heap = llvm.alloca %x0 x i64 : (i64) -> !llvm.ptr
        llvm.store %x0, %heap : i64, !llvm.ptr\n"
        .to_owned();
    (0..3200).for_each(|i| writeln!(text, "%x{} = llvm.add %x{i}, %x0 : i64", i + 1).unwrap());
    text += "llvm.intr.vastart %list : !llvm.ptr
        %extra = llvm.va_arg %list : (!llvm.ptr) -> i64
        %kept = llvm.load %heap : !llvm.ptr -> i64
        %low = llvm.ptrtoint %list : !llvm.ptr to i7
        %misalignment = llvm.zext %low : i7 to i64
        %a = llvm.add %extra, %kept : i64
        %b = llvm.add %a, %misalignment : i64
        %c = llvm.add %b, %x3200 : i64
        %empty = llvm.mlir.zero : !llvm.array<4 x i64>
        %r = llvm.insertvalue %c, %empty[3] : !llvm.array<4 x i64>
        llvm.return %r : !llvm.array<4 x i64>
      }
      llvm.func @f(%x: i64) -> i64 {
        %extra = llvm.mlir.constant(100 : i64) : i64
        %all = llvm.call @long(%x, %extra) vararg(!llvm.func<array<4 x i64> (i64, ...)>) : (i64, i64) -> !llvm.array<4 x i64>
        %r = llvm.extractvalue %all[3] : !llvm.array<4 x i64>
        llvm.return %r : i64
      }";
    assert_eq!(run(&text, 7), 100 + 7 + 7 * 3201);
}

#[test]
fn large_values_are_still_values() {
    let text = r#"
      !big = !llvm.array<1000 x i64>
      llvm.func @set(%x: i64) -> !big {
        %zero = llvm.mlir.zero : !big
        %r = llvm.insertvalue %x, %zero[999] : !big
        llvm.return %r : !big
      }
      llvm.func @f(%turns: i64) -> i64 {
        %zero = llvm.mlir.constant(0 : i64) : i64
        %one = llvm.mlir.constant(1 : i64) : i64
        %ten = llvm.mlir.constant(10 : i64) : i64
        %first = llvm.call @set(%one) : (i64) -> !big
        %second = llvm.insertvalue %ten, %first[999] : !big
        llvm.br ^swap(%turns, %first, %second : i64, !big, !big)
      ^swap(%n: i64, %a: !big, %b: !big):
        %old = llvm.extractvalue %a[999] : !big
        %new = llvm.add %old, %old : i64
        %doubled = llvm.insertvalue %new, %a[999] : !big
        %m = llvm.sub %n, %one : i64
        %more = llvm.icmp "ne" %m, %zero : i64
        llvm.cond_br %more, ^swap(%m, %b, %doubled : i64, !big, !big), ^end
      ^end:
        %chosen = llvm.select %more, %first, %b : i1, !big
        %x = llvm.extractvalue %chosen[999] : !big
        %y = llvm.extractvalue %a[999] : !big
        %r = llvm.add %x, %y : i64
        llvm.return %r : i64
      }"#;
    assert_eq!([1, 2, 3].map(|turns| run(text, turns)), [1 + 10, 10 + 2, 2 + 20]);
}

#[test]
fn a_long_vector_is_indexed_in_memory_and_stored_without_its_padding() {
    let text = r#"
      llvm.func @f(%at: i64) -> i64 {
        %count = llvm.mlir.constant(128 : i64) : i64
        %memory = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
        %after = llvm.getelementptr %memory[100] : (!llvm.ptr) -> !llvm.ptr, i64
        llvm.store %count, %after : i64, !llvm.ptr
        %true = llvm.mlir.constant(true) : i1
        %none = llvm.mlir.zero : vector<100xi1>
        %mask = llvm.insertelement %true, %none[%at : i64] : vector<100xi1>
        %threes = llvm.mlir.constant(dense<3> : vector<100xi64>) : vector<100xi64>
        %ones = llvm.mlir.constant(dense<1> : vector<100xi64>) : vector<100xi64>
        %mixed = llvm.select %mask, %threes, %ones : vector<100xi1>, vector<100xi64>
        llvm.store %mixed, %memory {alignment = 8} : vector<100xi64>, !llvm.ptr
        %sum = "llvm.intr.vector.reduce.add"(%mixed) : (vector<100xi64>) -> i64
        %picked = llvm.extractelement %mixed[%at : i64] : vector<100xi64>
        %guard = llvm.load %after : !llvm.ptr -> i64
        %a = llvm.mul %sum, %picked : i64
        %r = llvm.add %a, %guard : i64
        llvm.return %r : i64
      }"#;
    assert_eq!(run(text, 77), 102 * 3 + 128);
}

/// Every result stays live across all later suspensions.
#[test]
fn a_coroutine_with_hundreds_of_awaits_keeps_its_values() {
    const COUNT: u64 = 300;
    let mut text = "async.func @twice(%x: i64) -> !async.value<i64> {
        %r = arith.addi %x, %x : i64
        return %r : i64
      }
      async.func @sum(%s0: i64) -> !async.value<i64> {\n"
        .to_owned();
    for i in 0..COUNT {
        writeln!(text, "%k{i} = arith.constant {i} : i64").unwrap();
        writeln!(text, "%f{i} = async.call @twice(%k{i}) : (i64) -> !async.value<i64>").unwrap();
        writeln!(text, "%a{i} = async.await %f{i} : !async.value<i64>").unwrap();
    }
    (0..COUNT).for_each(|i| writeln!(text, "%s{} = arith.addi %s{i}, %a{i} : i64", i + 1).unwrap());
    write!(
        text,
        "return %s{COUNT} : i64
      }}
      func.func @f(%x: i64) -> i64 {{
        %future = async.call @sum(%x) : (i64) -> !async.value<i64>
        %r = async.await %future : !async.value<i64>
        return %r : i64
      }}"
    )
    .unwrap();
    let mut module = crate::parse(&text);
    mlirs::lower::to_llvm(&mut module).unwrap();
    let executable = unsafe { mlirs::jit::Compiler::new().compile(&module) }.unwrap();
    let f = executable.function::<(u64,), u64>("f").unwrap();
    crate::runtime::without_leaks(|| assert_eq!(unsafe { f.call((7,)) }, 7 + COUNT * (COUNT - 1)));
}
