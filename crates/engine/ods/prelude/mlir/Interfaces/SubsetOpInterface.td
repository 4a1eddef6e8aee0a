// Ops that read or replace a part of a tensor.

#ifndef SUBSET_OP_INTERFACE
#define SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

// The arguments of a comparison with `$candidate`.
class _SubsetComparison<string type> {
  dag args = (ins type:$candidate, "::llvm::function_ref<bool(Value, Value)>":$equivalenceFn);
}

def SubsetOpInterface : _OpInterface<"SubsetOpInterface", "Either kind of op."> {
  let verify = _native;
  defvar other = _SubsetComparison<"::mlir::SubsetOpInterface">.args;
  let methods = [
    _Defaulted<"operatesOnEquivalentSubset", "bool", "Whether another op surely has the same part.", other>,
    _Defaulted<"operatesOnDisjointSubset", "bool", "Whether the two parts surely do not overlap.", other>,
    _Defaulted<"getAccessedHyperrectangularSlice", "::mlir::FailureOr<::mlir::HyperrectangularSlice>",
               "The part, as offsets, sizes and strides.">,
  ];
}

def SubsetExtractionOpInterface
    : _OpInterface<"SubsetExtractionOpInterface", "An op that reads a part.", [SubsetOpInterface]> {
  let verify = _native;
  let methods = [_Required<"getSourceOperand", "::mlir::OpOperand &", "The whole.">];
}

def SubsetInsertionOpInterface
    : _OpInterface<"SubsetInsertionOpInterface", "An op that replaces a part.", [SubsetOpInterface]> {
  let methods = [
    _Required<"getSourceOperand", "::mlir::OpOperand &", "The new part.">,
    _Defaulted<"getDestinationOperand", "::mlir::OpOperand &", "The whole, before.">,
    _Defaulted<"getUpdatedDestination", "::mlir::OpResult", "The whole, after.">,
    _Defaulted<"isEquivalentSubset", "bool", "Whether a value was read from that same part.",
               _SubsetComparison<"::mlir::Value">.args>,
    _Required<"buildSubsetExtraction", "::mlir::Value", "Builds a read of the old part.",
              (ins "::mlir::OpBuilder &":$builder, "Location":$loc)>,
    _Required<"getValuesNeededToBuildSubsetExtraction", "::llvm::SmallVector<::mlir::Value>",
              "What that read would use.">,
  ];
}

#endif // SUBSET_OP_INTERFACE
