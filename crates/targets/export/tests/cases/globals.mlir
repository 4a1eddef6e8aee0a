llvm.comdat @groups { llvm.comdat_selector @one largest }
llvm.mlir.global external @declared() : !llvm.struct<"file", opaque>
llvm.mlir.global private unnamed_addr constant @"1 text\22"("a\22\5C\0A\FF\00") {alignment = 1 : i64, section = "s\0A"}
llvm.mlir.global weak hidden thread_local @wide(-18446744073709551617 : i128) comdat(@groups::@one) {addr_space = 2 : i32} : i128
llvm.mlir.global internal @undefined() : i8
llvm.mlir.global @matrix(dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
llvm.mlir.global @zeros(dense<0.0> : tensor<4000000xf64>) : !llvm.array<4000000 x f64>
llvm.mlir.global @splat(dense<true> : vector<4xi1>) : vector<4xi1>
llvm.mlir.global @complex(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
llvm.mlir.global @sparse(sparse<[[2]], [7]> : tensor<3xi32>) : !llvm.array<3 x i32>
llvm.mlir.global @half(1.5 : f16) : f16
llvm.mlir.global @brain(1.5 : bf16) : bf16
llvm.mlir.global @signalling(0xFF800001 : f32) : f32
llvm.mlir.global @extended(1.5 : f80) : f80
llvm.mlir.global @quad(1.5 : f128) : f128
llvm.mlir.global @byte(1.5 : f8E5M2) : i8

!table = !llvm.struct<(i64, array<2 x ptr>, f64, i1)>
llvm.mlir.global constant @table() : !table {
  %six = llvm.mlir.constant(6 : i32) : i32
  %0 = llvm.mul %six, %six : i32
  %1 = llvm.sext %0 : i32 to i64
  %2 = llvm.mlir.addressof @sparse : !llvm.ptr
  %3 = llvm.ptrtoint %2 : !llvm.ptr to i64
  %4 = llvm.add %3, %1 : i64
  %5 = llvm.getelementptr inbounds %2[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i32>
  %6 = llvm.sitofp %0 : i32 to f64
  %7 = llvm.icmp "slt" %six, %0 : i32
  %8 = llvm.mlir.zero : !table
  %9 = llvm.insertvalue %4, %8[0] : !table
  %10 = llvm.insertvalue %5, %9[1, 1] : !table
  %11 = llvm.insertvalue %6, %10[2] : !table
  %12 = llvm.insertvalue %7, %11[3] : !table
  llvm.return %12 : !table
}

llvm.mlir.alias weak_odr @other_name : i8 {
  %0 = llvm.mlir.addressof @byte : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose
llvm.mlir.global_ctors ctors = [@choose], priorities = [5 : i32], data = [#llvm.zero]
llvm.mlir.global_ctors ctors = [@choose], priorities = [6 : i32], data = [@byte]
llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
