// Sums the squares below 1000 in four concurrent tasks, and prints 332833500.
//
//   mlirs run examples/async.mlir

func.func private @printI64(i64)
func.func private @printNewline()

// Starts a task, and returns before it ends.
func.func @sum_of_squares(%from: index, %to: index) -> !async.value<i64> {
  %done, %sum = async.execute -> !async.value<i64> {
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : index
    %total = scf.for %i = %from to %to step %one iter_args(%so_far = %zero) -> i64 {
      %n = arith.index_cast %i : index to i64
      %square = arith.muli %n, %n : i64
      %next = arith.addi %so_far, %square : i64
      scf.yield %next : i64
    }
    async.yield %total : i64
  }
  return %sum : !async.value<i64>
}

// In an async function an await suspends, and the thread takes another task.
async.func @add(%left: !async.value<i64>, %right: !async.value<i64>) -> !async.value<i64> {
  %a = async.await %left : !async.value<i64>
  %b = async.await %right : !async.value<i64>
  %sum = arith.addi %a, %b : i64
  async.return %sum : i64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c250 = arith.constant 250 : index
  %c500 = arith.constant 500 : index
  %c750 = arith.constant 750 : index
  %c1000 = arith.constant 1000 : index
  %first = call @sum_of_squares(%c0, %c250) : (index, index) -> !async.value<i64>
  %second = call @sum_of_squares(%c250, %c500) : (index, index) -> !async.value<i64>
  %third = call @sum_of_squares(%c500, %c750) : (index, index) -> !async.value<i64>
  %fourth = call @sum_of_squares(%c750, %c1000) : (index, index) -> !async.value<i64>
  %low = async.call @add(%first, %second) : (!async.value<i64>, !async.value<i64>) -> !async.value<i64>
  %high = async.call @add(%third, %fourth) : (!async.value<i64>, !async.value<i64>) -> !async.value<i64>
  %all = async.call @add(%low, %high) : (!async.value<i64>, !async.value<i64>) -> !async.value<i64>

  // Here an await blocks.
  %total = async.await %all : !async.value<i64>
  call @printI64(%total) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
