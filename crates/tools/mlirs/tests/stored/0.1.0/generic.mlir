#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#loc2 = loc("stored.mlir":8:19)
#loc8 = loc("stored.mlir":13:20)
#loc9 = loc("stored.mlir":13:31)
#loc11 = loc("stored.mlir":15:11)
#set = affine_set<(d0) : (d0 >= 0)>
#alias_scope = #llvm.alias_scope<id = distinct[1]<>, domain = #alias_scope_domain>
#alias_scope1 = #llvm.alias_scope<id = distinct[2]<>, domain = #alias_scope_domain>
"builtin.module"() <{sym_name = "stored"}> ({
  "llvm.func"() <{CConv = #llvm.cconv<ccc>, arg_attrs = [{llvm.noundef}], function_type = !llvm.func<i32 (ptr)>, linkage = #llvm.linkage<external>, sym_name = "next", unnamed_addr = 0 : i64, visibility_ = 0 : i64}> ({
  ^bb0(%arg2: !llvm.ptr loc("stored.mlir":8:19)):
    %3 = "llvm.getelementptr"(%arg2) <{elem_type = !llvm.struct<"node", (i32, ptr<struct<"node">>)>, noWrapFlags = 0 : i32, rawConstantIndices = array<i32: 0, 0>}> : (!llvm.ptr) -> !llvm.ptr loc(#loc3)
    %4 = "llvm.load"(%3) <{alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope1], ordering = 0 : i64}> : (!llvm.ptr) -> i32 loc(#loc18)
    "llvm.return"(%4) : (i32) -> () loc(#loc6)
  }) : () -> () loc(#loc19)
  "func.func"() <{function_type = (index, i1) -> memref<?x4xf32, strided<[4, 1]>>, sym_name = "count"}> ({
  ^bb0(%arg0: index loc("stored.mlir":13:20), %arg1: i1 loc("stored.mlir":13:31)):
    "cf.br"()[^bb2] : () -> () loc(#loc10)
  ^bb1(%0: memref<?x4xf32> loc("stored.mlir":15:11)):  // pred: ^bb2
    %1 = "memref.cast"(%0) : (memref<?x4xf32>) -> memref<?x4xf32, strided<[4, 1]>> loc(#loc12)
    "u.op"(%2) ({
      "u.end"(%arg0) : (index) -> () loc(#loc14)
    }) {flag} : (memref<?x4xf32>) -> () loc(#loc13)
    "func.return"(%1) : (memref<?x4xf32, strided<[4, 1]>>) -> () loc(#loc15)
  ^bb2:  // 2 preds: ^bb0, ^bb2
    %2 = "memref.alloc"(%arg0) <{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?x4xf32> loc(#loc16)
    "cf.cond_br"(%arg1, %2)[^bb2, ^bb1] <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, memref<?x4xf32>) -> () loc(#loc17)
  }) : () -> () loc(#loc7)
}) {u.values = [unit, -3 : i200, 2.500000e+00 : f80, "a\00", @a::@b, array<i16: 1, -2>, dense<[true, false, true]> : vector<3xi1>, sparse<1, 4> : tensor<3xi16>, dense<["a", "b"]> : tensor<2x!u.s>, dense_resource<page> : tensor<2xi16>, #set, tuple<f8E5M2, complex<f32>, vector<[4]xi8>, memref<*xi1, 2>>]} : () -> () loc(#loc)
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_file = #llvm.di_file<"list.c" in "src">
#loc = loc("stored.mlir":7:1)
#loc1 = loc("list.c":3:1)
#loc3 = loc("list.c":4:3 to :9)
#loc4 = loc("inner")
#loc5 = loc("list.c":5:1)
#loc6 = loc("stored.mlir":11:5)
#loc7 = loc("stored.mlir":13:3)
#loc10 = loc("stored.mlir":14:5)
#loc12 = loc("stored.mlir":16:13)
#loc13 = loc("stored.mlir":17:5)
#loc14 = loc("stored.mlir":17:24)
#loc15 = loc("stored.mlir":18:5)
#loc16 = loc("stored.mlir":20:15)
#loc17 = loc("stored.mlir":21:5)
#di_compile_unit = #llvm.di_compile_unit<id = distinct[3]<>, sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = true, emissionKind = Full>
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_basic_type>
#loc18 = loc(callsite(#loc4 at #loc5))
#di_subprogram = #llvm.di_subprogram<id = distinct[4]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "next", file = #di_file, line = 3, subprogramFlags = Definition, type = #di_subroutine_type>
#loc19 = loc(fused<#di_subprogram>[#loc1])

{-#
  dialect_resources: {
    builtin: {
      page: "0x400000000B001600"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      text: "x"
    }
  }
#-}

