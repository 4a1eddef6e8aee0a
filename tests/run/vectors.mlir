// RUN: run
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @square(%v: vector<4xi32>) -> vector<4xi32> {
  %0 = llvm.mul %v, %v : vector<4xi32>
  llvm.return %0 : vector<4xi32>
}

llvm.func @show_lanes(%v: vector<4xi32>) {
  %weights = llvm.mlir.constant(dense<[1000000, 10000, 100, 1]> : vector<4xi64>) : vector<4xi64>
  %wide = llvm.sext %v : vector<4xi32> to vector<4xi64>
  %placed = llvm.mul %wide, %weights : vector<4xi64>
  %digits = "llvm.intr.vector.reduce.add"(%placed) : (vector<4xi64>) -> i64
  llvm.call @show(%digits) : (i64) -> ()
  llvm.return
}

llvm.func @main() -> f32 {
  %v = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  %squares = llvm.call @square(%v) : (vector<4xi32>) -> vector<4xi32>
  %mixed = llvm.shufflevector %v, %squares [7, 0, 6, 1] : vector<4xi32>
  llvm.call @show_lanes(%mixed) : (vector<4xi32>) -> ()

  %mask = llvm.icmp "sgt" %mixed, %v : vector<4xi32>
  %bits = llvm.bitcast %mask : vector<4xi1> to i4
  %number = llvm.zext %bits : i4 to i64
  llvm.call @show(%number) : (i64) -> ()

  %one = llvm.mlir.constant(1 : i32) : i32
  %cell = llvm.alloca %one x vector<4xi32> : (i32) -> !llvm.ptr
  llvm.store %squares, %cell : vector<4xi32>, !llvm.ptr
  "llvm.intr.masked.compressstore"(%mixed, %cell, %mask) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %loaded = llvm.intr.masked.load %cell, %mask, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %index = llvm.extractelement %v[%one : i32] : vector<4xi32>
  %changed = llvm.insertelement %one, %loaded[%index : i32] : vector<4xi32>
  llvm.call @show_lanes(%changed) : (vector<4xi32>) -> ()

  %floats = llvm.sitofp %squares : vector<4xi32> to vector<4xf32>
  %roots = llvm.intr.sqrt(%floats) : (vector<4xf32>) -> vector<4xf32>
  %largest = llvm.intr.vector.reduce.fmax(%roots) : (vector<4xf32>) -> f32
  llvm.return %largest : f32
}
