// Memory accesses whose subscripts an affine map gives.

#ifndef AFFINEMEMORYOPINTERFACES
#define AFFINEMEMORYOPINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

class _AffineAccess<string name, string doc, string valueGetter> : _OpInterface<name, doc> {
  let methods = [
    _Defaulted<"getMemRef", "::mlir::Value", "The buffer.">,
    _Defaulted<"getMemRefType", "::mlir::MemRefType", "The buffer's type.">,
    _Defaulted<"getMapOperands", "::mlir::Operation::operand_range", "The inputs of the map.">,
    _Defaulted<"getAffineMap", "::mlir::AffineMap", "The map.">,
    _Defaulted<valueGetter, "::mlir::Value", "The value that moves.">,
  ];
}

let cppNamespace = "::mlir::affine" in {
  def AffineReadOpInterface : _AffineAccess<"AffineReadOpInterface", "Such a load.", "getValue">;
  def AffineWriteOpInterface : _AffineAccess<"AffineWriteOpInterface", "Such a store.", "getValueToStore">;

  def AffineMapAccessInterface : _OpInterface<"AffineMapAccessInterface", "An op with a map for each of its buffers."> {
    let methods = [
      _Defaulted<"getAffineMapAttrForMemRef", "::mlir::NamedAttribute", "The attribute that holds one buffer's map.",
                 (ins "::mlir::Value":$memref)>,
    ];
  }
}

#endif // AFFINEMEMORYOPINTERFACES
