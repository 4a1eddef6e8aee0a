// Loops.

#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def LoopLikeOpInterface : _OpInterface<"LoopLikeOpInterface",
    "An op that repeats its regions, perhaps carrying values from one round to the next."> {
  let verify = _native;
  let verifyWithRegions = 1;
  defvar bounds = "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>";
  let methods = [
    _Defaulted<"isDefinedOutsideOfLoop", "bool", "Whether a value comes from outside.", (ins "::mlir::Value":$value)>,
    _Required<"getLoopRegions", "::llvm::SmallVector<::mlir::Region *>", "The regions that repeat.">,
    _Defaulted<"moveOutOfLoop", "void", "Hoists an op.", (ins "::mlir::Operation *":$op)>,
    _Defaulted<"promoteIfSingleIteration", "::llvm::LogicalResult", "Replaces a loop that runs once by its body.",
               (ins "::mlir::RewriterBase &":$rewriter)>,
    _Defaulted<"getLoopInductionVars", "::std::optional<::llvm::SmallVector<::mlir::Value>>", "Its counters.">,
    _Defaulted<"getLoopLowerBounds", bounds, "Where each counter starts.">,
    _Defaulted<"getLoopSteps", bounds, "How far each counter moves.">,
    _Defaulted<"getLoopUpperBounds", bounds, "Where each counter stops.">,
    _Defaulted<"getInitsMutable", "::llvm::MutableArrayRef<::mlir::OpOperand>", "The carried values on entry.">,
    _Defaulted<"getRegionIterArgs", "::mlir::Block::BlockArgListType", "The carried values inside the body.">,
    _Defaulted<"getYieldedValuesMutable", "::std::optional<::llvm::MutableArrayRef<::mlir::OpOperand>>",
               "The carried values at the end of a round.">,
    _Defaulted<"getLoopResults", "::std::optional<::mlir::ResultRange>", "The carried values after the loop.">,
    _Defaulted<"replaceWithAdditionalYields", "::mlir::FailureOr<::mlir::LoopLikeOpInterface>",
               "Rebuilds the loop so that it carries more values.",
               (ins "::mlir::RewriterBase &":$rewriter, "::mlir::ValueRange":$newInitOperands,
                    "bool":$replaceInitOperandUsesInLoop, "const ::mlir::NewYieldValuesFn &":$newYieldValuesFn)>,
    _Defaulted<"getStaticTripCount", "::std::optional<::llvm::APInt>", "The number of rounds, if it is constant.">,
  ];
}

// The rounds may run at the same time.
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif // MLIR_INTERFACES_LOOPLIKEINTERFACE
