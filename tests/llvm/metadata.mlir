// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic --mlir-print-local-scope

#file = #llvm.di_file<"a.f90" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Fortran95, file = #file, producer = "p", isOptimized = false, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<encoding = DW_ATE_signed, tag = DW_TAG_base_type, name = "int", sizeInBits = 32>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, dwarfAddressSpace = 0, extraData = #int>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, flags = "Public|Vector", rank = <[DW_OP_lit3]>,
  elements = #next, #llvm.di_subrange<count = 4 : i64>, #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<>, stride = 1 : i32>>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", isDecl = true>
#space = #llvm.di_namespace<scope = #module, exportSymbols = false>
#global = #llvm.di_global_variable<scope = #space, name = "g", file = #file, line = 0, type = #int, isDefined = true>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_program, types = #llvm.di_null_type, #int>
#function = #llvm.di_subprogram<id = distinct[2]<>, scope = #file, name = "f", subprogramFlags = "Definition|Optimized", type = #type,
  retainedNodes = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #module>>
#block = #llvm.di_lexical_block_file<scope = #llvm.di_lexical_block<scope = #file, line = -2>, discriminator = 0>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLength = #global, encoding = DW_ATE_ASCII>
#local = #llvm.di_local_variable<scope = #llvm.di_common_block<scope = #block, name = "c">, arg = 1, type = #text, flags = Artificial>

#scope = #llvm.alias_scope<id = "s", domain = <id = distinct[3]<>, description = "d">>
#group = #llvm.access_group<id = distinct[4]<>>
#char = #llvm.tbaa_type_desc<id = "char", members = {<#llvm.tbaa_root<id = "C">, 0>, <#llvm.tbaa_root, 4>}>
#tag = #llvm.tbaa_tag<base_type = #char, access_type = #char, offset = 0, constant = true>
#followup = #llvm.loop_annotation<disableNonforced = true>
#loop = #llvm.loop_annotation<vectorize = <width = 4 : i32, followupAll = #followup>, interleave = <count = 2 : i32>,
  unroll = <full = true>, unrollAndJam = <disable = false>, licm = <disable = true>, distribute = <disable = true>,
  pipeline = <initiationinterval = 1 : i32>, peeled = <count = 1 : i32>, unswitch = <partialDisable = true>,
  startLoc = loc(fused<#file>["a.f90":1:2]), parallelAccesses = #group>

llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>], my.nodes = [#node, #function, #llvm.di_annotation<name = "k", value = "v">]} : i32

llvm.func @f(%p: !llvm.ptr) {
  llvm.intr.dbg.declare #local = %p : !llvm.ptr
  llvm.intr.dbg.value #local #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_constu(18446744073709551615), DW_OP_breg31(0), DW_OP_stack_value]> = %p : !llvm.ptr
  llvm.intr.dbg.label #llvm.di_label<scope = #file, name = "l">
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.store %p, %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#tag], llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr, !llvm.ptr
  llvm.br ^next {loop_annotation = #loop}
^next:
  llvm.return
}
