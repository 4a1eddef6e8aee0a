// The types of the `smt` dialect: the sorts of SMT-LIB.

#ifndef MLIR_DIALECT_SMT_IR_SMTTYPES_TD
#define MLIR_DIALECT_SMT_IR_SMTTYPES_TD

include "mlir/Dialect/SMT/IR/SMTDialect.td"
include "mlir/IR/AttrTypeBase.td"

class SMTTypeDef<string name> : TypeDef<SMTDialect, name>;
class _SMTSort<string name, string keyword, dag fields = (ins), string format = ""> : SMTTypeDef<name> {
  let mnemonic = keyword;
  let parameters = fields;
  let assemblyFormat = format;
  let genVerifyDecl = !not(!empty(fields));
}

def BoolType : _SMTSort<"Bool", "bool">;
def IntType : _SMTSort<"Int", "int">;
def BitVectorType : _SMTSort<"BitVector", "bv", (ins "int64_t":$width), "`<` $width `>`">;
def ArrayType : _SMTSort<"Array", "array", (ins "mlir::Type":$domainType, "mlir::Type":$rangeType),
                         "`<` `[` $domainType `->` $rangeType `]` `>`">;
def SMTFuncType : _SMTSort<"SMTFunc", "func",
                           (ins ArrayRefParameter<"mlir::Type">:$domainTypes, "mlir::Type":$rangeType),
                           "`<` `(` $domainTypes `)` ` ` $rangeType `>`">;
// A sort of which the solver knows only the name.
def SortType : _SMTSort<"Sort", "sort",
                        (ins "mlir::StringAttr":$identifier, OptionalArrayRefParameter<"mlir::Type">:$sortParams),
                        "`<` $identifier (`[` $sortParams^ `]`)? `>`">;

def AnyNonFuncSMTType
    : AnyTypeOf<[BoolType, IntType, BitVectorType, ArrayType, SortType], "any non-function SMT value type">;
def AnySMTType : AnyTypeOf<[AnyNonFuncSMTType, SMTFuncType], "any SMT value type">;
def AnyNonSMTType : Type<Neg<AnySMTType.predicate>, "any non-smt type">;

#endif // MLIR_DIALECT_SMT_IR_SMTTYPES_TD
