// RUN: --split-input-file --verify-diagnostics
// The parser repeats a region whose text it has met. It must still find what is wrong with the names in it.

func.func @captures(%t: tensor<4xf32>, %s: f32) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xf32>) {
  ^bb0(%out: f32):
    %x = arith.addf %out, %s : f32
    linalg.yield %x : f32
  } -> tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%0 : tensor<4xf32>) {
  ^bb0(%out: f32):
    %x = arith.addf %out, %s : f32
    linalg.yield %x : f32
  } -> tensor<4xf32>
  // expected-note @below {{previously defined here}}
  %x = arith.negf %s : f32
  %2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%1 : tensor<4xf32>) {
  ^bb0(%out: f32):
    %x = arith.addf %out, %s : f32
    linalg.yield %x : f32
  } -> tensor<4xf32>
  // expected-error @-3 {{redefinition of SSA value '%x'}}
  %3 = arith.negf %s : f32
  return
}

// -----

func.func @one_type(%t: tensor<4xf32>, %s: f32) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%0 : tensor<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %2 = arith.negf %s : f32
  return
}

// expected-note @below {{prior use here}}
func.func @another_type(%t: tensor<4xf32>, %s: f64) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-error @-2 {{use of value '%s' expects different type than prior uses: 'f32' vs 'f64'}}
  %1 = arith.negf %s : f64
  return
}
