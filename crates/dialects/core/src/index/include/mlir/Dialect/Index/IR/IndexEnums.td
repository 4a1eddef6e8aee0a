// The comparisons of the index dialect.

#ifndef INDEX_ENUMS
#define INDEX_ENUMS

include "mlir/Dialect/Index/IR/IndexDialect.td"
include "mlir/IR/EnumAttr.td"

defvar Index_Tests = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
    !foreach(at, !range(Index_Tests), I32EnumAttrCase<!toupper(Index_Tests[at]), at, Index_Tests[at]>)> {
  let cppNamespace = "::mlir::index";
  let genSpecializedAttr = 0;
}

def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

#endif // INDEX_ENUMS
