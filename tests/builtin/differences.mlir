// RUN: --allow-unregistered-dialect --verify-roundtrip

// Wide floats are rounded in their own precision.
"t.op"() {a = 2.5e+400 : f80, b = 0.3 : f128} : () -> ()

// A format with no infinity saturates.
"t.op"() {a = 1.0e999 : f4E2M1FN} : () -> ()

// What can be printed can be read.
"t.op"() {a = tensor<2xf32, array<i8: 1>>, b = @""} : () -> ()

// An affine constant does not wrap.
"t.op"() {a = affine_map<(i) -> (i + 9223372036854775807 + 1)>} : () -> ()
