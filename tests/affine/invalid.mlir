// RUN: --split-input-file --verify-diagnostics
func.func @loaded_index(%m: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %k = affine.load %m[%i] : memref<4xindex>
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    %v = affine.load %m[%k] : memref<4xindex>
  }
  return
}

// -----
func.func @counter_as_symbol() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----
func.func @counter_as_symbol_of_apply() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %j = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----
func.func @product(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{at least one of the multiply operands has to be either a constant or symbolic}}
  %v = affine.load %m[%i * %i] : memref<4xf32>
  return
}

// -----
func.func @rank(%m: memref<4xf32>) {
  // expected-error @+1 {{affine map num results must equal memref rank}}
  %v = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----
func.func @prefix(%n: index) {
  // expected-error @+1 {{upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %i = 0 to affine_map<()[s0] -> (s0, 4)>()[%n] {
  }
  return
}

// -----
func.func @yield(%x: f32, %k: i32) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i32 {
    // expected-error @+1 {{types mismatch between yield op and its parent}}
    affine.yield %x : f32
  }
  return
}

// -----
func.func @steps() {
  // expected-error @+1 {{and the number of steps (2) must all match}}
  affine.parallel (%i) = (0) to (4) step (1, 1) {
  }
  return
}

// -----
func.func @basis(%i: index) {
  // expected-error @+1 {{no basis element may be statically non-positive}}
  %r:2 = affine.delinearize_index %i into (4, 0) : index, index
  return
}
