// The `hlfir` dialect, its type, and its constraints.

#ifndef MLIRS_HLFIROPBASE_TD
#define MLIRS_HLFIROPBASE_TD

include "flang/Optimizer/Dialect/FIRTypes.td"
include "mlir/IR/EnumAttr.td"

def hlfir_Dialect : Dialect {
  let name = "hlfir";
  let summary = "Fortran's variables, expressions and assignments, before temporaries are chosen.";
  let cppNamespace = "::hlfir";
  let useDefaultTypePrinterParser = 1;
}

def hlfir_ExprType : TypeDef<hlfir_Dialect, "Expr"> {
  let mnemonic = "expr";
  let summary = "The type of an array, character, or derived type Fortran expression";
  let description = "`!hlfir.expr<10x?xf32>`: a value with no address. A final `?` makes it polymorphic.";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "mlir::Type":$elementType, "bool":$polymorphic);
  let hasCustomAssemblyFormat = 1;
}

def hlfir_CharExtremumPredicateAttr
    : I32EnumAttr<"CharExtremumPredicate", "", [I32EnumAttrCase<"min", 0>, I32EnumAttrCase<"max", 1>]> {
  let cppNamespace = "::hlfir";
}

class hlfir_Tested<string doc, string test> : fir_Tested<doc, "::hlfir::is" # test>;

def AnyFortranVariable : hlfir_Tested<"any HLFIR variable type", "FortranVariableType">;
def AnyFortranValue : hlfir_Tested<"any Fortran value type", "FortranValueType">;
def AnyFortranEntity : fir_OneOf<"any Fortran value or variable type", [AnyFortranVariable, AnyFortranValue]>;
def AnyPolymorphicObject : hlfir_Tested<"any polymorphic object", "PolymorphicObject">;

def AnyScalarCharacterEntity : hlfir_Tested<"any character scalar type", "FortranScalarCharacterType">;
def AnyScalarCharacterExpr : hlfir_Tested<"any character scalar expression type", "FortranScalarCharacterExprType">;
def AnyArrayCharacterExpr : hlfir_Tested<"any character array expression type", "FortranArrayCharacterExprType">;
def AnyScalarOrArrayCharacterExpr
    : fir_OneOf<"any character scalar or array expression type", [AnyScalarCharacterExpr, AnyArrayCharacterExpr]>;

def AnyFortranArrayObject : hlfir_Tested<"any array-like object", "FortranArrayObject">;
def AnyFortranLogicalArrayObject : hlfir_Tested<"any array-like object containing logicals", "FortranLogicalArrayObject">;
def AnyFortranNumericalArrayObject
    : hlfir_Tested<"any array-like object containing a numerical type", "FortranNumericalArrayObject">;
def AnyFortranNumericalOrLogicalArrayObject
    : hlfir_Tested<"any array-like object containing a numerical or logical type", "FortranNumericalOrLogicalArrayObject">;
def AnyFortranLogicalOrI1ArrayObject
    : hlfir_Tested<"A scalar i1 or logical or an array-like object containing logicals", "MaskArgument">;
def AnyFortranIntegerScalarOrArrayObject
    : hlfir_Tested<"A scalar or array object containing integers", "FortranIntegerScalarOrArrayObject">;

class hlfir_Entity<string doc, Type object> : Type<And<[object.predicate, AnyFortranEntity.predicate]>, doc>;
def AnyFortranArrayEntity : hlfir_Entity<"any array-like entity", AnyFortranArrayObject>;
def AnyFortranNumericalArrayEntity
    : hlfir_Entity<"any array-like entity containing a numerical type", AnyFortranNumericalArrayObject>;

#endif // MLIRS_HLFIROPBASE_TD
