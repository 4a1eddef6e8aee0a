// RUN: --load-dialect=Checked.td --split-input-file --verify-diagnostics

"c.types"() : () -> (vector<2x2xf32>)
"c.types"() : () -> (tensor<3xi1>)
"c.types"() : () -> (tuple<i8, tuple<i8>>)
"c.types"() : () -> (memref<?xf16, strided<[2]>>)

// -----

// expected-error@+1 {{result #0 must be}}
"c.types"() : () -> (vector<3xf32>)

// -----

// expected-error@+1 {{result #0 must be}}
"c.types"() : () -> (tensor<?xi1>)

// -----

// expected-error@+1 {{result #0 must be}}
"c.types"() : () -> (tuple<i8, tuple<i16>>)

// -----

// expected-error@+1 {{result #0 must be}}
"c.types"() : () -> (memref<4xf16, affine_map<(d0) -> (d0 mod 2)>>)

// -----

"c.attributes"() <{size = 8 : i32, order = array<i64: -1, 3>, names = ["a"], mode = 1 : i32}> : () -> ()

// -----

// expected-error@+1 {{requires attribute 'size'}}
"c.attributes"() : () -> ()

// -----

// expected-error@+1 {{attribute 'size' failed to satisfy constraint: 32-bit signless integer attribute}}
"c.attributes"() <{size = 6 : i32}> : () -> ()

// -----

// expected-error@+1 {{attribute 'size' failed to satisfy constraint: 32-bit signless integer attribute}}
"c.attributes"() <{size = 1 : i32}> : () -> ()

// -----

// expected-error@+1 {{attribute 'size' failed to satisfy constraint: 32-bit signless integer attribute}}
"c.attributes"() <{size = 8 : i64}> : () -> ()

// -----

// expected-error@+1 {{attribute 'order' failed to satisfy constraint}}
"c.attributes"() <{size = 2 : i32, order = array<i64: 3, 3>}> : () -> ()

// -----

// expected-error@+1 {{attribute 'names' failed to satisfy constraint}}
"c.attributes"() <{size = 2 : i32, names = ["a", 1]}> : () -> ()

// -----

// expected-error@+1 {{Invalid attribute `mode` in property conversion}}
"c.attributes"() <{size = 2 : i32, mode = 2 : i32}> : () -> ()

// -----

"c.property"() <{count = 1 : i64}> : () -> ()

// -----

// expected-error@+1 {{property 'count' failed to satisfy constraint: positive}}
"c.property"() <{count = 0 : i64}> : () -> ()

// -----

"c.short"() : () -> (!c.list<i32, 3>)
"c.handle"() : () -> (!c.list<f32, 9>)

// -----

// expected-error@+1 {{must be short list, but got '!c.list<i32, 4>'}}
"c.short"() : () -> (!c.list<i32, 4>)

// -----

// expected-error@+1 {{failed to verify 'elementType': 32-bit signless integer or 32-bit float}}
"c.short"() : () -> (!c.list<i8, 1>)

// -----

// expected-error@+1 {{must be HandleInterface instance, but got 'i32'}}
"c.handle"() : () -> (i32)

// -----

// expected-error@+1 {{must be token, but got 'i32'}}
"c.token"() : () -> (i32)

// -----

// What only C++ could tell passes.
"c.attached"() : () -> (i32)
"c.unknown"() : () -> (vector<4xf32>)

// -----

// expected-error@+1 {{must be good vector, but got 'f32'}}
"c.unknown"() : () -> (f32)

// -----

// expected-error@+1 {{region #0 ('body') failed to verify constraint: region with 1 blocks}}
"c.region"() ({}) : () -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2xf32>)
"c.select"(%v#0) : (tensor<2xf32>) -> (tensor<2xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2xf32>, tensor<2xi1>)
"c.select"(%v#0, %v#1) : (tensor<2xf32>, tensor<2xi1>) -> (tensor<2xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2xf32>, tensor<3xi1>)
// expected-error@+1 {{failed to verify that the mask has the value's shape}}
"c.select"(%v#0, %v#1) : (tensor<2xf32>, tensor<3xi1>) -> (tensor<2xf32>)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2xf32>)
// expected-error@+1 {{failed to verify that all of {value, result} have same type}}
"c.select"(%v#0) : (tensor<2xf32>) -> (tensor<3xf32>)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (vector<2x4xf32>)
"c.slice"(%v#0) <{position = 3 : i64}> : (vector<2x4xf32>) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (vector<8x4xf32>)
// expected-error@+1 {{failed to verify that the position is within the source}}
"c.slice"(%v#0) <{position = 4 : i64}> : (vector<8x4xf32>) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (vector<f32>)
// expected-error@+1 {{failed to verify that the position is within the source}}
"c.slice"(%v#0) <{position = 4 : i64}> : (vector<f32>) -> ()

// -----

// A type that only C++ declares, or whose syntax is C++, keeps its text and may be any value of its class.
%token = "c.token"() : () -> !c.token<"a", 1>
"c.wrap"(%token) : (!c.token<"a", 1>) -> !c.text<token>
