#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "domain">
#scope = #llvm.alias_scope<id = "scope", domain = #domain>
#group = #llvm.access_group<id = distinct[1]<>>
#int = #llvm.tbaa_type_desc<id = "int", members = {<#llvm.tbaa_root<id = "root">, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0, constant = true>
#after = #llvm.loop_annotation<isVectorized = true>
#loop = #llvm.loop_annotation<mustProgress = true, vectorize = <disable = false, width = 4 : i32, followupAll = #after>, unroll = <disable = true>, distribute = <disable = true, followupFallback = #after>, pipeline = <disable = true, initiationinterval = 2 : i32>, peeled = <count = 1 : i32>, unswitch = <partialDisable = true>, parallelAccesses = #group>

module attributes {
  llvm.ident = "mlirs", llvm.module_asm = ["nop"], llvm.target_triple = "x86_64-pc-windows-msvc",
  dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, f80 = dense<[64, 128]> : vector<2xi64>, !llvm.ptr<270> = dense<32> : vector<3xi64>, "dlti.endianness" = "little", "dlti.legal_int_widths" = array<i32: 8, 16>>
} {
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, count = 2>]>]
  llvm.linker_options ["-l", "m"]

  llvm.func @f(%p: !llvm.ptr, %c: i1 {llvm.range = #llvm.constant_range<i1, 0, 1>}) attributes {
    function_entry_count = 3, no_infs_fp_math = true, frame_pointer = #llvm.framePointerKind<all>,
    target_features = #llvm.target_features<["+sse", "-avx"]>, reqd_work_group_size = array<i32: 1, 2, 3>,
    passthrough = ["cold", ["alignstack", "16"], "not \22known\22", ["key", "value"]],
    memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = read, targetMem0 = read, targetMem1 = read>
  } {
    llvm.intr.experimental.noalias.scope.decl #scope
    llvm.br ^loop
  ^loop:
    %0 = llvm.load %p invariant dereferenceable<bytes = 4> {tbaa = [#tag], alias_scopes = [#scope], access_groups = [#group], llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr -> !llvm.ptr
    llvm.cond_br %c, ^loop, ^exit {loop_annotation = #loop}
  ^exit:
    llvm.return
  }
}
