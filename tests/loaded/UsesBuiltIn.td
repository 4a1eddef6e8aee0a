// Includes the `.td` of built-in dialects, whose records then stand for those dialects.
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Async/IR/AsyncTypes.td"
include "mlir/IR/OpBase.td"

def Job : Dialect { let name = "job"; }

def WaitOp : Op<Job, "wait"> {
  let arguments = (ins Async_TokenType:$token, Arith_FastMathAttr:$flags);
  let assemblyFormat = "$token $flags attr-dict";
}
