// Ranges of integers.

#ifndef MLIR_INTERFACES_INFERINTRANGEINTERFACE
#define MLIR_INTERFACES_INFERINTRANGEINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def InferIntRangeInterface : _OpInterface<"InferIntRangeInterface", "An op that bounds its integer results."> {
  let methods = [
    _Defaulted<"inferResultRanges", "void", "Does so from a range for every operand.",
               (ins "::llvm::ArrayRef<::mlir::ConstantIntRanges>":$argRanges,
                    "::mlir::SetIntRangeFn":$setResultRanges)>,
    _Defaulted<"inferResultRangesFromOptional", "void", "Does so when some are not known yet.",
               (ins "::llvm::ArrayRef<::mlir::IntegerValueRange>":$argRanges,
                    "::mlir::SetIntLatticeFn":$setResultRanges)>,
  ];
}

#endif // MLIR_INTERFACES_INFERINTRANGEINTERFACE
