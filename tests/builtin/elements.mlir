// RUN: --allow-unregistered-dialect
// RUN: --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=3

"t.op"() {a = dense<[[1, -2], [0x3, 255]]> : tensor<2x2xi8>, b = dense<[1, 255]> : vector<2xui8>} : () -> ()
"t.op"() {a = dense<[7, 7]> : tensor<2xindex>, b = dense<1> : tensor<1000000000x1000000000xi32>} : () -> ()
"t.op"() {a = dense<[[], []]> : tensor<2x0xf32>, b = dense<[1., -2.5e-1, 0x7FC00000]> : tensor<3xf32>} : () -> ()
"t.op"() {a = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i16>>, b = dense<(1.0, 2.0)> : tensor<9xcomplex<f64>>} : () -> ()
"t.op"() {a = dense<["a", "b"]> : tensor<2x!other.text>, b = dense<["a", "a"]> : tensor<2x!other.text>} : () -> ()
"t.op"() {a = dense<"0x0100ff7f"> : tensor<2xi16>, b = dense<"0x00FC01"> : tensor<8xtf32>} : () -> ()

// In hexadecimal, each `i1` is one bit. More than 100 elements are written that way.
"t.op"() {a = dense<"0x05"> : tensor<3xi1>, b = dense<"0xFF"> : tensor<30xi1>} : () -> ()
"t.op"() {a = dense<"0x0102030405060708090A0B0C1D"> : tensor<101xi1>} : () -> ()

"t.op"() {a = sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>, b = sparse<1, 5> : tensor<2x3xi8>} : () -> ()
"t.op"() {a = sparse<[], []> : tensor<2xi8>} : () -> ()
