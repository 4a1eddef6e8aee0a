// The math dialect.

#ifndef MATH_BASE
#define MATH_BASE

include "mlir/IR/OpBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let cppNamespace = "::mlir::math";
  let summary = "The functions of a maths library, on numbers alone or in vectors and tensors";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

#endif // MATH_BASE
