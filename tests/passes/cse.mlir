// RUN: --allow-unregistered-dialect --cse

// Operands of a commutative op match in any order; an unused op goes.
func.func @commutative(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.muli %a, %b : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// Only a dominating op serves.
func.func @dominance(%c: i1, %a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
^right:
  %3 = arith.muli %0, %0 : i32
  return %3 : i32
}

// Reads merge until a write, or an op of which nothing is known.
func.func @reads(%m: memref<i32>) -> (i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  memref.store %0, %m[] : memref<i32>
  %2 = memref.load %m[] : memref<i32>
  "t.unknown"() : () -> ()
  %3 = memref.load %m[] : memref<i32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

llvm.func @volatile(%p: !llvm.ptr) -> i32 {
  %0 = llvm.load volatile %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.return %1 : i32
}

func.func @regions(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  %1 = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  %2 = scf.if %c -> i32 { scf.yield %b : i32 } else { scf.yield %a : i32 }
  return %0, %1, %2 : i32, i32, i32
}
