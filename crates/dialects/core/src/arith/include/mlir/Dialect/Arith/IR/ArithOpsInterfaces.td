// Interfaces of ops that carry arith's flags.

#ifndef ARITH_OPS_INTERFACES
#define ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

class Arith_FlagsInterface<string name, string key> : OpInterface<name> {
  let cppNamespace = "::mlir::arith";
  let description = "An op with the attribute `" # key # "`.";
}

def ArithFastMathInterface : Arith_FlagsInterface<"ArithFastMathInterface", "fastmath">;
def ArithRoundingModeInterface : Arith_FlagsInterface<"ArithRoundingModeInterface", "roundingmode">;
def ArithIntegerOverflowFlagsInterface : Arith_FlagsInterface<"ArithIntegerOverflowFlagsInterface", "overflowFlags">;

#endif // ARITH_OPS_INTERFACES
