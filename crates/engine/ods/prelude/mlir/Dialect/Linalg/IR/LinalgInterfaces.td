// The interfaces of ops in the style of `linalg`.

#ifndef LINALG_IR_LINALGINTERFACES
#define LINALG_IR_LINALGINTERFACES

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlirs/Methods.td"

class _LinalgInterface<string name, string doc, list<Interface> bases = []> : _OpInterface<name, doc, bases> {
  let cppNamespace = "::mlir::linalg";
}

def AggregatedOpInterface : _LinalgInterface<"AggregatedOpInterface", "An op that abbreviates several simpler ones."> {
  let methods = [
    _Defaulted<"decomposeOperation", "FailureOr<SmallVector<Value>>", "Builds those, and gives their results.",
               (ins "OpBuilder &":$b)>,
  ];
}

def LinalgFillOpInterface : _LinalgInterface<"FillOpInterface", "An op that sets every element to one value."> {
  let verify = _native;
  let methods = [
    _Defaulted<"value", "Value", "That value.">,
    _Defaulted<"output", "Value", "What is filled.">,
    _Defaulted<"result", "Value", "The filled tensor, unless it works on a buffer.">,
  ];
}

def LinalgConvolutionOpInterface : _LinalgInterface<"ConvolutionOpInterface", "An op that slides a window."> {
  let verify = _native;
  let methods = [_Defaulted<"image", "Value", "What it slides over.">, _Defaulted<"filter", "Value", "The window.">];
}

def LinalgContractionOpInterface : _LinalgInterface<"ContractionOpInterface", "An op that sums products."> {
  let verify = _native;
  let verifyWithRegions = 1;
  let methods = !listconcat(
    [_Computed<"lhs", "Value", "The first factor.">, _Computed<"rhs", "Value", "The second factor.">],
    !foreach(form, ["RowMajorMatmul", "ColumnMajorMatmul", "RowMajorBatchMatmul", "Vecmat", "BatchVecmat", "Matvec",
                    "BatchMatvec"],
             _Computed<"is" # form, "bool", "Whether its maps have that form.">));
}

def LinalgStructuredInterface : _LinalgInterface<"LinalgOp", "A perfect loop nest, whose body is the op's region.",
                                                 [DestinationStyleOpInterface, IndexingMapOpInterface]> {
  let verify = _native;
  let verifyWithRegions = 1;
  defvar operand = (ins "OpOperand *":$opOperand);
  defvar positions = (ins "SmallVectorImpl<unsigned> &":$res);
  let methods = [
    _Defaulted<"getNumParallelLoops", "unsigned", "How many loops are parallel.">,
    _Defaulted<"isAllParallelLoops", "bool", "Whether all are.">,
    _Defaulted<"getParallelDims", "void", "Which are.", positions>,
    _Defaulted<"getNumReductionLoops", "unsigned", "How many loops reduce.">,
    _Defaulted<"getReductionDims", "void", "Which do.", positions>,
    _Defaulted<"getNumLoops", "unsigned", "The depth of the nest.">,
    _Defaulted<"hasSingleReductionLoop", "bool", "Whether it is one loop, which reduces.">,
    _Defaulted<"payloadUsesValueFromOperand", "bool", "Whether the body reads an operand's elements.", operand>,
    _Defaulted<"isSingleInputOutput", "bool", "Whether it has one input and one destination.">,
    _Defaulted<"isInitTensor", "bool", "Whether an operand is a destination that the body reads.", operand>,
    _Defaulted<"getRank", "int64_t", "An operand's rank; 0 for a scalar.", operand>,
    _Defaulted<"getRegionInputArgs", "Block::BlockArgListType", "The body's arguments for inputs.">,
    _Defaulted<"getRegionOutputArgs", "Block::BlockArgListType", "The body's arguments for destinations.">,
    _Defaulted<"getMatchingBlockArgument", "BlockArgument", "The body's argument for an operand.", operand>,
    _Defaulted<"getMatchingOpOperand", "OpOperand *", "The reverse of that.", (ins "BlockArgument":$blockArgument)>,
    _Defaulted<"getIndexingMapMatchingResult", "AffineMap", "A result's map.", (ins "OpResult":$result)>,
    _Defaulted<"getMatchingYieldValue", "OpOperand *", "What the body yields for a destination.", operand>,
    _Defaulted<"getBlock", "Block*", "The body.">,
    _Defaulted<"getIteratorTypesArray", "SmallVector<utils::IteratorType>", "The kind of each loop.">,
    _Defaulted<"hasDynamicIndexingMaps", "bool", "Whether its maps depend on its attributes.">,
    _Defaulted<"verifyIndexingMapRequiredAttributes", "LogicalResult", "Checks those attributes.">,
    _Defaulted<"hasDynamicShape", "bool", "Whether any size is known only at run time.">,
    _Defaulted<"getLibraryCallName", "std::string", "The external function that could do its work.">,
    _Required<"hasIndexSemantics", "bool", "Whether the body reads the loop counters.">,
    _Defaulted<"getOpOperandsMatchingBBargs", "::llvm::SmallVector<OpOperand *>", "The operands that the body sees.">,
    _Defaulted<"mapIterationSpaceDimToOperandDim", "LogicalResult", "One dimension that a loop runs along.",
               (ins "unsigned":$dimPos, "::mlir::Value &":$operand, "unsigned &":$operandDimPos)>,
    _Defaulted<"mapIterationSpaceDimToAllOperandDims", "void", "All of them.",
               (ins "unsigned":$dimPos, "mlir::SmallVectorImpl<std::pair<Value, unsigned>>&":$operandDimPairs)>,
    _Defaulted<"hasUserDefinedMaps", "bool", "Whether its usual maps are replaced.">,
    _Defaulted<"canOpOperandsBeDropped", "bool", "Whether the loops keep their bounds without these.",
               (ins "ArrayRef<OpOperand *>":$droppedOperands)>,
    _Defaulted<"getShape", "ArrayRef<int64_t>", "An operand's shape; empty for a scalar.", operand>,
    StaticInterfaceMethod<"The function that builds the body.",
        "std::function<void(ImplicitLocOpBuilder &, Block &, ArrayRef<NamedAttribute>, "
        "function_ref<InFlightDiagnostic()>)>", "getRegionBuilder", (ins), _native>,
    _Computed<"hasOnlyProjectedPermutations", "bool", "Whether its maps only reorder and drop counters.">,
  ];
}

#endif // LINALG_IR_LINALGINTERFACES
