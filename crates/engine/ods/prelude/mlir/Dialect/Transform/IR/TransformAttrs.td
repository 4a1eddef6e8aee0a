// The attributes of the `transform` dialect.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMATTRS
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMATTRS

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/IR/EnumAttr.td"

class Transform_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                     string baseCppClass = "::mlir::Attribute">
    : AttrDef<Transform_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

// Stands for a value that one of the op's operands will give.
def ParamOperandAttr : Transform_Attr<"ParamOperand", "param_operand"> {
  let parameters = (ins "IntegerAttr":$index);
  let assemblyFormat = "`<` `index` `=` $index `>`";
}

def PropagateFailuresCase : I32EnumAttrCase<"Propagate", 1, "propagate">;
def SuppressFailuresCase : I32EnumAttrCase<"Suppress", 2, "suppress">;
defvar _comparisons = ["eq", "ne", "lt", "le", "gt", "ge"];

let cppNamespace = "::mlir::transform" in {
  def FailurePropagationMode : I32EnumAttr<"FailurePropagationMode", "Silenceable error propagation policy",
                                           [PropagateFailuresCase, SuppressFailuresCase]>;
  def MatchCmpIPredicateAttr : I32EnumAttr<"MatchCmpIPredicate", "",
                                           !foreach(at, !range(_comparisons), I32EnumAttrCase<_comparisons[at], at>)>;
}

#endif // MLIR_DIALECT_TRANSFORM_IR_TRANSFORMATTRS
