//! Calls to and from code that follows LLVM's calling convention.

use std::arch::naked_asm;
use std::arch::x86_64::__m128i;
use std::sync::Mutex;

use mlirs::jit::Compiler;

use crate::{compile, compile_with};

#[test]
fn three_integer_results_come_in_registers_also_through_a_tail_call() {
    #[unsafe(naked)]
    extern "C" fn three() {
        naked_asm!("mov eax, 1", "mov edx, 2", "mov ecx, 3", "ret")
    }
    let text = "
        !three = !llvm.array<3 x i8>
        llvm.func @three() -> !three
        llvm.func @relay(%own: i1) -> !three {
          llvm.cond_br %own, ^own, ^other
        ^own:
          %0 = llvm.mlir.constant(dense<[4, 5, 6]> : tensor<3xi8>) : !three
          llvm.return %0 : !three
        ^other:
          %1 = llvm.call musttail @three() : () -> !three
          llvm.return %1 : !three
        }
        llvm.func @f(%out: !llvm.ptr, %own: i1) {
          %0 = llvm.call @relay(%own) : (i1) -> !three
          llvm.store %0, %out : !three, !llvm.ptr
          llvm.return
        }";
    let executable = compile_with(&Compiler::new().symbol("three", three as *const _), text).unwrap();
    let f = executable.function::<(*mut [u8; 3], bool), ()>("f").unwrap();
    for (own, expected) in [(false, [1, 2, 3]), (true, [4, 5, 6])] {
        let mut out = [0; 3];
        unsafe { f.call((&raw mut out, own)) };
        assert_eq!(out, expected);
    }
}

#[test]
fn the_lanes_of_a_mask_are_widened_to_fill_a_register() {
    #[allow(improper_ctypes_definitions, reason = "every x86-64 processor has these registers")]
    extern "C" fn low_bits(mask: __m128i) -> u32 {
        let lanes: [u32; 4] = unsafe { std::mem::transmute(mask) };
        lanes.iter().fold(0, |digits, lane| 10 * digits + (lane & 1))
    }
    let text = "
        llvm.func @low_bits(vector<4xi1>) -> i32
        llvm.func @f() -> i32 {
          %0 = llvm.mlir.constant(dense<[true, true, false, true]> : vector<4xi1>) : vector<4xi1>
          %1 = llvm.call @low_bits(%0) : (vector<4xi1>) -> i32
          llvm.return %1 : i32
        }";
    let executable = compile_with(&Compiler::new().symbol("low_bits", low_bits as *const _), text).unwrap();
    assert_eq!(unsafe { executable.function::<(), u32>("f").unwrap().call(()) }, 1101);
}

#[test]
fn a_function_with_a_private_convention_is_not_handed_out() {
    let text = "
        llvm.func tailcc @g() { llvm.return }
        llvm.func @f() -> !llvm.ptr {
          %0 = llvm.mlir.addressof @g : !llvm.ptr
          llvm.return %0 : !llvm.ptr
        }";
    let alone = compile(text);
    assert_eq!(alone.address("g"), None);
    assert_eq!(alone.function::<(), ()>("g").unwrap_err().message(), "'g' does not follow the C calling convention");
    let error = compile_with(&Compiler::new().symbol("other", std::ptr::null()), text).unwrap_err();
    assert!(error.message().contains("calling convention 'tailcc' cannot be used with a library's code"), "{error:?}");
}

#[test]
fn dropping_runs_exit_handlers_and_then_destructors() {
    static CALLS: Mutex<Vec<i32>> = Mutex::new(Vec::new());
    extern "C" fn note(number: i32) {
        CALLS.lock().unwrap().push(number);
    }
    let noting = |name: &str, number: i32| {
        format!(
            "llvm.func @{name}() {{
              %0 = llvm.mlir.constant({number} : i32) : i32
              llvm.call @note(%0) : (i32) -> ()
              llvm.return
            }}\n"
        )
    };
    let text = noting("handler", 1)
        + &noting("destructor", 2)
        + "llvm.func @note(i32)
        llvm.func @atexit(!llvm.ptr) -> i32
        llvm.mlir.global_ctors ctors = [@constructor], priorities = [0 : i32], data = [#llvm.zero]
        llvm.mlir.global_dtors dtors = [@destructor], priorities = [0 : i32], data = [#llvm.zero]
        llvm.func @constructor() {
          %0 = llvm.mlir.addressof @handler : !llvm.ptr
          %1 = llvm.call @atexit(%0) : (!llvm.ptr) -> i32
          llvm.return
        }";
    drop(compile_with(&Compiler::new().symbol("note", note as *const _), &text).unwrap());
    assert_eq!(*CALLS.lock().unwrap(), [1, 2]);
}
