// RUN: --convert-scf-to-openmp
// RUN: --convert-scf-to-openmp=num-threads=4

func.func @nested_and_reducing(%n: index, %m: memref<?xf32>, %z: f32, %k: i32) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    scf.parallel (%l) = (%c0) to (%n) step (%c1) {
      memref.store %z, %m[%l] : memref<?xf32>
    }
  }
  %r:2 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%z, %k) -> (f32, i32) {
    %x = memref.load %m[%i] : memref<?xf32>
    %y = arith.fptosi %x : f32 to i32
    scf.reduce(%x, %y : f32, i32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      %c = arith.cmpi slt, %a, %b : i32
      %s = arith.select %c, %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  return %r#0, %r#1 : f32, i32
}
