// RUN: --loop-invariant-code-motion

func.func @nested(%n: index, %a: index, %m: memref<?xindex>) {
  scf.for %i = %a to %n step %a {
    scf.for %j = %a to %n step %a {
      %two = arith.constant 2 : index
      %both = arith.divui %a, %two : index
      %inner_only = arith.addi %both, %i : index
      %may_trap = arith.divui %a, %n : index
      %read = memref.load %m[%a] : memref<?xindex>
      %sum = arith.addi %inner_only, %read : index
      memref.store %sum, %m[%may_trap] : memref<?xindex>
    }
  }
  return
}
