// RUN: --split-input-file --verify-diagnostics
func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{dimension mismatch (3 vs. [3])}}
  %0 = vector.broadcast %v : vector<3xf32> to vector<2x[3]xf32>
  return
}

// -----
func.func @f(%v: vector<2x3xf32>) {
  // expected-error @+1 {{expected position attribute #2 to be a non-negative integer smaller than}}
  %0 = vector.extract %v[1, 3] : f32 from vector<2x3xf32>
  return
}

// -----
func.func @f(%v: vector<6xf32>) {
  // expected-error @+1 {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 7)}}
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [3], strides = [1]} : vector<6xf32> to vector<3xf32>
  return
}

// -----
func.func @f(%data: memref<?xf32>, %at: index, %x: f32) {
  // expected-error @+1 {{expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %data[%at], %x : memref<?xf32>, vector<2x2xf32>
  return
}

// -----
func.func @f(%v: vector<2x3xi8>, %acc: vector<2xi8>, %mask: vector<2xi1>) {
  // expected-error @+1 {{expects a 'vector<2x3xi1>' mask for the maskable operation}}
  %0 = vector.mask %mask { vector.multi_reduction <or>, %v, %acc [1] : vector<2x3xi8> to vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return
}

// -----
func.func @f(%v: vector<2xi8>) {
  // expected-error @+1 {{unsupported reduction type ''i8'' for kind 'minnumf'}}
  %0 = vector.reduction <minnumf>, %v : vector<2xi8> into i8
  return
}
