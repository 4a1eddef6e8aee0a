// Two loads for the async runtime. Each returns a checksum.
//
//   mlirs run examples/tasks.mlir -e many --check-async-leaks
//   mlirs run examples/tasks.mlir -e heavy

func.func private @spread(%tasks: index, %rounds: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %results = memref.alloc(%tasks) : memref<?xi64>
  %group = async.create_group %tasks : !async.group
  scf.for %task = %c0 to %tasks step %c1 {
    %done = async.execute {
      %seed = arith.index_cast %task : index to i64
      %multiplier = arith.constant 6364136223846793005 : i64
      %shift = arith.constant 29 : i64
      %hash = scf.for %round = %c0 to %rounds step %c1 iter_args(%x = %seed) -> i64 {
        %product = arith.muli %x, %multiplier : i64
        %high = arith.shrui %product, %shift : i64
        %mixed = arith.xori %product, %high : i64
        scf.yield %mixed : i64
      }
      memref.store %hash, %results[%task] : memref<?xi64>
      async.yield
    }
    %rank = async.add_to_group %done, %group : !async.token
  }
  async.await_all %group

  %zero = arith.constant 0 : i64
  %sum = scf.for %task = %c0 to %tasks step %c1 iter_args(%so_far = %zero) -> i64 {
    %hash = memref.load %results[%task] : memref<?xi64>
    %next = arith.addi %so_far, %hash : i64
    scf.yield %next : i64
  }
  memref.dealloc %results : memref<?xi64>
  return %sum : i64
}

// A million tasks that do almost nothing.
func.func @many() -> i64 {
  %tasks = arith.constant 1000000 : index
  %rounds = arith.constant 1 : index
  %sum = call @spread(%tasks, %rounds) : (index, index) -> i64
  return %sum : i64
}

// A few tasks that only compute.
func.func @heavy() -> i64 {
  %tasks = arith.constant 64 : index
  %rounds = arith.constant 15000000 : index
  %sum = call @spread(%tasks, %rounds) : (index, index) -> i64
  return %sum : i64
}
