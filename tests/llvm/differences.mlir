// RUN: --verify-roundtrip

// Pointers with a pointee and `!llvm.vec`, which MLIR 22 no longer reads.
func.func private @pointers(!llvm.ptr<i32>, !llvm.ptr<func<void (...)>, 3>, !llvm.struct<"list", (ptr<struct<"list">>)>)
func.func private @vectors(!llvm.vec<4 x ptr<f32>>, !llvm.vec<? x 2 x i8>)

// DWARF numbers that have no name.
func.func private @unnamed() attributes {step = #llvm.di_expression<[4033(1)]>, type = #llvm.di_basic_type<tag = 999, name = "t", encoding = 99>}

// What MLIR prints but cannot read back.
#note = #llvm.di_annotation<name = "k", value = "v">
#nodes = [#llvm.di_subprogram<retainedNodes = #note, #note, annotations = #note>, #llvm.tbaa_type_desc<id = "t", members = {}>]
llvm.func @f(%wide: i128) attributes {personality = @f, my.nodes = #nodes} {
  %0 = llvm.landingpad cleanup {note} : i8
  llvm.switch %wide : i128, ^end [-36893488147419103232: ^end]
^end:
  llvm.return
}
