// RUN: --lower-affine | run
// A lane is where its element is, even if it is narrow or its row has no power of two for a length.
func.func @main() {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %flags = memref.alloca() : memref<3xi1>
  %mask = arith.constant dense<[false, false, true]> : vector<3xi1>
  affine.vector_store %mask, %flags[0] : memref<3xi1>, vector<3xi1>
  %last = memref.load %flags[%two] : memref<3xi1>
  vector.print %last : i1

  %data = memref.alloca() {alignment = 32} : memref<2x3xi32>
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  vector.store %m, %data[%zero, %zero] : memref<2x3xi32>, vector<2x3xi32>
  %whole = vector.type_cast %data : memref<2x3xi32> to memref<vector<2x3xi32>>
  %again = memref.load %whole[] : memref<vector<2x3xi32>>
  %powers = math.ipowi %again, %m : vector<2x3xi32>
  vector.print %powers : vector<2x3xi32>
  %floats = arith.sitofp %again : vector<2x3xi32> to vector<2x3xf32>
  %roots = math.cbrt %floats : vector<2x3xf32>
  vector.print %roots : vector<2x3xf32>

  %rows = memref.alloca() : memref<2xvector<3xi32>>
  vector.transfer_write %m, %rows[%zero] : vector<2x3xi32>, memref<2xvector<3xi32>>
  %one = arith.constant 1 : index
  %padding = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %shifted = vector.transfer_read %rows[%one], %padding : memref<2xvector<3xi32>>, vector<2x3xi32>
  vector.print %shifted : vector<2x3xi32>

  %bytes = arith.constant dense<[0x21, 0x43]> : vector<2xi8>
  %nibbles = vector.bitcast %bytes : vector<2xi8> to vector<4xi4>
  vector.print %nibbles : vector<4xi4>
  %seven = arith.constant 7 : i4
  %many = arith.constant dense<-3> : vector<100xi4>
  %far = arith.constant 77 : index
  %changed = vector.insert %seven, %many [%far] : i4 into vector<100xi4>
  %around = vector.extract_strided_slice %changed {offsets = [76], sizes = [3], strides = [1]} : vector<100xi4> to vector<3xi4>
  vector.print %around : vector<3xi4>
  %found = vector.extract %changed[%far] : i4 from vector<100xi4>
  vector.print %found : i4
  return
}
