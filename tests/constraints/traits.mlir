// RUN: --load-dialect=Checked.td --split-input-file --verify-diagnostics

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<?xf32>)
"c.same_type"(%v#0) : (tensor<?xf32>) -> (tensor<4xf32>)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{requires the same type for all operands and results}}
"c.same_type"(%v#0) : (i32) -> (i64)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<4xf32>)
// expected-error@+1 {{requires the same encoding for all operands and results}}
"c.same_type"(%v#0) : (tensor<4xf32>) -> (tensor<4xf32, "a">)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (i32)
// expected-error@+1 {{expected 1 or more results}}
"c.same_type"(%v#0) : (i32) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<?xf32>)
// expected-error@+2 {{inferred type(s) 'tensor<?xf32>' are incompatible with return type(s) of operation 'tensor<4xf32>'}}
// expected-error@+1 {{failed to infer returned types}}
"c.negate"(%v#0) : (tensor<?xf32>) -> (tensor<4xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<?x2xf32>, tensor<*xi8>)
"c.same_shape"(%v#0, %v#1) : (tensor<?x2xf32>, tensor<*xi8>) -> (tensor<4x?xi1>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<3xf32>, tensor<?xf32>)
// expected-error@+1 {{requires the same shape for all operands and results}}
"c.same_shape"(%v#0, %v#1) : (tensor<3xf32>, tensor<?xf32>) -> (tensor<4xf32>)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (vector<[4]xf32>)
// expected-error@+1 {{requires the same shape for all operands and results}}
"c.same_shape"(%v#0) : (vector<[4]xf32>) -> (vector<4xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<3xf32>, f32)
// expected-error@+1 {{requires the same element type for all operands and results}}
"c.same_element"(%v#0, %v#1) : (tensor<3xf32>, f32) -> (vector<4xf16>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<3xf32>, tensor<3x3xf32>)
// expected-error@+1 {{operands don't have matching ranks}}
"c.same_rank"(%v#0, %v#1) : (tensor<3xf32>, tensor<3x3xf32>) -> ()

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<3xf32>)
// expected-error@+1 {{result type has different rank than operands}}
"c.same_rank"(%v#0) : (tensor<3xf32>) -> (tensor<f32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (i1, vector<4xf32>)
"c.elementwise"(%v#0, %v#1) : (i1, vector<4xf32>) -> (vector<4xf32>)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (f32)
// expected-error@+1 {{if a result is non-scalar, then at least one operand must be non-scalar}}
"c.elementwise"(%v#0) : (f32) -> (vector<4xf32>)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (vector<4xf32>)
// expected-error@+1 {{if an operand is non-scalar, then all results must be non-scalar}}
"c.elementwise"(%v#0) : (vector<4xf32>) -> (vector<4xf32>, f32)

// -----

%v:1 = "builtin.unrealized_conversion_cast"() : () -> (tensor<4xf32>)
// expected-error@+1 {{all non-scalar operands/results must have the same shape and base type}}
"c.elementwise"(%v#0) : (tensor<4xf32>) -> (vector<4xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2x1xf32>, tensor<?xf32>)
"c.broadcast"(%v#0, %v#1) : (tensor<2x1xf32>, tensor<?xf32>) -> (tensor<2x5xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2xf32>, tensor<3xf32>)
// expected-error@+1 {{operands don't have broadcast-compatible shapes}}
"c.broadcast"(%v#0, %v#1) : (tensor<2xf32>, tensor<3xf32>) -> (tensor<*xf32>)

// -----

%v:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<2x1xf32>, tensor<3xf32>)
// expected-error@+1 {{result type '?x4' not broadcast compatible with broadcasted operands's shapes '2x3'}}
"c.broadcast"(%v#0, %v#1) : (tensor<2x1xf32>, tensor<3xf32>) -> (tensor<?x4xf32>)

// -----

"c.loop"() ({ "c.yield"() : () -> () }) : () -> ()

// -----

// expected-note@+2 {{the absence of terminator implies 'c.yield'}}
// expected-error@+1 {{expects regions to end with 'c.yield', found 'c.stop'}}
"c.loop"() ({ "c.stop"() : () -> () }) : () -> ()

// -----

// expected-error@+1 {{expects region #0 to have 0 or 1 blocks}}
"c.loop"() ({ "c.yield"() : () -> () ^next: "c.yield"() : () -> () }) : () -> ()

// -----

// expected-error@+1 {{expects a non-empty block}}
"c.loop"() ({ ^entry: }) : () -> ()

// -----

// expected-error@+1 {{must be the last operation in the parent block}}
"c.loop"() ({ "c.stop"() : () -> () "c.yield"() : () -> () }) : () -> ()

// -----

// expected-error@+1 {{expects parent op 'c.loop'}}
"c.yield"() : () -> ()

// -----

// expected-error@+1 {{region should have no arguments}}
"c.region"() ({ ^entry(%argument: i32): }) : () -> ()
