// RUN: run --threads=1
// RUN: run --threads=2
// RUN: run --threads=7
// RUN: run --threads=3 -O0

func.func @sum(%buffer: memref<?xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %size = memref.dim %buffer, %c0 : memref<?xi64>
  %total = scf.parallel (%i) = (%c0) to (%size) step (%c1) init (%zero) -> i64 {
    %x = memref.load %buffer[%i] : memref<?xi64>
    scf.reduce(%x : i64) {
    ^bb0(%a: i64, %b: i64):
      %r = arith.addi %a, %b : i64
      scf.reduce.return %r : i64
    }
  }
  return %total : i64
}

func.func @add_to(%buffer: memref<?xi64>, %at: index, %amount: i64) {
  %old = memref.load %buffer[%at] : memref<?xi64>
  %new = arith.addi %old, %amount : i64
  memref.store %new, %buffer[%at] : memref<?xi64>
  return
}

// Adds its position to each element of a grid, in three dimensions with odd starts and steps.
func.func @fill(%buffer: memref<?xi64>, %planes: index, %rows: index, %columns: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %low = arith.constant -5 : index
  %end = affine.apply affine_map<(n) -> (n * 3 - 6)>(%columns)
  %last = arith.addi %rows, %c1 : index
  scf.forall (%p, %r, %c) = (0, %c1, %low) to (%planes, %last, %end) step (1, 1, %c3) {
    %at = affine.apply affine_map<(p, r, c)[h, w] -> ((p * h + r - 1) * w + (c + 5) floordiv 3)>(%p, %r, %c)[%rows, %columns]
    %amount = arith.index_cast %at : index to i64
    func.call @add_to(%buffer, %at, %amount) : (memref<?xi64>, index, i64) -> ()
  }
  return
}

// Each iteration has buffers of its own, and a parallel loop inside.
func.func @nested(%buffer: memref<?xi64>, %count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 30000 : index
  scf.parallel (%i) = (%c0) to (%count) step (%c1) {
    %own = memref.alloc(%size) : memref<?xi64>
    %cell = memref.alloca() : memref<index>
    memref.store %i, %cell[] : memref<index>
    scf.parallel (%j) = (%c0) to (%size) step (%c1) {
      %k = memref.load %cell[] : memref<index>
      %x = arith.index_cast %k : index to i64
      memref.store %x, %own[%j] : memref<?xi64>
    }
    %total = func.call @sum(%own) : (memref<?xi64>) -> i64
    func.call @add_to(%buffer, %i, %total) : (memref<?xi64>, index, i64) -> ()
    memref.dealloc %own : memref<?xi64>
  }
  return
}

func.func @harmonic(%end: index) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %half = arith.constant 0.5 : f32
  %sum, %least = scf.parallel (%i) = (%c1) to (%end) step (%c1) init (%half, %half) -> (f32, f32) {
    %n = arith.index_cast %i : index to i32
    %x = arith.sitofp %n : i32 to f32
    %y = arith.divf %one, %x : f32
    scf.reduce(%y, %y : f32, f32) {
    ^bb0(%a: f32, %b: f32):
      %r = arith.addf %a, %b : f32
      scf.reduce.return %r : f32
    }, {
    ^bb0(%a: f32, %b: f32):
      %r = arith.minimumf %b, %a : f32
      scf.reduce.return %r : f32
    }
  }
  %bits = arith.bitcast %sum : f32 to i32
  vector.print %sum : f32
  vector.print %bits : i32
  vector.print %least : f32
  return
}

// What prints, and what plainly races, runs in order.
func.func @ordered() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %every = arith.constant 250000 : index
  %end = arith.constant 1000000 : index
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    %rest = arith.remui %i, %every : index
    %shows = arith.cmpi eq, %rest, %c0 : index
    scf.if %shows {
      vector.print %i : index
    }
  }
  %cell = memref.alloca() : memref<index>
  memref.store %c0, %cell[] : memref<index>
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    %old = memref.load %cell[] : memref<index>
    %new = arith.addi %old, %c1 : index
    memref.store %new, %cell[] : memref<index>
  }
  %count = memref.load %cell[] : memref<index>
  vector.print %count : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c11 = arith.constant 11 : index
  %c1300 = arith.constant 1300 : index
  %size = arith.constant 100100 : index
  %zero = arith.constant 0 : i64
  %buffer = memref.alloc(%size) : memref<?xi64>
  scf.forall (%i) in (100100) {
    memref.store %zero, %buffer[%i] : memref<?xi64>
  }
  func.call @fill(%buffer, %c7, %c11, %c1300) : (memref<?xi64>, index, index, index) -> ()
  func.call @fill(%buffer, %c7, %c0, %c1300) : (memref<?xi64>, index, index, index) -> ()
  // 100100 * 100099 / 2
  %first = func.call @sum(%buffer) : (memref<?xi64>) -> i64
  vector.print %first : i64
  func.call @nested(%buffer, %c11) : (memref<?xi64>, index) -> ()
  func.call @nested(%buffer, %c1) : (memref<?xi64>, index) -> ()
  // And 55 * 30000
  %second = func.call @sum(%buffer) : (memref<?xi64>) -> i64
  vector.print %second : i64
  func.call @harmonic(%size) : (index) -> ()
  func.call @harmonic(%c0) : (index) -> ()
  func.call @ordered() : () -> ()
  memref.dealloc %buffer : memref<?xi64>
  return
}
