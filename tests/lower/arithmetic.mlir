// RUN: --convert-arith-to-llvm --convert-index-to-llvm --convert-ub-to-llvm --convert-math-to-llvm --convert-complex-to-llvm --convert-math-to-libm
func.func @flags(%i: i32, %x: f32, %d: f64) {
  %0 = arith.muli %i, %i overflow<nsw, nuw> : i32
  %1 = arith.divsi %i, %i exact : i32
  %2 = arith.trunci %i overflow<nuw> : i32 to i8
  %3 = arith.addf %x, %x fastmath<fast> : f32
  %4 = arith.cmpf ult, %x, %x fastmath<nnan> : f32
  %5 = arith.truncf %d toward_zero : f64 to f32
  %6 = math.sqrt %x fastmath<afn> : f32
  return
}

func.func @indices(%i: index, %v: vector<2xindex>) -> (i1, vector<2xi8>) {
  %0 = index.sizeof
  %1 = index.cmp ule(%i, %0)
  %2 = arith.constant dense<[1, -2]> : vector<2xindex>
  %3 = arith.addi %v, %2 : vector<2xindex>
  %4 = arith.index_cast %3 : vector<2xindex> to vector<2xi8>
  %5 = ub.poison : index
  %6 = index.bool.constant true
  return %1, %4 : i1, vector<2xi8>
}

func.func @others(%v: vector<2xf16>, %bits: i64, %t: tensor<2xi32>) -> f64 {
  %0 = math.erf %v : vector<2xf16>
  %1 = complex.bitcast %bits : i64 to complex<f32>
  %2 = complex.bitcast %1 : complex<f32> to f64
  %3 = arith.addi %t, %t : tensor<2xi32>
  return %2 : f64
}
