// A dialect with no folds, so that only patterns change its ops.
#ifndef NET_TD
#define NET_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Net_Dialect : Dialect { let name = "net"; let cppNamespace = "::net"; }

class Net_Gate<string mnemonic, dag inputs, dag outputs = (outs AnyType:$out)>
    : Op<Net_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = "operands attr-dict `:` type($out)";
}
def Not : Net_Gate<"not", (ins AnyType:$in)>;
def Nand : Net_Gate<"nand", (ins AnyType:$a, AnyType:$b)>;
def AndGate : Net_Gate<"and", (ins AnyType:$a, AnyType:$b)>;
def XorGate : Net_Gate<"xor", (ins AnyType:$a, AnyType:$b)>;
def Delay : Net_Gate<"delay", (ins AnyType:$in, I64Attr:$ticks, OptionalAttr<StrAttr>:$clock)>;
def HalfAdd : Net_Gate<"half_add", (ins AnyType:$a, AnyType:$b), (outs AnyType:$out, AnyType:$carry)>;

def Resize : Op<Net_Dialect, "resize", [Pure]> {
  let arguments = (ins AnyInteger:$in);
  let results = (outs AnyInteger:$out);
  let assemblyFormat = "$in attr-dict `:` type($in) `to` type($out)";
}

def Drive : Op<Net_Dialect, "drive", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I8>:$wires, Optional<I1>:$enable);
  let assemblyFormat = "`(` $wires `)` (`if` $enable^)? attr-dict";
}

#endif // NET_TD
