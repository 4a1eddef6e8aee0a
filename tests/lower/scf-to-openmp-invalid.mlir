// RUN: --convert-scf-to-openmp --split-input-file --verify-diagnostics

func.func @difference(%n: index, %x: f32) {
  %total = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{has a reduction with no known neutral value}}
    // expected-note @below {{the pass 'convert-scf-to-openmp' failed}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %difference = arith.subf %a, %b : f32
      scf.reduce.return %difference : f32
    }
  }
  return
}

// -----

func.func @indices(%n: index) {
  %total = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @below {{reduces values of type 'index', which the llvm dialect cannot store}}
    // expected-note @below {{the pass 'convert-scf-to-openmp' failed}}
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return
}
