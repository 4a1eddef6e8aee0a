// The `tensor` dialect's name, for dialects that refer to it.

#ifndef TENSOR_BASE
#define TENSOR_BASE

include "mlir/IR/OpBase.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let cppNamespace = "::mlir::tensor";
  let summary = "Making tensors and taking them apart";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
}

#endif // TENSOR_BASE
