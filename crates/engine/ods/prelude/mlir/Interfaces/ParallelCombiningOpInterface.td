// How the rounds of a parallel loop add to its results.

#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def InParallelOpInterface : _OpInterface<"InParallelOpInterface", "The terminator that holds a round's updates."> {
  let verify = _native;
  let methods = [
    _Computed<"getParentResult", "::mlir::OpResult", "One result of the loop.", (ins "int64_t":$idx)>,
    _Computed<"getYieldingOps", "::llvm::iterator_range<Block::iterator>", "The updates.">,
  ];
}

def ParallelCombiningOpInterface : _OpInterface<"ParallelCombiningOpInterface", "One such update."> {
  let methods = [
    _Required<"getUpdatedDestinations", "::mlir::MutableOperandRange", "What it changes.">,
    _Required<"getIteratingParent", "::mlir::Operation*", "The loop.">,
  ];
}

#endif // MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
