// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
memref.alloc() : memref<?xf32>

// -----

// expected-error @below {{symbol operand count does not equal memref symbol count: expected 2, got 0}}
memref.alloc() : memref<4xf32, strided<[?], offset: ?>>

// -----

// expected-error @below {{requires an ancestor op with AutomaticAllocationScope trait}}
memref.alloca() : memref<f32>

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{different element types specified}}
  memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @g : memref<?xf32>

// -----

// expected-error @below {{initial value shape expected to be 2 but was 3}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3xf32>}> : () -> ()

// -----

// expected-error @below {{'absent' does not reference a valid global memref}}
memref.get_global @absent : memref<f32>

// -----

memref.global @g : memref<f64>
// expected-error @below {{result type 'memref<f32>' does not match type 'memref<f64>' of the global memref @g}}
memref.get_global @g : memref<f32>

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{incorrect number of indices for load, expected 1 but got 0}}
  memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[], erase, locality<0>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{with kind 'addi' expects an integer type}}
  memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @below {{should contain only operations with no side effects}}
    %new = memref.load %m[] : memref<f32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i32) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @below {{types mismatch between yield op: 'i32' and its parent: 'f32'}}
    memref.atomic_yield %n : i32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{expected source indices to be of index type}}
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %m[], %i : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  memref.assume_alignment %m, 12 : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{are cast incompatible}}
  memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @below {{are cast incompatible}}
  memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{are cast incompatible}}
  memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  memref.subview %m[0] [1] [1] : memref<4x6xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{expected sizes to be non-negative, but got -1}}
  memref.subview %m[0] [-1] [1] : memref<4xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{(mismatch of result sizes)}}
  memref.subview %m[0] [2] [1] : memref<4xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{expected result type to be 'memref<1x1xf32, strided<[6, 1]>>' or a rank-reduced version. (mismatch of result layout)}}
  memref.subview %m[0, 0] [1, 1] [1, 1] : memref<4x6xf32> to memref<1xf32, strided<[7]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  memref.subview %m[3] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 3>>
  return
}

// -----

func.func @f(%m: memref<4xf32, affine_map<(a) -> (a mod 2)>>) {
  // expected-error @below {{is not strided}}
  memref.subview %m[0] [1] [1] : memref<4xf32, affine_map<(a) -> (a mod 2)>> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{expected result type with size = dynamic instead of 1 in dim = 0}}
  memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{expected result type with offset = 2 instead of 0}}
  memref.reinterpret_cast %m to offset: [2], sizes: [1], strides: [1] : memref<4xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<?xi8>, %i: index) {
  // expected-error @below {{unsupported map for result memref type}}
  memref.view %m[%i][] : memref<?xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %shape: memref<2xindex>) {
  // expected-error @below {{length of shape operand differs from the result's memref rank}}
  memref.reshape %m(%shape) : (memref<4xf32>, memref<2xindex>) -> memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{reassociation indices must be contiguous}}
  memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{collapsed dim size (20) must equal reassociation group size (24)}}
  memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<20xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @below {{collapsing non-contiguous dims}}
  memref.collapse_shape %m [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @below {{expected expanded type to be 'memref<2x3xf32, strided<[6, 2]>>'}}
  memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{expected a permutation map}}
  memref.transpose %m (a, b) -> (a, a) : memref<4x6xf32> to memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{is not equivalent to the canonical transposed input type 'memref<6x4xf32, affine_map<(d0, d1) -> (d0 + d1 * 6)>>'}}
  memref.transpose %m (a, b) -> (b, a) : memref<4x6xf32> to memref<6x4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{are incompatible with return type(s)}}
  // expected-error @below {{failed to infer returned types}}
  memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index
  return
}

// -----
func.func @wrong_attribute_on_a_later_line() {
  %0 = memref.alloc()
    // expected-error @+1 {{attribute 'alignment' failed to satisfy constraint}}
    {alignment = "wide"} : memref<f32>
  return
}
