// RUN: run
// RUN: run -O0
// RUN: run --instruction-set=avx2
// RUN: run --instruction-set=sse2

// Vectors and masks outlive calls, suspensions and branches, and reach the threads of a loop.

func.func @double(%x: vector<100xi32>) -> vector<100xi32> {
  %y = arith.addi %x, %x : vector<100xi32>
  return %y : vector<100xi32>
}

async.func @later(%x: vector<100xi32>, %count: index) -> !async.value<i32> {
  %mask = vector.create_mask %count : vector<100xi1>
  %square = arith.muli %x, %x : vector<100xi32>
  %token = async.execute {
    async.yield
  }
  async.await %token : !async.token
  %chosen = arith.select %mask, %square, %x : vector<100xi1>, vector<100xi32>
  %sum = vector.reduction <add>, %chosen : vector<100xi32> into i32
  return %sum : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %positions = vector.step : vector<100xindex>
  %x = arith.index_cast %positions : vector<100xindex> to vector<100xi32>
  %eightfold = scf.for %i = %c0 to %c3 step %c1 iter_args(%y = %x) -> vector<100xi32> {
    %next = func.call @double(%y) : (vector<100xi32>) -> vector<100xi32>
    scf.yield %next : vector<100xi32>
  }
  // 8 * 4950, less 8 + 16, and then 64 + 256
  %pending = async.call @later(%eightfold, %c3) : (vector<100xi32>, index) -> !async.value<i32>
  %sum = async.await %pending : !async.value<i32>
  vector.print %sum : i32

  %rows = memref.alloc() : memref<5000x99xi32>
  scf.forall (%i) in (5000) {
    vector.transfer_write %eightfold, %rows[%i, %c0] : vector<100xi32>, memref<5000x99xi32>
  }
  %padding = arith.constant -1 : i32
  %row = arith.constant 4998 : index
  %column = arith.constant 96 : index
  %corner = vector.transfer_read %rows[%row, %column], %padding : memref<5000x99xi32>, vector<3x5xi32>
  %turned = vector.transpose %corner, [1, 0] : vector<3x5xi32> to vector<5x3xi32>
  vector.print %turned : vector<5x3xi32>
  memref.dealloc %rows : memref<5000x99xi32>

  %floats = arith.sitofp %x : vector<100xi32> to vector<100xf32>
  %half = arith.constant 0.5 : f32
  %total = vector.reduction <add>, %floats, %half fastmath<reassoc> : vector<100xf32> into f32
  vector.print %total : f32
  return
}
