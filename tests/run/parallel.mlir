// RUN: run
// RUN: --async-parallel-for | run --check-async-leaks
// RUN: -p builtin.module(async-parallel-for{num-workers=-1}) | run --check-async-leaks
// RUN: --async-parallel-for=min-task-size=7 | run --check-async-leaks
func.func private @printI64(i64)
func.func private @printNewline()

// Adds a number that depends on the position to each visited element, and prints the sum of all.
func.func @visit(%rows: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c100 = arith.constant 100 : index
  %m = memref.alloc() : memref<100x100xindex>
  scf.parallel (%i, %j) = (%c0, %c0) to (%c100, %c100) step (%c1, %c1) {
    memref.store %c0, %m[%i, %j] : memref<100x100xindex>
  }
  scf.parallel (%i, %j) = (%c3, %c1) to (%rows, %c100) step (%c1, %c3) {
    %old = memref.load %m[%i, %j] : memref<100x100xindex>
    %product = arith.muli %i, %j : index
    %new = arith.addi %old, %product : index
    memref.store %new, %m[%i, %j] : memref<100x100xindex>
  }
  %sum, %largest = scf.parallel (%i, %j) = (%c0, %c0) to (%c100, %c100) step (%c1, %c1) init (%c0, %c0) -> (index, index) {
    %x = memref.load %m[%i, %j] : memref<100x100xindex>
    scf.reduce(%x, %x : index, index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: index, %b: index):
      %more = arith.cmpi ugt, %a, %b : index
      %c = scf.if %more -> index {
        scf.yield %a : index
      } else {
        scf.yield %b : index
      }
      scf.reduce.return %c : index
    }
  }
  %both = arith.addi %sum, %largest : index
  %wide = arith.index_cast %both : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  memref.dealloc %m : memref<100x100xindex>
  return
}

func.func @main() {
  %none = arith.constant 1 : index
  %one = arith.constant 4 : index
  %many = arith.constant 98 : index
  call @visit(%none) : (index) -> ()
  call @visit(%one) : (index) -> ()
  call @visit(%many) : (index) -> ()
  return
}
