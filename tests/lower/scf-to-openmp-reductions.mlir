// Reductions that mlir-opt does not convert.
// RUN: --convert-scf-to-openmp

func.func @more(%n: index, %x: f32, %k: i32, %flag: i1) {
  %totals:4 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %x, %k, %flag) -> (f32, f32, i32, i1) {
    scf.reduce(%x, %x, %k, %flag : f32, f32, i32, i1) {
    ^bb0(%a: f32, %b: f32):
      %greatest = arith.maximumf %a, %b : f32
      scf.reduce.return %greatest : f32
    }, {
    ^bb0(%a: f32, %b: f32):
      %least = arith.minnumf %a, %b : f32
      scf.reduce.return %least : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      %least = arith.minui %b, %a : i32
      scf.reduce.return %least : i32
    }, {
    ^bb0(%a: i1, %b: i1):
      %all = arith.andi %a, %b : i1
      scf.reduce.return %all : i1
    }
  }
  return
}
