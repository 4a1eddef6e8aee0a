// RUN: --loop-invariant-code-motion --cse

// Each op leaves as many loops as it can, but no `if`; the pure loop then follows what it uses.
func.func @hoist(%lo: index, %n: index, %c: i1, %m: memref<?xindex>) {
  %one = arith.constant 1 : index
  scf.for %i = %lo to %n step %one {
    scf.for %j = %lo to %n step %one {
      %sum = scf.for %k = %lo to %n step %one iter_args(%s = %lo) -> index {
        %outermost = arith.muli %n, %n : index
        %middle = arith.addi %outermost, %i : index
        %next = arith.addi %s, %middle : index
        scf.yield %next : index
      }
      scf.if %c {
        scf.for %k = %lo to %n step %one {
          %guarded = arith.subi %n, %lo : index
          memref.store %guarded, %m[%sum] : memref<?xindex>
        }
      }
    }
  }
  return
}

// The first two are the same. The third differs only two levels down.
func.func @merge(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = scf.execute_region -> i32 {
    %r = scf.execute_region -> i32 {
      %t = arith.subi %a, %b : i32
      scf.yield %t : i32
    }
    scf.yield %r : i32
  }
  %1 = scf.execute_region -> i32 {
    %r = scf.execute_region -> i32 {
      %t = arith.subi %a, %b : i32
      scf.yield %t : i32
    }
    scf.yield %r : i32
  }
  %2 = scf.execute_region -> i32 {
    %r = scf.execute_region -> i32 {
      %t = arith.subi %b, %a : i32
      scf.yield %t : i32
    }
    scf.yield %r : i32
  }
  return %0, %1, %2 : i32, i32, i32
}
