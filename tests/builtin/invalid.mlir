// RUN: --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
"t.op"() {a = i16777216} : () -> ()

// -----

// expected-error @+1 {{invalid element type for complex}}
"t.op"() {a = complex<index>} : () -> ()

// -----

// expected-error @+1 {{vector types must have positive constant sizes}}
"t.op"() {a = vector<0xf32>} : () -> ()

// -----

// expected-error @+1 {{missing ']' closing scalable dimension}}
"t.op"() {a = vector<[2x2]xf32>} : () -> ()

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"t.op"() {a = tensor<2f32>} : () -> ()

// -----

// expected-error @+1 {{invalid dimension}}
"t.op"() {a = tensor<9223372036854775808xf32>} : () -> ()

// -----

// expected-error @+1 {{invalid tensor element type}}
"t.op"() {a = tensor<2xnone>} : () -> ()

// -----

// expected-error @+1 {{cannot apply encoding to unranked tensor}}
"t.op"() {a = tensor<*xf32, 1>} : () -> ()

// -----

// expected-error @+1 {{multiple memory spaces specified}}
"t.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error @+1 {{expected memory space to be last}}
"t.op"() {a = memref<2xf32, 1, strided<[1]>>} : () -> ()

// -----

// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
"t.op"() {a = memref<2xf32, affine_map<(i, j) -> (i)>>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"t.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned integer type}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
"t.op"() {a = 1.0 : i32} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
"t.op"() {a = 0x100 : f8E5M2} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'a' in dictionary attribute}}
"t.op"() {a = {a, "a"}} : () -> ()

// -----

// expected-error @+1 {{expected nested symbol reference identifier}}
"t.op"() {a = @a::b} : () -> ()

// -----

// expected-error @+1 {{undefined symbol alias id 'missing'}}
"t.op"() {a = #missing} : () -> ()

// -----

// expected-error @+1 {{unbalanced '(' character in pretty dialect name}}
"t.op"() {a = #other.a<(]>} : () -> ()

// -----

// expected-error @+1 {{dialect 'builtin' provides no type parsing hook}}
"t.op"() {a = !builtin.thing} : () -> ()

// -----

// expected-error @+1 {{referenced attribute does not match previous definition}}
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
"t.op"() {a = array<i3: 1>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for type}}
"t.op"() {a = dense<[1, 300, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{expected unsigned integer elements, but parsed negative value}}
"t.op"() {a = dense<[1, -1, 2]> : tensor<3xui8>} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([2]) does not match type ([3])}}
"t.op"() {a = dense<[1.5, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{ranks are not consistent between elements}}
"t.op"() {a = dense<[[1], 2]> : i8} : () -> ()

// -----

// expected-error @+1 {{elements literal type must have static shape}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @+1 {{expected 2 elements}}
"t.op"() {a = dense<1> : tensor<2xcomplex<i8>>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape}}
"t.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{non-affine expression}}
"t.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()

// -----

// expected-error @+1 {{use of undeclared identifier}}
"t.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @+1 {{at end of affine constraint}}
"t.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
"t.op"() {a = loc(callsite("a" "b"))} : () -> ()

// -----

// expected-error @+1 {{is not complex}}
"t.op"() {a = dense<(1, 2)> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{overflows 64 bits}}
"t.op"() {a = dense<> : tensor<4294967296x4294967296xi8>} : () -> ()

// -----

// expected-error @+1 {{has no sign}}
"t.op"() {a = -1.0 : f8E8M0FNU} : () -> ()

// -----

// expected-error @+1 {{reserved for dialect-defined names}}
!a.b = i1

// -----

// expected-error @+1 {{operation location alias was never defined}}
"t.op"() : () -> () loc(#never)

// -----

// expected-error @+1 {{but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-}

// -----

// expected-error @+1 {{redefinition of resource 'a'}}
{-# dialect_resources: {builtin: {a: "0x01000000", a: "0x01000000"}} #-}

// -----

// An integer type is not a name that an op could have.
// expected-error @+1 {{expected operation name in quotes}}
"t.op"() : () -> () i32

// -----

// These are accepted: a zero may have a sign, and a name with no dot belongs to no dialect.
"builtin"() {a = -0.0 : f8E8M0FNU} : () -> ()
