// The bufferization dialect.

#ifndef BUFFERIZATION_BASE
#define BUFFERIZATION_BASE

include "mlir/IR/OpBase.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let cppNamespace = "::mlir::bufferization";
  let summary = "The boundary between tensors and buffers";
  let dependentDialects = [
    "affine::AffineDialect", "arith::ArithDialect", "memref::MemRefDialect", "tensor::TensorDialect"];
  let hasOperationAttrVerify = 1;
}

#endif // BUFFERIZATION_BASE
