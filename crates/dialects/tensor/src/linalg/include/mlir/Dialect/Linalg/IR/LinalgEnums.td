// The enums of the `linalg` dialect.

#ifndef LINALG_ENUMS
#define LINALG_ENUMS

include "mlir/IR/EnumAttr.td"

// An enum whose cases count up from `first`.
class _LinalgEnum<string name, list<string> symbols, int first = 0>
    : I32EnumAttr<name, "", !foreach(at, !range(symbols), I32EnumAttrCase<symbols[at], !add(first, at)>)> {
  let cppNamespace = "::mlir::linalg";
  let genSpecializedAttr = 0;
}

defvar _linalgUnary =
    ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf"];
defvar _linalgBinary =
    ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf"];
defvar _linalgTernary = ["select"];

def UnaryFn : _LinalgEnum<"UnaryFn", _linalgUnary>;
def BinaryFn : _LinalgEnum<"BinaryFn", _linalgBinary>;
def TernaryFn : _LinalgEnum<"TernaryFn", _linalgTernary>;
def ElementwiseKind : _LinalgEnum<"ElementwiseKind", !listconcat(_linalgUnary, _linalgBinary, _linalgTernary)>;
def ElementwiseArityGroup : _LinalgEnum<"ElementwiseArityGroup", ["Unary", "Binary", "Ternary"], 1>;
def TypeFn : _LinalgEnum<"TypeFn", ["cast_signed", "cast_unsigned"]>;
def WinogradConv2DFmr : _LinalgEnum<"WinogradConv2DFmr", ["F_2_3", "F_4_3", "F_2_5"]> { let genSpecializedAttr = 1; }

#endif // LINALG_ENUMS
