// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!vector = !fir.box<!fir.array<?xf32>>
!mask = !hlfir.expr<?x!fir.logical<4>>
!allocatable = !fir.ref<!fir.box<!fir.heap<!fir.char<1,?>>>>

func.func @assign(%x: f32, %a: !vector, %s: !fir.boxchar<1>, %t: !allocatable, %shape: !fir.shape<1>, %e: !mask) {
  hlfir.assign %x to %a temporary_lhs : f32, !vector
  hlfir.assign %s to %t realloc keep_lhs_len : !fir.boxchar<1>, !allocatable
  hlfir.region_assign {
    hlfir.yield %x : f32
  } to {
    hlfir.elemental_addr %shape unordered : !fir.shape<1> {
    ^bb0(%i: index):
      %0 = hlfir.designate %a (%i) : (!vector, index) -> !fir.ref<f32>
      hlfir.yield %0 : !fir.ref<f32>
    } cleanup {
      hlfir.destroy %e : !mask
    }
  } user_defined_assign (%from: f32) to (%into: !fir.ref<f32>) {
    fir.store %from to %into : !fir.ref<f32>
  }
  return
}

func.func @forall(%n: i32, %go: i1, %mask: !mask, %x: f32, %a: !vector) {
  hlfir.forall lb {
    hlfir.yield %n : i32
  } ub {
    hlfir.yield %n : i32
  } step {
    hlfir.yield %n : i32
  } (%i: i32) {
    %0 = hlfir.forall_index "i" %i : (i32) -> !fir.ref<i32>
    hlfir.forall_mask {
      hlfir.yield %go : i1
    } do {
      hlfir.where {
        hlfir.yield %mask : !mask cleanup {
          hlfir.destroy %mask : !mask
        }
      } do {
        hlfir.region_assign {
          %1 = hlfir.exactly_once : f32 {
            hlfir.yield %x : f32
          }
          hlfir.yield %1 : f32
        } to {
          hlfir.yield %a : !vector
        }
        hlfir.elsewhere mask {
          hlfir.yield %mask : !mask
        } do {
          hlfir.elsewhere do {
          }
        }
      }
    }
  }
  return
}
