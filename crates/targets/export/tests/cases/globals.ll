source_filename = "LLVMDialectModule"

%file = type opaque

$one = comdat largest
@declared = external global %file
@"1 text\22" = private unnamed_addr constant [6 x i8] c"a\22\5C\0A\FF\00", section "s\0A", align 1
@wide = weak hidden thread_local addrspace(2) global i128 -18446744073709551617, comdat($one)
@undefined = internal global i8 undef
@matrix = global [2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 -4>]
@zeros = global [4000000 x double] zeroinitializer
@splat = global <4 x i1> splat (i1 true)
@complex = global [2 x { float, float }] [{ float, float } { float 0x3FF0000000000000, float 0x4000000000000000 }, { float, float } { float 0x4008000000000000, float 0x4010000000000000 }]
@sparse = global [3 x i32] [i32 0, i32 0, i32 7]
@half = global half 0xH3E00
@brain = global bfloat 0xR3FC0
@signalling = global float 0xFFF0000020000000
@extended = global x86_fp80 0xK3FFFC000000000000000
@quad = global fp128 0xL00000000000000003FFF800000000000
@byte = global i8 62
@table = constant { i64, [2 x ptr], double, i1 } { i64 add (i64 ptrtoint (ptr @sparse to i64), i64 36), [2 x ptr] [ptr null, ptr getelementptr inbounds ([3 x i32], ptr @sparse, i32 0, i32 2)], double 0x4042000000000000, i1 true }
@other_name = weak_odr alias i8, ptr @byte
@chosen = ifunc void (), ptr @choose
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 5, ptr @choose, ptr null }, { i32, ptr, ptr } { i32 6, ptr @choose, ptr @byte }]

define ptr @choose() {
  ret ptr null
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
