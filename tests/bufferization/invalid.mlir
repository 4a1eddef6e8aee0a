// RUN: --split-input-file --verify-diagnostics=only-expected --one-shot-bufferize=bufferize-function-boundaries
func.func @sizes() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %t = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @shapes(%t: tensor<2xf32>) {
  // expected-error @+1 {{shapes do not match}}
  %m = bufferization.to_buffer %t : tensor<2xf32> to memref<3xf32>
  return
}

// -----

// expected-error @+1 {{invalid value for 'bufferization.access'}}
func.func private @access(tensor<2xf32> {bufferization.access = "peek"})

// -----

func.func @unrestricted(%m: memref<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{without `restrict` are not supported}}
  %t = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

func.func @still_read(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  // expected-error @+1 {{cannot avoid RaW conflict}}
  %r = bufferization.materialize_in_destination %a in %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r, %b : tensor<2xf32>, tensor<2xf32>
}

// -----

func.func @swap(%a: tensor<2xf32>, %b: tensor<2xf32>, %n: index) -> tensor<2xf32> {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %b) -> (tensor<2xf32>, tensor<2xf32>) {
    // expected-error @+1 {{Yield operand #0 is not equivalent}}
    scf.yield %y, %x : tensor<2xf32>, tensor<2xf32>
  }
  return %r#0 : tensor<2xf32>
}
