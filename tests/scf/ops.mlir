// Every op of scf, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @once(%c: i1, %i: index, %n: i32) {
  scf.execute_region no_inline {
    cf.br ^last
  ^last:
    scf.yield
  } {acme.a}
  %0 = scf.execute_region -> i32 { scf.yield %n : i32 }
  scf.if %c {}
  scf.if %c {} else {} {acme.a}
  %1:2 = scf.if %c -> (i32, index) { scf.yield %n, %i : i32, index } else { scf.yield %0, %i : i32, index }
  scf.index_switch %i default {}
  %2 = scf.index_switch %i {acme.a} -> i32
  case -2 { scf.yield %n : i32 }
  case 5 { scf.yield %0 : i32 }
  default { scf.yield %1#0 : i32 }
  return
}

func.func @sequential(%c: i1, %i: index, %n: i32) {
  scf.for %k = %i to %i step %i {}
  scf.for unsigned %k = %n to %n step %n : i32 {} {acme.a}
  %0:2 = scf.for %k = %n to %n step %n iter_args(%a = %n, %b = %i) -> (i32, index) : i32 {
    scf.yield %k, %b : i32, index
  }
  scf.while : () -> () { scf.condition(%c) } do { scf.yield } attributes {acme.a}
  %1 = scf.while (%a = %n) : (i32) -> index {
    scf.condition(%c) %i : index
  } do {
  ^bb0(%b: index):
    scf.yield %n : i32
  }
  return
}

func.func @parallel(%i: index, %x: f32, %t: tensor<4xf32>) {
  scf.parallel (%a, %b) = (%i, %i) to (%i, %i) step (%i, %i) {} {acme.a}
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%left: f32, %right: f32):
      scf.reduce.return %right : f32
    }
  }
  scf.forall (%a, %b) in (4, %i) {}
  %1 = scf.forall (%a, %b) = (0, %i) to (4, %i) step (1, 2) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {} {acme.b}
  } {acme.a}
  return
}
