// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

llvm.comdat @groups {
  llvm.comdat_selector @one nodeduplicate
}
llvm.mlir.global @declared() : i32
llvm.mlir.global private unnamed_addr constant @text("a\0A") {section = "s"}
llvm.mlir.global weak_odr hidden thread_local local_unnamed_addr @all(1 : i8) comdat(@groups::@one) {addr_space = 2 : i32, alignment = 8, dso_local, externally_initialized} : i8
llvm.mlir.global common @zero(dense<0.0> : tensor<2xf32>) : !llvm.array<2 x f32>
llvm.mlir.global internal @computed() : !llvm.ptr<2> {
  %0 = llvm.mlir.addressof @all : !llvm.ptr<2>
  llvm.return %0 : !llvm.ptr<2>
}
llvm.mlir.alias linkonce protected thread_local unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @resolve : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc @plain : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.mlir.ifunc weak hidden unnamed_addr @picked : !llvm.func<void ()>, !llvm.ptr @resolve {dso_local}

llvm.func internal protected unnamed_addr x86_stdcallcc @resolve() -> (!llvm.ptr {llvm.noalias}) vscale_range(1, 16) comdat(@groups::@one) {
  llvm.call @picked() : () -> ()
  %0 = llvm.dso_local_equivalent @other : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func extern_weak @variadic(...)
llvm.func @described(i8 {llvm.range = #llvm.constant_range<i8, 200, 5>, llvm.zeroext}, !llvm.ptr {llvm.sret = i32},
                     i128 {llvm.range = #llvm.constant_range<i128, -1, 36893488147419103232>}) attributes {
  frame_pointer = #llvm.framePointerKind<"non-leaf">, uwtable_kind = #llvm.uwtableKind<async>, sym_visibility = "private",
  memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = read, errnoMem = write, targetMem0 = none, targetMem1 = none>,
  target_features = #llvm.target_features<["+sse", "-avx"]>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>,
  passthrough = ["a", ["b", "c"]], arm_inout_za, no_nans_fp_math = false, work_group_size_hint = array<i32: 1, 2, 3>}

llvm.mlir.global_ctors ctors = [@resolve], priorities = [0 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@resolve], priorities = [9 : i32], data = [@declared]
llvm.linker_options ["-lm"]
llvm.module_flags [
  #llvm.mlir.module_flag<error, "wchar_size", 4 : i32>,
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @resolve, count = 2>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 2,
    max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6, is_partial_profile = 0,
    partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 5, num_counts = 6>>>]

module attributes {
  llvm.data_layout = "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128-Fn32-ni:7:8-a:0:32",
  llvm.target = #llvm.target<triple = "t", chip = "c", features = <["+a"]>>,
  my.attributes = [#llvm.address_space<1>, #llvm.poison, #llvm.overflow<nsw>, #llvm<comdat largest>, #llvm.target_features<[]>,
                   #llvm<dso_local_equivalent @f>, #llvm.dependent_libraries<"a", "b">, #llvm.mlir.workgroup_attribution<4 : i64, f32>],
  my.types = [!llvm.void, !llvm.ptr<-1>, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.array<2 x ppc_fp128>, !llvm.target<"t", ptr, i8, 1, 2>,
              !llvm.struct<"a\22b", packed (ptr<1>, struct<"a\22b">, struct<"o", opaque>)>, !llvm.struct<(array<1 x index>)>,
              !llvm.func<!llvm.void (!llvm.ptr, ...)>]} {}
