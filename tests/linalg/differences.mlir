// Each function must keep the meaning that MLIR 22 loses.
// RUN: --resolve-shaped-type-result-dims --canonicalize --linalg-fuse-elementwise-ops

#diagonal = affine_map<(i) -> (i, i)>
#same = affine_map<(i) -> (i)>

// The elements off the diagonal come from %to.
func.func @diagonal(%a: tensor<4x4xf32>, %to: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%a : tensor<4x4xf32>) outs(%to : tensor<4x4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

func.func private @next() -> f32

// @next is called four times.
func.func @effects(%to: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%to : tensor<4xf32>) {
  ^bb0(%old: f32):
    %x = func.call @next() : () -> f32
    linalg.yield %x : f32
  } -> tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%0 : tensor<4xf32>) outs(%to : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// The size is that of %to.
func.func @scattered(%a: tensor<?xf32>, %to: tensor<?xf32>) -> index {
  %0 = linalg.generic {indexing_maps = [#same, affine_map<(i) -> (2 * i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%to : tensor<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %size = tensor.dim %0, %c0 : tensor<?xf32>
  return %size : index
}
