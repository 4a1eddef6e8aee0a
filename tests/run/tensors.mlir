// RUN: run -e product --input=dense<[[1,2],[3,4]]>:tensor<2x2xi32> --input=dense<[5,6]>:tensor<2xi32>
// RUN: ! run -e product --input=dense<[[1,2],[3,4]]>:tensor<2x2xi32> --input=dense<[5,6,7]>:tensor<3xi32>
// RUN: run -e same --input=dense<[1.5,2.5]>:tensor<2xf16>
// RUN: run -e square --input=2:index
// RUN: ! run -e square --input=4294967296:index
// RUN: run -e mixed
func.func @product(%matrix: tensor<?x?xi32>, %vector: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %rows = tensor.dim %matrix, %c0 : tensor<?x?xi32>
  %zeros = tensor.splat %zero[%rows] : tensor<?xi32>
  %twice = arith.addi %vector, %vector : tensor<?xi32>
  %product = linalg.matvec ins(%matrix, %twice : tensor<?x?xi32>, tensor<?xi32>) outs(%zeros : tensor<?xi32>) -> tensor<?xi32>
  return %product : tensor<?xi32>
}

func.func @same(%x: tensor<2xf16>) -> (tensor<2xf16>, tensor<2xf16>, tensor<1xf16>, tensor<i8>) {
  %last = tensor.extract_slice %x[1] [1] [1] : tensor<2xf16> to tensor<1xf16>
  %constant = arith.constant dense<7> : tensor<i8>
  return %x, %x, %last, %constant : tensor<2xf16>, tensor<2xf16>, tensor<1xf16>, tensor<i8>
}

func.func @square(%n: index) -> tensor<?x?xindex> {
  %square = tensor.splat %n[%n, %n] : tensor<?x?xindex>
  return %square : tensor<?x?xindex>
}

// The program frees its own buffer, and that of the tensor is freed for it.
func.func @mixed() -> f32 {
  %one = arith.constant 1.0 : f32
  %own = memref.alloc() : memref<f32>
  %ones = tensor.from_elements %one : tensor<f32>
  %twos = arith.addf %ones, %ones : tensor<f32>
  %two = tensor.extract %twos[] : tensor<f32>
  memref.store %two, %own[] : memref<f32>
  %result = memref.load %own[] : memref<f32>
  memref.dealloc %own : memref<f32>
  return %result : f32
}
