// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!vector = !fir.ref<!fir.array<?xf32>>
!allocatable = !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>
!message = !fir.box<!fir.char<1,80>>

func.func @memory(%n: index, %a: !allocatable, %message: !message, %stream: !fir.ref<i64>, %pinned: !fir.ref<!fir.logical<4>>,
                  %shape: !fir.shape<1>, %offset: i32) {
  %0 = cuf.alloc !fir.array<?xf32>, %n : index {bindc_name = "a", data_attr = #cuf.cuda<device>} -> !vector
  %1 = cuf.alloc !fir.char<1,?>(%n : index) {data_attr = #cuf.cuda<managed>} -> !fir.ref<!fir.char<1,?>>
  cuf.free %0 : !vector {data_attr = #cuf.cuda<device>}
  %2 = cuf.allocate %a : !allocatable source(%a : !allocatable) errmsg(%message : !message) stream(%stream : !fir.ref<i64>)
      {data_attr = #cuf.cuda<device>, hasStat} -> i32
  %3 = cuf.allocate %a : !allocatable pinned(%pinned : !fir.ref<!fir.logical<4>>) {data_attr = #cuf.cuda<pinned>} -> i32
  %4 = cuf.deallocate %a : !allocatable errmsg(%message : !message) {data_attr = #cuf.cuda<device>, hasStat} -> i32
  cuf.data_transfer %0 to %0, %shape : !fir.shape<1> {transfer_kind = #cuf.cuda_transfer<device_device>} : !vector, !vector
  %x = arith.constant 0.0 : f32
  cuf.data_transfer %x to %a {transfer_kind = #cuf.cuda_transfer<host_device>} : f32, !allocatable
  %5 = cuf.shared_memory[%offset : i32] !fir.array<?xf32>, %n : index align 16 {isStatic} -> !vector
  %6 = cuf.device_address @global -> !fir.ref<i32>
  cuf.sync_descriptor @global
  %7 = cuf.register_module @device_code -> !llvm.ptr
  return
}

func.func private @kernel(!fir.ref<f32>) attributes {
  cuf.cluster_dims = #cuf.cluster_dims<x = 2, y = 2, z = 1>,
  cuf.launch_bounds = #cuf.launch_bounds<maxTPB = 256, minBPM = 2, upperBoundClusterSize = 4>,
  cuf.proc_attr = #cuf.cuda_proc<global>
}

func.func @launch(%n: i32, %i: index, %stream: !fir.ref<i64>, %sum: !fir.ref<f32>) {
  cuf.kernel_launch @kernel<<<%n, %n, %n, %n, %n, %n>>>()
  cuf.kernel_launch @kernel<<<%n, %n, %n, %n, %n, %n, %n, %stream : !fir.ref<i64>>>>(%sum) : (!fir.ref<f32>)
  cuf.kernel<<<*, %n>>> (%j : index) = (%i : index) to (%i : index) step (%i : index) {
    "fir.end"() : () -> ()
  }
  cuf.kernel<<<(%n, %n), (%n, %n), stream = %stream : !fir.ref<i64>>>> reduce(%sum : !fir.ref<f32> : [#fir.reduce_attr<add>])
      (%j : index, %k : index) = (%i, %i : index, index) to (%i, %i : index, index) step (%i, %i : index, index) {
    "fir.end"() : () -> ()
  } {n = 2 : i64}
  return
}
