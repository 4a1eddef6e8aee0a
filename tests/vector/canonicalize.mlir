// RUN: --canonicalize
func.func @follow(%m: vector<2x3xf32>, %x: f32) -> (f32, f32) {
  %0 = vector.insert %x, %m [1, 2] : f32 into vector<2x3xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %2 = vector.shape_cast %1 : vector<3x2xf32> to vector<6xf32>
  %3 = vector.extract %2[5] : f32 from vector<6xf32>
  %4 = vector.extract %2[2] : f32 from vector<6xf32>
  return %3, %4 : f32, f32
}

func.func @constants() -> (vector<2x2xi8>, vector<2x2xi1>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %nine = arith.constant 9 : i8
  %two = arith.constant 2 : index
  %0 = vector.insert %nine, %m [0, 2] : i8 into vector<2x3xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>
  %2 = vector.create_mask %two, %two : vector<2x3xi1>
  %3 = vector.extract_strided_slice %2 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi1> to vector<2x2xi1>
  return %1, %3 : vector<2x2xi8>, vector<2x2xi1>
}

func.func @read_back(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%zero] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%four] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%zero], %x : tensor<8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}
