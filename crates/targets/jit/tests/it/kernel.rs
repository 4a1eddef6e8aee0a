//! Calling functions on slices.

use mlirs::jit::{Kernel, Tensor};

use crate::parse;

const SOURCE: &str = "
    func.func @swap(%pair: memref<2xi32>) -> memref<2xi32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %first = memref.load %pair[%c0] : memref<2xi32>
      %second = memref.load %pair[%c1] : memref<2xi32>
      memref.store %second, %pair[%c0] : memref<2xi32>
      memref.store %first, %pair[%c1] : memref<2xi32>
      return %pair : memref<2xi32>
    }
    func.func @allocate(%size: index) -> index {
      %small = memref.alloc() : memref<4xi8>
      %large = memref.alloc(%size) : memref<?xi8>
      memref.dealloc %large : memref<?xi8>
      memref.dealloc %small : memref<4xi8>
      return %size : index
    }
    func.func @check(%holds: i1) -> i1 {
      cf.assert %holds, \"it must hold\"
      return %holds : i1
    }";

#[test]
fn a_kernel_changes_its_inputs_only_when_asked() {
    let kernel = Kernel::compile(parse(SOURCE), "swap").unwrap();
    let mut inputs = [Tensor::new(&[2], &[1, 2]).unwrap()];
    assert_eq!(kernel.call(&inputs).unwrap()[0].to_vec::<i32>().unwrap(), [2, 1]);
    assert_eq!(inputs[0].to_string(), "dense<[1, 2]> : tensor<2xi32>");
    kernel.call_in_place(&mut inputs).unwrap();
    assert_eq!(inputs[0].to_string(), "dense<[2, 1]> : tensor<2xi32>");
}

#[test]
fn a_wrong_input_is_an_error() {
    let kernel = Kernel::compile(parse(SOURCE), "swap").unwrap();
    let error = kernel.call(&[Tensor::new(&[2], &[1f32, 2.0]).unwrap()]).unwrap_err();
    assert_eq!(error.message(), "'swap' expected input 1 to be 'memref<2xi32>', but found 'tensor<2xf32>'");
    assert!(Tensor::new(&[3], &[1, 2]).is_err());
}

#[test]
fn a_failed_allocation_ends_only_its_call() {
    let kernel = Kernel::compile(parse(SOURCE), "allocate").unwrap();
    let error = kernel.call(&[Tensor::scalar(1i64 << 60)]).unwrap_err();
    assert_eq!(error.message(), "cannot allocate 1152921504606846976 bytes for the program");
    assert_eq!(kernel.call(&[Tensor::scalar(8i64)]).unwrap()[0].to_vec::<i64>().unwrap(), [8]);
}

#[test]
fn a_failed_assertion_ends_only_its_call() {
    let check = &SOURCE[SOURCE.find("func.func @check").unwrap()..];
    for source in [SOURCE, check] {
        let kernel = Kernel::compile(parse(source), "check").unwrap();
        assert_eq!(kernel.call(&[Tensor::scalar(false)]).unwrap_err().message(), "an assertion failed: it must hold");
        assert_eq!(kernel.call(&[Tensor::scalar(true)]).unwrap()[0].to_string(), "dense<true> : tensor<i1>");
    }
}
