#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "a \22compiler\22", isOptimized = true, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer, sizeInBits = 64>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 1, flags = "Public|TypePassByValue", sizeInBits = 64, elements = #next>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, elements = #llvm.di_subrange<count = 4, lowerBound = -1>>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node>
#walk = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "walk", file = #file, line = 3, scopeLine = 4, subprogramFlags = "Definition|Optimized", type = #type>
#step = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #llvm.di_namespace<name = "n", exportSymbols = false>, name = "step", file = #file, subprogramFlags = Definition, type = #type>
#declared = #llvm.di_subprogram<scope = #file, name = "declared", file = #file, type = #type>
#block = #llvm.di_lexical_block<scope = #walk, file = #file, line = 5, column = 2>
#variable = #llvm.di_local_variable<scope = #block, name = "n", file = #file, line = 5, type = #node>
#counts = #llvm.di_global_variable<scope = #unit, name = "counts", file = #file, line = 2, type = #array, isDefined = true>

llvm.mlir.global @counts(0 : i128) {dbg_exprs = [#llvm.di_global_variable_expression<var = #counts, expr = <>>]} : i128
llvm.func @declared() loc(fused<#declared>["list.c":1:1])
llvm.func @walk(%p: !llvm.ptr) {
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(0, 32)]> = %p : !llvm.ptr loc(fused<#block>["list.c":5:3])
  llvm.intr.dbg.label #llvm.di_label<scope = #walk, name = "again", file = #file, line = 6> loc("list.c":6:1)
  llvm.intr.dbg.declare #variable = %p : !llvm.ptr loc(unknown)
  llvm.call @declared() : () -> () loc(callsite(fused<#step>["list.c":20:1] at "list.c":7:3))
  llvm.br ^exit(%p : !llvm.ptr) loc(unknown)
^exit(%q: !llvm.ptr loc("list.c":9:2)):
  llvm.return loc(fused["list.c":8:1, "list.c":8:9])
} loc(fused<#walk>["list.c":3:1])
