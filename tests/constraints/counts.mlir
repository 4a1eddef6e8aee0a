// RUN: --load-dialect=Checked.td --split-input-file --verify-diagnostics

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (i32, f32)
"c.pair"(%v#0, %v#1) : (i32, f32) -> (i1)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{'c.pair' op expected 2 operands, but found 1}}
"c.pair"(%v#0) : (i32) -> (i1)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{requires one result}}
"c.pair"(%v#0) : (i32) -> ()

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (i32, i32)
// expected-error@+1 {{requires zero regions}}
"c.pair"(%v#0, %v#1) ({}) : (i32, i32) -> (i1)

// -----

%v:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, index, index)
"c.segments"(%v#0, %v#1, %v#2) <{operandSegmentSizes = array<i32: 1, 0, 2>}> : (i32, index, index) -> ()

// -----

// expected-error@+1 {{expected 1 or more operands, but found 0}}
"c.segments"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{operand count (1) does not match with the total size (3) specified in attribute 'operandSegmentSizes'}}
"c.segments"(%v#0) <{operandSegmentSizes = array<i32: 1, 0, 2>}> : (i32) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{'operandSegmentSizes' attribute cannot have negative elements}}
"c.segments"(%v#0) <{operandSegmentSizes = array<i32: 2, 0, -1>}> : (i32) -> ()

// -----

%v:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, f32, f32)
// expected-error@+1 {{operand group starting at #1 requires 0 or 1 element, but found 2}}
"c.segments"(%v#0, %v#1, %v#2) <{operandSegmentSizes = array<i32: 1, 2, 0>}> : (i32, f32, f32) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (index)
// expected-error@+1 {{operand group starting at #0 requires 1 element, but found 0}}
"c.segments"(%v#0) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (index) -> ()

// -----

%v:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, index, f32)
// expected-error@+1 {{operand #2 must be variadic of index, but got 'f32'}}
"c.segments"(%v#0, %v#1, %v#2) <{operandSegmentSizes = array<i32: 1, 0, 2>}> : (i32, index, f32) -> ()

// -----

%v:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, i32, i32)
// expected-error@+1 {{requires variadic operand groups of the same size}}
"c.halves"(%v#0, %v#1, %v#2) : (i32, i32, i32) -> ()

// -----

%v:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, i32, i32)
"c.lists"(%v#0, %v#1, %v#2) <{sizes = array<i32: 1, 0, 2>}> : (i32, i32, i32) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{lists count (1) does not match with the total size (2) specified in attribute 'sizes'}}
"c.lists"(%v#0) <{sizes = array<i32: 2>}> : (i32) -> ()
