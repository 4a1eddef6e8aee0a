// The arith dialect and its enums, which other dialects use too.

#ifndef ARITH_BASE
#define ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
  let summary = "Arithmetic on integers and floats, alone or in vectors and tensors";
  let useDefaultAttributePrinterParser = 1;
}

// Cases numbered from 0.
class Arith_Cases<list<string> names> {
  list<I32EnumAttrCase> i32 = !foreach(at, !range(names), I32EnumAttrCase<names[at], at>);
  list<I64EnumAttrCase> i64 = !foreach(at, !range(names), I64EnumAttrCase<names[at], at>);
}

// One bit for each name, from the lowest up.
class Arith_Bits<list<string> names> {
  list<BitEnumAttrCaseBase> cases = !foreach(at, !range(names), I32BitEnumAttrCaseBit<names[at], at>);
}

class Arith_Flags<string name, string summary, list<BitEnumAttrCaseBase> flags, string between>
    : I32BitEnumAttr<name, summary, !listconcat([I32BitEnumAttrCaseNone<"none">], flags)> {
  let separator = between;
  let genSpecializedAttr = 0;
  let printBitEnumPrimaryGroups = 1;
}

// `o` is false and `u` is true when either side is a NaN.
defvar Arith_FloatTests =
    ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
defvar Arith_FastMathBits = Arith_Bits<["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"]>.cases;

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
      Arith_Cases<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.i64>;

  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", !listconcat(
      [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
      !foreach(at, !range(Arith_FloatTests),
               I64EnumAttrCase<!toupper(Arith_FloatTests[at]), !add(at, 1), Arith_FloatTests[at]>),
      [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;

  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "",
      Arith_Cases<["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf",
                   "mins", "minu", "mulf", "muli", "ori", "xori"]>.i64>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
      Arith_Cases<["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]>.i32>;

  def FastMathFlags : Arith_Flags<"FastMathFlags", "Floating point fast math flags",
      !listconcat(Arith_FastMathBits, [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>]), ",">;

  def Arith_IntegerOverflowFlags
      : Arith_Flags<"IntegerOverflowFlags", "Integer overflow arith flags", Arith_Bits<["nsw", "nuw"]>.cases, ", ">;
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

// The `fastmath` argument of a float op, and its syntax.
defvar Arith_FastMathArgument =
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
class Arith_ThenFastMath<string before> { string format = before # " (`fastmath` `` $fastmath^)? "; }

// The part called `result` is `operand` with `i1` for its elements.
class Arith_BoolsShapedLike<string operand>
    : TypesMatchWith<"result type has i1 element type and same shape as operands", operand, "result",
                     !subst("BOOL", "::mlir::IntegerType::get($_self.getContext(), 1)", [{
                       (::llvm::isa<::mlir::ShapedType>($_self)
                            ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>($_self).cloneWith(std::nullopt, BOOL))
                            : ::mlir::Type(BOOL))
                     }])>;

#endif // ARITH_BASE
