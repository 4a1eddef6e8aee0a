// mlir-opt cannot read back cases this large.
// RUN: --verify-roundtrip

func.func @f(%n: i64, %wide: i128) {
  cf.switch %n : i64, [default: ^next, -1: ^next]
^next:
  cf.switch %wide : i128, [default: ^end, -1: ^end, 18446744073709551616: ^end]
^end:
  return
}
