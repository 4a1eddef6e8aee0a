// RUN: --allow-unregistered-dialect --mlir-print-local-scope

"t.op"() {a = i0, b = si7, c = ui16777215, d = i032, e = index, f = none} : () -> ()
"t.op"() {a = [f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ]} : () -> ()
"t.op"() {a = [f8E3M4, f8E8M0FNU, bf16, f16, tf32, f32, f64, f80, f128]} : () -> ()
"t.op"() {a = complex<i9>, b = tuple<>, c = tuple<tuple<i1>, f32>} : () -> ()
"t.op"() {a = () -> (), b = (i1) -> (i2), c = (i1, i2) -> (() -> i3)} : () -> ()
"t.op"() {a = vector<f32>, b = vector<2 x [4] x index>} : () -> ()

// A zero size before an `x` is not a hexadecimal number.
"t.op"() {a = tensor<0xf32>, b = tensor<0x1x ? xbf16>, c = tensor<*xi1>, d = tensor<f32, 1>} : () -> ()

// The identity layout and memory space 0 are the defaults.
"t.op"() {a = memref<2xf32, affine_map<(i) -> (i)>, 0 : i32>, b = memref<*xf32, 3>, c = memref<f32, "shared">} : () -> ()
"t.op"() {a = memref<?x4xi8, strided<[?, -1], offset: ?>, 1 : i8>, b = memref<4xi8, strided<[1], offset: 0>>} : () -> ()
"t.op"() {a = !other.plain, b = !other<with.dot<(x) -> "y>">>, c = !other<"quoted">, d = !other<two words>} : () -> ()
