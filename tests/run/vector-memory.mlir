// RUN: run
// RUN: --lower-vector-mask --convert-vector-to-scf | run
memref.global "private" @numbers : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>

func.func @show(%data: memref<3x4xi32>) {
  %zero = arith.constant 0 : index
  %all = vector.load %data[%zero, %zero] : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %data = memref.get_global @numbers : memref<3x4xi32>
  %edge = vector.transfer_read %data[%one, %two], %pad : memref<3x4xi32>, vector<3x3xi32>
  vector.print %edge : vector<3x3xi32>
  %corner = vector.create_mask %one, %two : vector<2x3xi1>
  %turned = vector.mask %corner {
    vector.transfer_read %data[%one, %one], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  } : vector<2x3xi1> -> vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  %repeated = vector.transfer_read %data[%one, %one], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %repeated : vector<3x2xi32>
  vector.transfer_write %repeated, %data[%two, %zero] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<3x2xi32>, memref<3x4xi32>
  call @show(%data) : (memref<3x4xi32>) -> ()

  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %steps = arith.constant dense<[5, 0, -1]> : vector<3xi32>
  %filler = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %gathered = vector.gather %data[%zero, %two] [%steps], %mask, %filler : memref<3x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %gathered : vector<3xi32>
  %spread = vector.expandload %data[%one, %zero], %mask, %filler : memref<3x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %spread : vector<3xi32>
  vector.compressstore %data[%zero, %zero], %mask, %filler : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  vector.maskedstore %data[%one, %one], %mask, %filler : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  call @show(%data) : (memref<3x4xi32>) -> ()
  return
}
