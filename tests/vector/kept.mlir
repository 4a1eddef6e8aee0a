// RUN: --canonicalize
// MLIR changes the meaning of each of these.
func.func @masked_copy(%new: tensor<2xf32>, %old: tensor<2xf32>, %mask: vector<2xi1>, %x: f32) -> tensor<2xf32> {
  %zero = arith.constant 0 : index
  %0 = vector.transfer_read %new[%zero], %x : tensor<2xf32>, vector<2xf32>
  %1 = vector.transfer_write %0, %old[%zero], %mask : vector<2xf32>, tensor<2xf32>
  return %1 : tensor<2xf32>
}

func.func @masked_sum(%v: vector<3x1xi32>, %acc: vector<3xi32>, %mask: vector<3x1xi1>) -> vector<3xi32> {
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<3x1xi32> to vector<3xi32> } : vector<3x1xi1> -> vector<3xi32>
  return %0 : vector<3xi32>
}

func.func @repeated_column(%v: vector<3x1xi32>) -> vector<3x3xi32> {
  %0 = vector.broadcast %v : vector<3x1xi32> to vector<3x3x1xi32>
  %1 = vector.shape_cast %0 : vector<3x3x1xi32> to vector<3x3xi32>
  return %1 : vector<3x3xi32>
}
