// RUN: --verify-roundtrip

acc.routine @levels func(@f) bind("by_name" [#acc.device_type<host>], @by_symbol) worker([#acc.device_type<host>])
    gang([#acc.device_type<radeon>], dim: 2 [#acc.device_type<nvidia>]) nohost
acc.routine @plain func(@f) seq

func.func @f(%m: memref<8xf32>, %p: !llvm.ptr, %n: i32, %go: i1) {
  %bounds = acc.bounds extent(%n : i32) startIdx(%n : i32) {strideInBytes = true}
  %in = acc.copyin varPtr(%m : memref<8xf32>) async bounds(%bounds) -> memref<8xf32>
      {dataClause = #acc<data_clause acc_copy>, modifiers = #acc<data_clause_modifier alwaysin, alwaysout>}
  %room = acc.create varPtr(%p : !llvm.ptr) varType(f64) async(%n : i32 [#acc.device_type<nvidia>]) -> !llvm.ptr
  acc.parallel combined(loop) if(%go) num_gangs({%n : i32, %n : i32}, {%n : i32} [#acc.device_type<host>])
      wait([#acc.device_type<nvidia>], {devnum: %n : i32, %n : i32} [#acc.device_type<host>])
      vector_length(%n : i32) dataOperands(%in, %room : memref<8xf32>, !llvm.ptr) {
    acc.loop combined(parallel) tile({%n : i32}) vector(%n : i32) worker
        gang([#acc.device_type<nvidia>], {num=%n : i32, static=%n : i32})
        control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.exit_data async(%n : i32) wait(%n, %n : i32, i32) wait_devnum(%n : i32) dataOperands(%room : !llvm.ptr)
  acc.copyout accPtr(%in : memref<8xf32>) bounds(%bounds) async to varPtr(%m : memref<8xf32>)
  acc.delete accPtr(%room : !llvm.ptr)
  acc.wait async
  return
}
