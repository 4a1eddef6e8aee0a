// RUN: --split-input-file --verify-diagnostics

func.func @f(%a: !fir.ref<!fir.array<4xf32>>, %s: !fir.shapeshift<1>) {
  // expected-error @below {{first result type is inconsistent with variable properties: expected '!fir.box<!fir.array<4xf32>>'}}
  %0:2 = hlfir.declare %a(%s) {uniq_name = "a"} : (!fir.ref<!fir.array<4xf32>>, !fir.shapeshift<1>) -> (!fir.ref<!fir.array<4xf32>>, !fir.ref<!fir.array<4xf32>>)
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<?xf32>>, %x: f32) {
  // expected-error @below {{operand #1 must be any HLFIR variable type}}
  hlfir.assign %x to %a : f32, !fir.ref<!fir.array<?xf32>>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>, %x: f32) {
  // expected-error @below {{lhs must be an allocatable when `realloc` is set}}
  hlfir.assign %x to %a realloc : f32, !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?x?xf32>>, %i: index) {
  // expected-error @below {{indices number must match memref rank}}
  %0 = hlfir.designate %a (%i) : (!fir.box<!fir.array<?x?xf32>>, index) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.type<t{x:f32}>>) {
  // expected-error @below {{component "y" is not a component of memref element type}}
  %0 = hlfir.designate %a{"y"} : (!fir.ref<!fir.type<t>>) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%s: !fir.boxchar<1>, %i: index) {
  // expected-error @below {{must be provided one length parameter when the result is a character}}
  %0 = hlfir.designate %s substr %i, %i : (!fir.boxchar<1>, index, index) -> !fir.boxchar<1>
  return
}

// -----

func.func @f(%s: !fir.boxchar<1>, %w: !fir.boxchar<4>, %n: index) {
  // expected-error @below {{strings must have the same KIND as the result type}}
  %0 = hlfir.concat %s, %w len %n : (!fir.boxchar<1>, !fir.boxchar<4>, index) -> !hlfir.expr<!fir.char<1,?>>
  return
}

// -----

func.func @f(%s: !fir.boxchar<1>) {
  // expected-error @below {{expected signed predicate}}
  %0 = hlfir.cmpchar ult %s %s : (!fir.boxchar<1>, !fir.boxchar<1>) -> i1
  return
}

// -----

func.func @f(%a: !hlfir.expr<?x?xf32>, %dim: i32) {
  // expected-error @below {{result rank must be one less than ARRAY}}
  %0 = hlfir.sum %a dim %dim : (!hlfir.expr<?x?xf32>, i32) -> !hlfir.expr<?x?xf32>
  return
}

// -----

func.func @f(%v: !hlfir.expr<?xf32>) {
  // expected-error @below {{at least one array must have rank 2}}
  %0 = hlfir.matmul %v %v : (!hlfir.expr<?xf32>, !hlfir.expr<?xf32>) -> !hlfir.expr<?xf32>
  return
}

// -----

func.func @f(%v: !hlfir.expr<?xf32>, %shape: !hlfir.expr<3xi32>) {
  // expected-error @below {{SHAPE's extent must match the result rank}}
  %0 = hlfir.reshape %v %shape : (!hlfir.expr<?xf32>, !hlfir.expr<3xi32>) -> !hlfir.expr<?x?xf32>
  return
}

// -----

func.func @f(%shape: !fir.shape<1>) {
  // expected-error @below {{dimension index out of bounds}}
  %0 = hlfir.get_extent %shape {dim = 1 : index} : (!fir.shape<1>) -> index
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{region #0 ('lb_region') failed to verify constraint: single block region that yields an integer scalar value}}
  hlfir.forall lb {
    hlfir.yield %x : f32
  } ub {
    hlfir.yield %x : f32
  } (%i: i32) {
  }
  return
}

// -----

func.func @f(%go: i1) {
  // expected-error @below {{mask region must yield a logical array}}
  hlfir.where {
    hlfir.yield %go : i1
  } do {
  }
  return
}

// -----

func.func @f(%mask: !hlfir.expr<?x!fir.logical<4>>) {
  // expected-error @below {{body region must only contain OrderedAssignmentTreeOpInterface operations or fir.end}}
  hlfir.where {
    hlfir.yield %mask : !hlfir.expr<?x!fir.logical<4>>
  } do {
    %0 = fir.undefined i32
  }
  return
}
