// RUN: run
// RUN: --canonicalize | run
// RUN: --convert-vector-to-scf --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | run
func.func @rearrange(%m: vector<2x3xi32>, %at: index) {
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %t : vector<3x2xi32>
  %row = vector.extract %m[%at] : vector<3xi32> from vector<2x3xi32>
  %x = vector.extract %m[0, %at] : i32 from vector<2x3xi32>
  %first = vector.insert %row, %m [0] : vector<3xi32> into vector<2x3xi32>
  %both = vector.insert %x, %first [%at, 2] : i32 into vector<2x3xi32>
  vector.print %both : vector<2x3xi32>
  %column = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x3xi32> to vector<2x1xi32>
  %wide = vector.broadcast %column : vector<2x1xi32> to vector<2x2x2xi32>
  vector.print %wide : vector<2x2x2xi32>
  %flat = vector.shape_cast %wide : vector<2x2x2xi32> to vector<8xi32>
  %marked = vector.insert_strided_slice %row, %flat {offsets = [4], strides = [1]} : vector<3xi32> into vector<8xi32>
  %even, %odd = vector.deinterleave %marked : vector<8xi32> -> vector<4xi32>
  %swapped = vector.interleave %odd, %even : vector<4xi32> -> vector<8xi32>
  vector.print %swapped : vector<8xi32>
  %rows = vector.shuffle %m, %both [3, 0, 2] : vector<2x3xi32>, vector<2x3xi32>
  %halves = vector.bitcast %rows : vector<3x3xi32> to vector<3x6xi16>
  vector.print %halves : vector<3x6xi16>
  %lone = vector.broadcast %x : i32 to vector<i32>
  vector.print %lone : vector<i32>
  return
}

func.func @compute(%m: vector<2x3xi32>, %at: index) {
  %two = arith.constant 2 : index
  %zeros = arith.constant dense<0> : vector<2x2xi32>
  %start = arith.constant dense<[10, 20]> : vector<2xi32>
  %gram = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %m, %m, %zeros : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>
  %more = vector.outerproduct %start, %start, %gram : vector<2xi32>, vector<2xi32>
  vector.print %more : vector<2x2xi32>
  %corner = vector.create_mask %at, %two : vector<2x3xi1>
  vector.print %corner : vector<2x3xi1>
  %sums = vector.mask %corner { vector.multi_reduction <add>, %m, %start [1] : vector<2x3xi32> to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  vector.print %sums : vector<2xi32>
  %totals, %last = vector.scan <mul>, %m, %start {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %totals : vector<2x3xi32>
  vector.print %last : vector<2xi32>
  %floats = arith.sitofp %m : vector<2x3xi32> to vector<2x3xf32>
  %roots = math.sqrt %floats : vector<2x3xf32>
  %fused = vector.fma %roots, %roots, %floats : vector<2x3xf32>
  vector.print %fused : vector<2x3xf32>
  %line = vector.extract %floats[1] : vector<3xf32> from vector<2x3xf32>
  %some = vector.create_mask %two : vector<3xi1>
  %most = vector.mask %some { vector.reduction <maxnumf>, %line : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print str "most: "
  vector.print %most : f32
  return
}

func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %one = arith.constant 1 : index
  call @rearrange(%m, %one) : (vector<2x3xi32>, index) -> ()
  call @compute(%m, %one) : (vector<2x3xi32>, index) -> ()
  return
}
