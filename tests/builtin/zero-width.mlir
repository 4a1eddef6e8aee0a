// RUN: --emit-bytecode | --mlir-print-local-scope
module attributes {
  t.a = dense<0> : tensor<3xi0>,
  t.b = dense<> : tensor<0xi0>,
  t.c = dense<(0, 0)> : tensor<2xcomplex<i0>>,
  t.d = array<i0: 0, 0>
} {}
