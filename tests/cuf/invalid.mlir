// RUN: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{expect device, managed, pinned or unified cuda attribute}}
  %0 = cuf.alloc f32 {data_attr = #cuf.cuda<constant>} -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>) {
  // expected-error @below {{expect box to be a reference to a class or box type value}}
  %0 = cuf.allocate %a : !fir.ref<f32> -> i32
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.box<f32>>, %message: !fir.box<!fir.char<1>>) {
  // expected-error @below {{expect stat attribute when errmsg is provided}}
  %0 = cuf.deallocate %a : !fir.ref<!fir.box<f32>> errmsg(%message : !fir.box<!fir.char<1>>) {data_attr = #cuf.cuda<device>} -> i32
  return
}

// -----

func.func @f(%a: !fir.ref<f32>) {
  %x = fir.load %a : !fir.ref<f32>
  // expected-error @below {{expect src and dst to be references or descriptors or src to be a constant}}
  cuf.data_transfer %x to %a {transfer_kind = #cuf.cuda_transfer<host_device>} : f32, !fir.ref<f32>
  return
}

// -----

func.func @f(%n: i32, %stream: !fir.ref<i32>) {
  // expected-error @below {{stream is expected to be an i64 reference}}
  cuf.kernel_launch @k<<<%n, %n, %n, %n, %n, %n, %n, %stream : !fir.ref<i32>>>>()
  return
}

// -----

func.func @f(%module: !llvm.ptr) {
  // expected-error @below {{expect a module and a kernel name}}
  cuf.register_kernel @k(%module : !llvm.ptr)
  return
}

// -----

func.func @f(%module: !llvm.ptr) {
  // expected-error @below {{gpu module not found}}
  cuf.register_kernel @m::@k(%module : !llvm.ptr)
  return
}
