// RUN: run -e scale --input=dense<[[1.0,2.0,3.0],[4.0,5.0,6.0]]>:tensor<2x3xf32> --input=-0.5:f32
// RUN: run -e column --input=dense<[[1,2],[3,4],[5,6]]>:tensor<3x2xi16> --input=1:index
// RUN: run -e scalars --input=true --input=-3:i8 --input=dense<(1.0,2.0)>:tensor<complex<f64>>
// RUN: run -e any_rank --input=dense<[[[true,false]]]>:tensor<1x1x2xi1>
// RUN: run -e any_rank --input=dense<>:tensor<0x2xi1>
// RUN: run -e allocate --input=0:index
// RUN: ! run -e allocate --input=1125899906842624:index
// RUN: ! run -e scale
// RUN: ! run -e scale --input=dense<1.0>:tensor<2x4xf32> --input=1.0:f32
// RUN: ! run -e scale --input=dense<1.0>:tensor<2x3xf64> --input=1.0:f32
// RUN: ! run -e scale --input=dense<1.0>:tensor<2x3xf32> --input=1.0
// RUN: ! run -e scale --input=dense<1.0> --input=1.0:f32
// RUN: ! run -e scale --input=absent.npy --input=1.0:f32
// RUN: ! run -e scale --input=inputs.mlir --input=1.0:f32
// RUN: ! run -e column --input=dense<0>:tensor<3x2xi16> --input=1:index --output=a.npy --output=b.npy
func.func @scale(%values: memref<?x3xf32>, %factor: f32) -> memref<?x3xf32> {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %values, %c0 : memref<?x3xf32>
  %scaled = memref.alloc(%rows) : memref<?x3xf32>
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to 3 {
      %value = affine.load %values[%i, %j] : memref<?x3xf32>
      %product = arith.mulf %value, %factor : f32
      affine.store %product, %scaled[%i, %j] : memref<?x3xf32>
    }
  }
  return %scaled : memref<?x3xf32>
}

func.func @column(%values: memref<3x2xi16>, %at: index) -> memref<3xi16, strided<[2], offset: ?>> {
  %column = memref.subview %values[0, %at] [3, 1] [1, 1] : memref<3x2xi16> to memref<3xi16, strided<[2], offset: ?>>
  return %column : memref<3xi16, strided<[2], offset: ?>>
}

func.func @scalars(%flag: i1, %byte: i8, %z: complex<f64>) -> (complex<f64>, i8, i1, f64) {
  %square = complex.mul %z, %z : complex<f64>
  %real = complex.re %square : complex<f64>
  return %square, %byte, %flag, %real : complex<f64>, i8, i1, f64
}

func.func @any_rank(%values: memref<*xi1>) -> (memref<*xi1>, index) {
  %rank = memref.rank %values : memref<*xi1>
  return %values, %rank : memref<*xi1>, index
}

func.func @allocate(%size: index) -> memref<?xf32> {
  %buffer = memref.alloc(%size) : memref<?xf32>
  return %buffer : memref<?xf32>
}
