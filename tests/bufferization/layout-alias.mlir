// The attributes of a function's arguments give rise to no alias.
// RUN: --verify-roundtrip
func.func @f(%t: tensor<4xf32> {bufferization.buffer_layout = affine_map<(d0) -> (d0 * 2)>}) {
  return
}
