// RUN: run --input=dense<[[2.0,1.0,0.0],[4.0,3.0,1.0],[1.0,-2.0,5.0]]>:tensor<3x3xf64>

!matrix = tensor<3x3xf64>
!vector = tensor<3xf64>

func.func @main(%a: !matrix) -> (tensor<3xi32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x3xf32>) {
  %lu:3 = stablehlo.custom_call @lapack_dgetrf_ffi(%a) : (!matrix) -> (!matrix, tensor<3xi32>, tensor<i32>)
  %qr:2 = stablehlo.custom_call @lapack_dgeqrf_ffi(%a) : (!matrix) -> (!matrix, !vector)
  %q = stablehlo.custom_call @lapack_dorgqr_ffi(%qr#0, %qr#1) : (!matrix, !vector) -> !matrix
  %eigen:3 = stablehlo.custom_call @lapack_dsyevd_ffi(%a) {mhlo.backend_config = {mode = 86 : ui8, uplo = 76 : ui8}} : (!matrix) -> (!matrix, !vector, tensor<i32>)
  %svd:5 = stablehlo.custom_call @lapack_dgesdd_ffi(%a) {mhlo.backend_config = {mode = 65 : ui8}} : (!matrix) -> (!matrix, !vector, !matrix, !matrix, tensor<i32>)
  // Unlike its factors, this has no choice of signs.
  %polar = stablehlo.dot %svd#2, %svd#3 : (!matrix, !matrix) -> !matrix
  %0 = stablehlo.convert %lu#0 : (!matrix) -> tensor<3x3xf32>
  %1 = stablehlo.convert %q : (!matrix) -> tensor<3x3xf32>
  %2 = stablehlo.convert %eigen#1 : (!vector) -> tensor<3xf32>
  %3 = stablehlo.convert %svd#1 : (!vector) -> tensor<3xf32>
  %4 = stablehlo.convert %polar : (!matrix) -> tensor<3x3xf32>
  return %lu#1, %0, %1, %2, %3, %4 : tensor<3xi32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x3xf32>
}
