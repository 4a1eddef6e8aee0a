use mlirs::jit::Compiler;

use crate::{compile, compile_with};

const SCALE: &str = "
    llvm.mlir.global @factor(3.0 : f32) : f32
    llvm.func @scale(%out: !llvm.ptr, %x: i8, %negate: i1) -> f32 {
      %address = llvm.mlir.addressof @factor : !llvm.ptr
      %factor = llvm.load %address : !llvm.ptr -> f32
      %float = llvm.sitofp %x : i8 to f32
      %product = llvm.fmul %float, %factor : f32
      llvm.store %product, %out : f32, !llvm.ptr
      %negated = llvm.fneg %product : f32
      %result = llvm.select %negate, %negated, %product : i1, f32
      llvm.return %result : f32
    }";

#[test]
fn functions_and_globals_are_reachable_from_rust() {
    let executable = compile(SCALE);
    let scale = executable.function::<(*mut f32, i8, bool), f32>("scale").unwrap();
    let mut out = 0.0;
    assert_eq!(unsafe { scale.call((&raw mut out, -2, true)) }, 6.0);
    assert_eq!(out, -6.0);
    unsafe { executable.address("factor").unwrap().cast::<f32>().write(0.5) };
    assert_eq!(unsafe { scale.call((&raw mut out, 5, false)) }, 2.5);
}

#[test]
fn a_look_up_checks_the_name_and_the_signature() {
    let executable = compile(SCALE);
    let wrong = executable.function::<(*mut f32, i16, bool), f32>("scale").unwrap_err();
    assert!(wrong.message().starts_with("'scale' has type '!llvm.func<f32 (ptr, i8, i1)>'"), "{wrong:?}");
    assert_eq!(
        executable.function::<(), ()>("factor").unwrap_err().message(),
        "the module defines no function 'factor'"
    );
    assert_eq!(executable.address("absent"), None);
}

#[test]
fn calls_agree_with_rusts_c_convention_when_registers_run_out() {
    extern "C" fn host(a: i64, b: i64, c: i64, d: i64, e: i64, wide: i128, small: i8, float: f32) -> i128 {
        wide + i128::from(a + b + c + d + e) * i128::from(small) + float as i128
    }
    let text = "
        llvm.func @host(i64, i64, i64, i64, i64, i128, i8 {llvm.signext}, f32) -> i128
        llvm.func @relay(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %wide: i128, %small: i8, %float: f32) -> i128 {
          %0 = llvm.call @host(%a, %b, %c, %d, %e, %wide, %small, %float) : (i64, i64, i64, i64, i64, i128, i8, f32) -> i128
          llvm.return %0 : i128
        }";
    let executable = compile_with(&Compiler::new().symbol("host", host as *const _), text).unwrap();
    let relay = executable.function::<(i64, i64, i64, i64, i64, i128, i8, f32), i128>("relay").unwrap();
    assert_eq!(unsafe { relay.call((1, 2, 3, 4, 5, 1 << 100, -2, 7.0)) }, (1 << 100) - 23);
}

#[test]
fn each_thread_has_its_own_thread_locals() {
    let executable = compile(
        "llvm.mlir.global thread_local @count(10 : i32) : i32
         llvm.func @add(%n: i32) -> i32 {
           %address = llvm.mlir.addressof @count : !llvm.ptr
           %old = llvm.atomicrmw add %address, %n monotonic : !llvm.ptr, i32
           llvm.return %old : i32
         }",
    );
    let add = executable.function::<(i32,), i32>("add").unwrap();
    let twice = || unsafe { [add.call((5,)), add.call((5,))] };
    assert_eq!(twice(), [10, 15]);
    assert_eq!(std::thread::scope(|scope| scope.spawn(twice).join().unwrap()), [10, 15]);
}

#[test]
fn a_missing_library_is_named() {
    let error = compile_with(&Compiler::new().shared_library("./no-such-library.so"), "").unwrap_err();
    assert!(error.message().starts_with("cannot load library './no-such-library.so'"), "{error:?}");
}
