// The memref dialect.

#ifndef MEMREF_BASE
#define MEMREF_BASE

include "mlir/IR/OpBase.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let cppNamespace = "::mlir::memref";
  let summary = "Buffers: allocating, accessing and viewing them";
  let dependentDialects = ["arith::ArithDialect", "ub::UBDialect"];
}

#endif // MEMREF_BASE
