// RUN: --verify-roundtrip --canonicalize

func.func @constants(%t: tensor<2x1x4xf32>) -> (!shape.shape, !shape.size, !shape.size) {
  %shape = shape.shape_of %t : tensor<2x1x4xf32> -> !shape.shape
  %other = shape.const_shape [3, 1] : !shape.shape
  %both = shape.broadcast %shape, %other : !shape.shape, !shape.shape -> !shape.shape
  %count = shape.num_elements %both : !shape.shape -> !shape.size
  %rank = shape.rank %both : !shape.shape -> !shape.size
  return %both, %count, %rank : !shape.shape, !shape.size, !shape.size
}

func.func @proven(%s: !shape.shape, %x: f32) -> f32 {
  %scalar = shape.const_shape [] : !shape.shape
  %stretches = shape.cstr_broadcastable %s, %scalar : !shape.shape, !shape.shape
  %equal = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %all = shape.assuming_all %stretches, %equal
  %0 = shape.assuming %all -> (f32) {
    %1 = arith.negf %x : f32
    shape.assuming_yield %1 : f32
  }
  return %0 : f32
}

func.func @unknown_sizes_may_differ(%a: tensor<?xf32>, %b: tensor<?xf32>) -> !shape.witness {
  %0 = shape.shape_of %a : tensor<?xf32> -> tensor<1xindex>
  %1 = shape.shape_of %b : tensor<?xf32> -> tensor<1xindex>
  %2 = shape.cstr_broadcastable %0, %1, %0 : tensor<1xindex>, tensor<1xindex>, tensor<1xindex>
  return %2 : !shape.witness
}
