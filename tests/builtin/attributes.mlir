// RUN: --allow-unregistered-dialect --mlir-print-local-scope

"t.op"() {a = 255 : i8, b = 255 : ui8, c = -128 : si8, d = 1 : i1, e = 1 : ui1, f = 0xFF : index} : () -> ()
"t.op"() {a = -1 : i16777215, b = 340282366920938463463374607431768211455 : ui128} : () -> ()

// In an array, `i64` and `f64` go without saying, unless the float is in hexadecimal.
"t.op"() {a = [1, 1 : i32, 1.5, 1.5 : f32, 0x7FF0000000000000 : f64]} : () -> ()
"t.op"() {a = 0.7 : f32, b = 0.1 : f16, c = 16777216.0 : f32, d = 1.0e39 : f32, e = -0.0 : f8E4M3FNUZ, f = 1234567.5e-12} : () -> ()

"t.op"() {a = "tab\t quote\" slash\\ \C3\A9", b = "typed" : i32, c = @outer::@"inner name"} : () -> ()
"t.op"() {a = {z, "not a word" = unit, i32 = []}} : () -> ()
"t.op"() {a = array<i1: true, false>, b = array<i8: 255>, c = array<f16: 1.0, 0x7C00>, d = array<i64>} : () -> ()
"t.op"() {a = #other.plain, b = #other.typed<1> : i32, c = #other<"quoted">} : () -> ()
"t.op"() {a = distinct[7]<>, b = distinct[3]<1>, c = distinct[7]<unit>} : () -> ()
