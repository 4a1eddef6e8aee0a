// The attributes of the vector dialect.

#ifndef MLIR_DIALECT_VECTOR_IR_VECTOR_ATTRIBUTES
#define MLIR_DIALECT_VECTOR_IR_VECTOR_ATTRIBUTES

include "mlir/Dialect/Vector/IR/Vector.td"
include "mlir/IR/EnumAttr.td"

defvar Vector_Kinds = ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
                       "minimumf", "maximumf"];

let cppNamespace = "::mlir::vector", genSpecializedAttr = 0 in {
  def CombiningKind : I32EnumAttr<"CombiningKind", "Kind of combining function for contractions and reductions",
      !foreach(at, !range(Vector_Kinds), I32EnumAttrCase<!toupper(Vector_Kinds[at]), at, Vector_Kinds[at]>)>;

  def Vector_IteratorType : I32EnumAttr<"IteratorType", "Iterator type",
      [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;

  def PrintPunctuation : I32EnumAttr<"PrintPunctuation", "Punctuation for separating vectors or vector elements",
      [I32EnumAttrCase<"NoPunctuation", 0, "no_punctuation">, I32EnumAttrCase<"NewLine", 1, "newline">,
       I32EnumAttrCase<"Comma", 2, "comma">, I32EnumAttrCase<"Open", 3, "open">, I32EnumAttrCase<"Close", 4, "close">]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, CombiningKind, "kind">;
  def Vector_IteratorTypeEnum : EnumAttr<Vector_Dialect, Vector_IteratorType, "iterator_type">;
  def Vector_PrintPunctuation : EnumAttr<Vector_Dialect, PrintPunctuation, "punctuation">;
}

def Vector_IteratorTypeArrayAttr : TypedArrayAttrBase<Vector_IteratorTypeEnum, "Iterator type should be an enum.">;

#endif // MLIR_DIALECT_VECTOR_IR_VECTOR_ATTRIBUTES
