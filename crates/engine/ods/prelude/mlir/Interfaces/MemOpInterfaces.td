// Casts between memory spaces.

#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def MemorySpaceCastOpInterface : _OpInterface<"MemorySpaceCastOpInterface", "Such a cast."> {
  let verify = _native;
  defvar type = "::mlir::PtrLikeTypeInterface";
  defvar pointer = "::mlir::TypedValue<" # type # ">";
  let methods = [
    _Required<"getSourcePtr", pointer, "Its operand.">,
    _Required<"getTargetPtr", pointer, "Its result.">,
    _Required<"isValidMemorySpaceCast", "bool", "Whether it could cast between these.", (ins type:$tgt, type:$src)>,
    _Required<"cloneMemorySpaceCastOp", "::mlir::MemorySpaceCastOpInterface", "Builds a like cast of another value.",
              (ins "::mlir::OpBuilder &":$builder, type:$tgt, pointer:$src)>,
    _Required<"isSourcePromotable", "bool", "Whether its users could take its operand instead.">,
  ];
}

def MemorySpaceCastConsumerOpInterface
    : _OpInterface<"MemorySpaceCastConsumerOpInterface", "An op that can move ahead of such casts."> {
  let methods = [
    _Required<"bubbleDownCasts", "::llvm::FailureOr<std::optional<::llvm::SmallVector<::mlir::Value>>>",
              "Does so, in place or by giving new results.", (ins "::mlir::OpBuilder &":$builder)>,
  ];
}

#endif // MLIR_INTERFACES_MEMOPINTERFACES_TD
