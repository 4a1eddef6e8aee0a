// RUN: --canonicalize --cse
// RUN: --loop-invariant-code-motion --sccp

func.func @conditions(%m: memref<f32>, %x: f32, %n: i32) {
  %true = arith.constant true
  %false = arith.constant false
  %in = acc.copyin varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data if(%true) dataOperands(%in : memref<f32>)
  acc.exit_data if(%false) dataOperands(%in : memref<f32>)
  %there = acc.use_device varPtr(%m : memref<f32>) -> memref<f32>
  acc.host_data if(%false) dataOperands(%there : memref<f32>) {
    memref.store %x, %m[] : memref<f32>
    acc.terminator
  }
  acc.kernel_environment wait({%n : i32}) {
  ^bb0:
  }
  acc.kernel_environment wait({devnum: %n : i32, %n : i32}) {
  ^bb0:
  }
  return
}

func.func @invariant(%m: memref<i32>, %n: i32, %go: i1) {
  acc.parallel {
    acc.loop control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
      %square = arith.muli %n, %n : i32
      acc.atomic.update if(%go) %m : memref<i32> {
      ^bb0(%old: i32):
        acc.yield %square : i32
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}
