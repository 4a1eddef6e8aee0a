// RUN: --split-input-file --verify-diagnostics

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{must be any pointer or mappable}}
  %in = acc.copyin var(%n : i32) -> i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{must match its intent}}
  %in = acc.present varPtr(%m : memref<f32>) -> memref<f32> {dataClause = #acc<data_clause acc_copy>}
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{invalid data clause modifiers: zero}}
  %in = acc.copyin varPtr(%m : memref<f32>) -> memref<f32> {modifiers = #acc<data_clause_modifier zero, readonly>}
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{recipe expected for private}}
  %own = acc.private varPtr(%m : memref<f32>) -> memref<f32>
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{to point to a reduction declaration}}
  %own = acc.reduction varPtr(%m : memref<f32>) recipe(@f) -> memref<f32>
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{expect data entry/exit operation or acc.getdeviceptr as defining op}}
  acc.serial dataOperands(%m : memref<f32>) { acc.yield }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  %in = acc.copyin varPtr(%m : memref<f32>) -> memref<f32>
  // expected-error @below {{expected private as defining op}}
  acc.parallel private(%in : memref<f32>) { acc.yield }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{a maximum of 3 values per segment}}
  acc.kernels num_gangs({%n : i32, %n : i32, %n : i32, %n : i32}) { acc.terminator }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{at least one of auto, independent, seq must be present}}
  acc.loop control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) { acc.yield }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{gang, worker or vector cannot appear with seq}}
  acc.loop vector control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) { acc.yield } attributes {seq = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{new value expected after comma}}
  acc.loop gang({num=%n : i32, }) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) { acc.yield } attributes {seq = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{failed to find enough loop-like operations}}
  acc.loop { acc.yield } attributes {seq = [#acc.device_type<none>]}
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  acc.serial {
    // expected-error @below {{cannot be nested in a compute operation}}
    acc.init
    acc.yield
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{wait_devnum cannot appear without waitOperands}}
  acc.wait wait_devnum(%n : i32)
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{expected 'varType'}}
  %in = acc.copyin varPtr(%p : !llvm.ptr) -> !llvm.ptr
  return
}
