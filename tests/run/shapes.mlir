// RUN: run --input=dense<0.0>:tensor<2x1x4xf32> --input=dense<0.0>:tensor<3x1xf32>
// RUN: ! run --input=dense<0.0>:tensor<2x5x4xf32> --input=dense<0.0>:tensor<3x1xf32>

func.func private @sum(%shape: !shape.shape) -> !shape.size {
  %zero = shape.const_size 0
  %sum = shape.reduce(%shape, %zero) : !shape.shape -> !shape.size {
  ^bb0(%at: index, %size: !shape.size, %so_far: !shape.size):
    %next = shape.add %so_far, %size : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  return %sum : !shape.size
}

func.func @main(%a: tensor<*xf32>, %b: tensor<?x1xf32>) -> (tensor<?xindex>, index, index, i1) {
  %first = shape.shape_of %a : tensor<*xf32> -> !shape.shape
  %second = shape.shape_of %b : tensor<?x1xf32> -> tensor<2xindex>
  %witness = shape.cstr_broadcastable %first, %second : !shape.shape, tensor<2xindex>
  %both = shape.assuming %witness -> (!shape.shape) {
    %0 = shape.broadcast %first, %second : !shape.shape, tensor<2xindex> -> !shape.shape
    shape.assuming_yield %0 : !shape.shape
  }
  %last = arith.constant -1 : index
  %head, %tail = "shape.split_at"(%both, %last) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %turned = shape.concat %tail, %head : !shape.shape, !shape.shape -> !shape.shape
  %sizes = shape.to_extent_tensor %turned : !shape.shape -> tensor<?xindex>
  %count = shape.num_elements %sizes : tensor<?xindex> -> index
  %sum = call @sum(%both) : (!shape.shape) -> !shape.size
  %total = shape.size_to_index %sum : !shape.size
  %same = shape.shape_eq %both, %turned : !shape.shape, !shape.shape
  return %sizes, %count, %total, %same : tensor<?xindex>, index, index, i1
}
