// Allocations that passes may free, copy or move.

#ifndef ALLOCATION_OP_INTERFACE
#define ALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def AllocationOpInterface : _OpInterface<"AllocationOpInterface", "An op that makes a buffer."> {
  let cppNamespace = "::mlir::bufferization";
  defvar buffer = (ins "::mlir::OpBuilder&":$builder, "::mlir::Value":$alloc);
  let methods = [
    _StaticDefaulted<"buildDealloc", "::std::optional<::mlir::Operation*>", "Builds the op that frees it.", buffer>,
    _StaticDefaulted<"buildClone", "::std::optional<::mlir::Value>", "Builds a copy of it.", buffer>,
    _StaticDefaulted<"getHoistingKind", "::mlir::HoistingKind", "Whether it may leave loops and blocks.">,
    _StaticDefaulted<"buildPromotedAlloc", "::std::optional<::mlir::Operation*>", "Builds it on the stack.", buffer>,
  ];
}

#endif // ALLOCATION_OP_INTERFACE
