// RUN: run --input='3 : i32'
// RUN: run --input='3 : i32' --instruction-set=sse4
// RUN: run --input='3 : i32' --instruction-set=sse2

// A few lanes of vectors that are kept in memory: from both operands, and from their short last runs.
func.func @main(%x: i32) {
  %steps = vector.step : vector<301xindex>
  %a = arith.index_cast %steps : vector<301xindex> to vector<301xi32>
  %factor = vector.broadcast %x : i32 to vector<301xi32>
  %b = arith.muli %a, %factor : vector<301xi32>
  %picked = vector.shuffle %a, %b [0, 63, 64, 300, 301, 302, 601] : vector<301xi32>, vector<301xi32>
  vector.print %picked : vector<7xi32>

  %odd = arith.trunci %b : vector<301xi32> to vector<301xi1>
  %bits = vector.shuffle %odd, %odd [1, 2, 67, 299, 300, 600] : vector<301xi1>, vector<301xi1>
  vector.print %bits : vector<6xi1>

  %sum = vector.multi_reduction <add>, %b, %x [0] : vector<301xi32> to i32
  vector.print %sum : i32
  return
}
