// RUN: --canonicalize

func.func @constants() -> (f32, f32, f64, f16, f16, vector<2xi8>, i8, i8, i1) {
  %nine = arith.constant 9.0 : f32
  %negative = arith.constant -2.0 : f32
  %zero = arith.constant 0.0 : f64
  %half = arith.constant 2.5 : f16
  %bytes = arith.constant dense<[1, -1]> : vector<2xi8>
  %three = arith.constant 3 : i8
  %minus = arith.constant -1 : i8
  %0 = math.sqrt %nine : f32
  %1 = math.log %negative : f32
  %2 = math.erfc %zero : f64
  %3 = math.roundeven %half : f16
  %4 = math.sin %half : f16
  %5 = math.ctlz %bytes : vector<2xi8>
  %6 = math.ipowi %three, %three : i8
  %7 = math.ipowi %three, %minus : i8
  %8 = math.isnormal %zero : f64
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : f32, f32, f64, f16, f16, vector<2xi8>, i8, i8, i1
}
