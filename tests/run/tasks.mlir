// RUN: run --check-async-leaks
func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// Suspends inside a loop, and starts tasks of its own.
async.func @sum_of_squares(%n: i64) -> (!async.token, !async.value<i64>) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sum = scf.for %i = %zero to %n step %one iter_args(%total = %zero) -> i64 : i64 {
    %t, %v = async.execute -> !async.value<i64> {
      %square = arith.muli %i, %i : i64
      async.yield %square : i64
    }
    %x = async.await %v : !async.value<i64>
    %next = arith.addi %total, %x : i64
    scf.yield %next : i64
  }
  async.return %sum : i64
}

// Passes values along branches, through a loop, and through a select.
func.func @count(%n: i64, %odd: i1) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %t, %first = async.execute -> !async.value<i64> {
    async.yield %zero : i64
  }
  %last = scf.for %i = %zero to %n step %one iter_args(%previous = %first) -> !async.value<i64> : i64 {
    %u, %next = async.execute (%previous as %x: !async.value<i64>) -> !async.value<i64> {
      %y = arith.addi %x, %one : i64
      async.yield %y : i64
    }
    scf.yield %next : !async.value<i64>
  }
  %either = arith.select %odd, %first, %last : !async.value<i64>
  cf.cond_br %odd, ^add(%last, %last : !async.value<i64>, !async.value<i64>), ^add(%first, %either : !async.value<i64>, !async.value<i64>)
^add(%a: !async.value<i64>, %b: !async.value<i64>):
  %x = async.await %a : !async.value<i64>
  %y = async.await %b : !async.value<i64>
  %sum = arith.addi %x, %y : i64
  return %sum : i64
}

func.func @main() {
  %ten = arith.constant 10 : i64
  %true = arith.constant true
  %false = arith.constant false
  %done, %squares = async.call @sum_of_squares(%ten) : (i64) -> (!async.token, !async.value<i64>)
  %sum = async.await %squares : !async.value<i64>
  call @show(%sum) : (i64) -> ()
  %twice = call @count(%ten, %true) : (i64, i1) -> i64
  call @show(%twice) : (i64) -> ()
  %once = call @count(%ten, %false) : (i64, i1) -> i64
  call @show(%once) : (i64) -> ()

  %t, %inner = async.execute -> !async.value<memref<i64>> {
    %m = memref.alloc() : memref<i64>
    memref.store %ten, %m[] : memref<i64>
    async.yield %m : memref<i64>
  }
  %m = async.await %inner : !async.value<memref<i64>>
  %stored = memref.load %m[] : memref<i64>
  call @show(%stored) : (i64) -> ()
  memref.dealloc %m : memref<i64>

  // An error skips the tasks that depend on it.
  %failed = async.execute {
    scf.if %true {
      cf.assert %false, "never printed"
    }
    async.yield
  }
  %skipped = async.execute [%failed] {
    func.call @show(%ten) : (i64) -> ()
    async.yield
  }
  async.runtime.await %skipped : !async.token
  %error = async.runtime.is_error %skipped : !async.token
  %flag = arith.extui %error : i1 to i64
  call @show(%flag) : (i64) -> ()
  return
}
