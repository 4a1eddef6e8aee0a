// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

module attributes {gpu.container_module} {
  gpu.module @device <#gpu.select_object<1>> [#nvvm.target] attributes {note} {
    gpu.func @kernel(%n: i32) workgroup(%tile: memref<4xf32, 3> {llvm.align = 4}) private(%own: memref<1xf32, 5>) kernel
        attributes {known_block_size = array<i32: 1, 2, 3>} {
      %x = gpu.thread_id x upper_bound 64
      %lane = gpu.lane_id
      %by_region = gpu.all_reduce %n {
      ^bb0(%a: i32, %b: i32):
        gpu.yield %a : i32
      } : (i32) -> i32
      %sum = gpu.all_reduce add %n uniform {} : (i32) -> i32
      %part = gpu.subgroup_reduce mul %n cluster(size = 2, stride = 4) : (i32) -> i32
      %once = gpu.warp_execute_on_lane_0(%lane)[32] args(%n : i32) -> (i32) {
      ^bb0(%inside: i32):
        gpu.yield %inside : i32
      } {note}
      gpu.warp_execute_on_lane_0(%lane)[32] {}
      gpu.return
    }
  }

  // The kernels are sorted as they are read.
  gpu.binary @first [#gpu.object<#nvvm.target,
                                 kernels = <[#gpu.kernel_metadata<"b", () -> ()>, #gpu.kernel_metadata<"a", () -> ()>]>, "">]
  gpu.binary @second <#gpu.select_object<1>> [#gpu.object<#nvvm.target, properties = {fast}, bin = "code">]

  func.func @host(%n: index, %bytes: i32, %long: i64, %matrix: !gpu.mma_matrix<16x8xsi8, "AOp">) {
    %start = gpu.wait async
    gpu.wait [%start]
    %done = gpu.launch async [%start] clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)
        blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
        dynamic_shared_memory_size %bytes module(@a) function(@b)
        workgroup(%tile: memref<4xf32, 3>) private(%own: memref<1xf32, 5>) {
      gpu.printf "%ld %ld %ld", %cx, %kx, %tx : index, index, index
      gpu.terminator
    } {note}
    gpu.launch_func <%long : i64> @device::@kernel clusters in (%long, %long, %long) blocks in (%long, %long, %long)
        threads in (%long, %long, %long) : i64 args(%bytes : i32)
    gpu.launch_func [%done] @first::@a blocks in (%n, %n, %n) threads in (%n, %n, %n)
    scf.forall (%i, %j) in (%n, %n) {
    } {mapping = [#gpu.block<y>, #gpu.thread<linear_dim_0>, #gpu.mask<7>]}
    return
  }
}
