// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic
func.func @transfers(%data: memref<?x?xf32>, %rows: tensor<?xvector<4xf32>>, %at: index, %x: f32, %row: vector<4xf32>, %mask: vector<2x3xi1>) {
  %0 = vector.transfer_read %data[%at, %at], %x, %mask {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<?x?xf32>, vector<3x5x2xf32>
  %1 = vector.transfer_read %rows[%at], %row {in_bounds = [false]} : tensor<?xvector<4xf32>>, vector<2x4xf32>
  %2 = vector.transfer_write %1, %rows[%at] {in_bounds = [true]} : vector<2x4xf32>, tensor<?xvector<4xf32>>
  %3 = vector.mask %mask { vector.transfer_read %data[%at, %at], %x : memref<?x?xf32>, vector<2x3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  vector.mask %mask { vector.transfer_write %3, %data[%at, %at] : vector<2x3xf32>, memref<?x?xf32> } : vector<2x3xi1>
  %4 = vector.mask %mask, %3 { vector.yield %3 : vector<2x3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  return
}

func.func @products(%a: vector<2xf32>, %b: vector<[3]xf32>, %x: f32) {
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<[3]xf32>
  %1 = vector.outerproduct %a, %x, %a {kind = #vector.kind<maxnumf>} : vector<2xf32>, f32
  %2 = vector.contract {
    iterator_types = ["reduction"], indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
  } %a, %a, %x : vector<2xf32>, vector<2xf32> into f32
  vector.print %2 : f32 punctuation <comma>
  return
}
