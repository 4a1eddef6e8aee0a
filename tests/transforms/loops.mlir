// RUN: --scf-for-loop-peeling --canonicalize
// RUN: --scf-for-loop-canonicalization
// RUN: --scf-forall-to-for
// RUN: --scf-forall-to-parallel
// RUN: --control-flow-sink
// RUN: --int-range-optimizations
func.func private @use(index)

func.func @tiles(%n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
    func.call @use(%size) : (index) -> ()
  }
  scf.for %i = %c0 to %c32 step %c8 {
    %size = affine.min affine_map<(d0) -> (8, 32 - d0)>(%i)
    func.call @use(%size) : (index) -> ()
  }
  return
}

func.func @threads(%n: index) {
  %c5 = arith.constant 5 : index
  scf.forall (%i, %j) in (%n, 3) {
    %rest = arith.remui %i, %c5 : index
    %sum = arith.addi %rest, %j : index
    %is_small = arith.cmpi ult, %rest, %c5 : index
    scf.if %is_small {
      func.call @use(%sum) : (index) -> ()
    }
  }
  return
}
