// Views and slices of buffers.

#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE
#define MLIR_INTERFACES_VIEWLIKEINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def ViewLikeOpInterface : _OpInterface<"ViewLikeOpInterface", "An op whose result shares memory with an operand."> {
  let methods = [
    _Required<"getViewSource", "::mlir::Value", "That operand.">,
    _Defaulted<"getViewDest", "::mlir::Value", "That result.">,
  ];
}

// The same method for offsets, sizes and strides. `%` in the name stands for each in turn.
class _ForEachSliceList<string name, string result, string doc, dag args = (ins)> {
  list<InterfaceMethod> methods = !foreach(kind, ["Offset", "Size", "Stride"],
      _Defaulted<!subst("%", kind, name), result, !subst("%", !tolower(kind), doc), args>);
}

def OffsetSizeAndStrideOpInterface : _OpInterface<"OffsetSizeAndStrideOpInterface",
    "An op that picks a slice by offsets, sizes and strides, each of them a constant or an operand."> {
  let verify = _native;
  defvar dimension = (ins "unsigned":$idx);
  let methods = !listconcat(
    [_StaticRequired<"getOffsetSizeAndStrideStartOperandIndex", "unsigned", "How many operands come before them.">,
     _Required<"getArrayAttrMaxRanks", "std::array<unsigned, 3>", "How long each of the three lists must be.">],
    _ForEachSliceList<"get%s", "::mlir::OperandRange", "The %s that are operands.">.methods,
    _ForEachSliceList<"getStatic%s", "::llvm::ArrayRef<int64_t>", "The %s, with a marker for each operand.">.methods,
    _ForEachSliceList<"getMixed%s", "::llvm::SmallVector<::mlir::OpFoldResult>", "The %s, of both kinds.">.methods,
    _ForEachSliceList<"isDynamic%", "bool", "Whether one % is an operand.", dimension>.methods,
    _ForEachSliceList<"getStatic%", "int64_t", "One constant %.", dimension>.methods,
    _ForEachSliceList<"getIndexOfDynamic%", "unsigned", "The position of one % among the operands.", dimension>.methods,
    _ForEachSliceList<"getDynamic%", "::mlir::Value", "One % that is an operand.", dimension>.methods,
    [_Defaulted<"isSameAs", "bool", "Whether another op picks the same slice.",
                (ins "::mlir::OffsetSizeAndStrideOpInterface":$other,
                     "::llvm::function_ref<bool(::mlir::OpFoldResult, ::mlir::OpFoldResult)>":$cmp)>,
     _Defaulted<"hasUnitStride", "bool", "Whether every stride is 1.">,
     _Defaulted<"hasZeroOffset", "bool", "Whether every offset is 0.">]);
}

// Each result is its operand, with a promise that no two of them alias.
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif // MLIR_INTERFACES_VIEWLIKEINTERFACE
