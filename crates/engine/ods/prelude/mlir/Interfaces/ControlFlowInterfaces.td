// How control and values pass between blocks and between regions.

#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

defvar _areTypesCompatible = _Defaulted<"areTypesCompatible", "bool", "Whether one type may be passed as the other.",
                                        (ins "::mlir::Type":$lhs, "::mlir::Type":$rhs)>;

//--- Between blocks.

def BranchOpInterface : _OpInterface<"BranchOpInterface", "A terminator that passes values to its successors."> {
  let verify = _native;
  let methods = [
    _Required<"getSuccessorOperands", "::mlir::SuccessorOperands", "What one successor gets.", (ins "unsigned":$index)>,
    _Computed<"getSuccessorBlockArgument", "::std::optional<::mlir::BlockArgument>", "Where an operand arrives.",
              (ins "unsigned":$operandIndex)>,
    _Defaulted<"getSuccessorForOperands", "::mlir::Block *", "The branch taken, if these constants decide it.",
               (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands)>,
    _areTypesCompatible,
  ];
}

//--- Between regions.

def RegionBranchOpInterface
    : _OpInterface<"RegionBranchOpInterface", "An op that says in which orders its regions can run."> {
  let verify = _native;
  let verifyWithRegions = 1;
  defvar successors = "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &";
  let methods = [
    _Defaulted<"getEntrySuccessorOperands", "::mlir::OperandRange", "What it passes on entry.",
               (ins "::mlir::RegionSuccessor":$successor)>,
    _Defaulted<"getEntrySuccessorRegions", "void", "What can run first, given these constants.",
               (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands, successors:$regions)>,
    _Required<"getSuccessorRegions", "void", "What can follow a point.",
              (ins "::mlir::RegionBranchPoint":$point, successors:$regions)>,
    _Defaulted<"getSuccessorRegions", "void", "What can follow a region.",
               (ins "::mlir::Region&":$region, successors:$regions)>,
    _Defaulted<"getPredecessors", "void", "The points that lead to a successor.",
               (ins "::mlir::RegionSuccessor":$successor,
                    "::llvm::SmallVectorImpl<::mlir::RegionBranchPoint> &":$predecessors)>,
    _Defaulted<"getPredecessorValues", "void", "The values that can reach one input of a successor.",
               (ins "::mlir::RegionSuccessor":$successor, "int":$index,
                    "::llvm::SmallVectorImpl<::mlir::Value> &":$predecessorValues)>,
    _Defaulted<"getRegionInvocationBounds", "void", "How often each region runs, at least and at most.",
               (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
                    "::llvm::SmallVectorImpl<::mlir::InvocationBounds> &":$invocationBounds)>,
    _areTypesCompatible,
  ];
}

def RegionBranchTerminatorOpInterface
    : _OpInterface<"RegionBranchTerminatorOpInterface", "A terminator that passes values out of its region."> {
  let verify = _native;
  let methods = [
    _Required<"getMutableSuccessorOperands", "::mlir::MutableOperandRange", "What one successor gets.",
              (ins "::mlir::RegionSuccessor":$point)>,
    _Defaulted<"getSuccessorRegions", "void", "What can follow, given these constants.",
               (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
                    "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions)>,
  ];
}

// A terminator that passes on all its operands.
def ReturnLike
    : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>, NativeOpTrait<"ReturnLike">]>;

//--- Choices.

def SelectLikeOpInterface : _OpInterface<"SelectLikeOpInterface", "An op whose result is one of two operands."> {
  let methods = [
    _Required<"getFalseValue", "::mlir::Value", "The result when the condition fails.">,
    _Required<"getTrueValue", "::mlir::Value", "The result when it holds.">,
    _Required<"getCondition", "::mlir::Value", "What decides.">,
  ];
}

class _Weighted<string name, string doc> : _OpInterface<name, doc> {
  let verify = _native;
  let methods = [
    _Defaulted<"getWeights", "::llvm::ArrayRef<int32_t>", "One weight for each choice, or none at all.">,
    _Defaulted<"setWeights", "void", "Replaces them.", (ins "::llvm::ArrayRef<int32_t>":$weights)>,
  ];
}
def WeightedBranchOpInterface : _Weighted<"WeightedBranchOpInterface", "An op that says how likely each successor is.">;
def WeightedRegionBranchOpInterface
    : _Weighted<"WeightedRegionBranchOpInterface", "An op that says how likely each region is.">;

#endif // MLIR_INTERFACES_CONTROLFLOWINTERFACES
