// RUN: --convert-scf-to-cf
// RUN: --convert-to-llvm
func.func @nested(%n: index, %step: index, %c: i1) -> index {
  %r = scf.for unsigned %i = %step to %n step %step iter_args(%sum = %n) -> index {
    %x = scf.index_switch %i -> index
    case 5000000000 {
      scf.yield %sum : index
    }
    default {
      scf.if %c {
        cf.assert %c, "unreachable"
      }
      scf.yield %i : index
    }
    scf.yield %x : index
  }
  %w = scf.while (%k = %r) : (index) -> index {
    scf.condition(%c) %k : index
  } do {
  ^bb0(%k: index):
    %next = scf.execute_region -> index {
      cf.cond_br %c, ^early, ^late
    ^early:
      scf.yield %k : index
    ^late:
      scf.yield %n : index
    }
    scf.yield %next : index
  }
  return %w : index
}
