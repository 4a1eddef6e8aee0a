// RUN: --split-input-file --verify-diagnostics

// expected-error @below {{invalid array element type: '!llvm.token'}}
module attributes {my.value = !llvm.array<2 x token>} {}

// -----

// expected-error @below {{invalid LLVM structure element type: '!llvm.func<void ()>'}}
module attributes {my.value = !llvm.struct<(func<void ()>)>} {}

// -----

// expected-error @below {{identifier already used for an enclosing struct}}
module attributes {my.value = !llvm.struct<"a", (struct<"a", (i8)>)>} {}

// -----

// expected-error @below {{struct without a body only allowed in a recursive struct}}
module attributes {my.value = !llvm.struct<"a">} {}

// -----

// expected-error @below {{only identified structs can be opaque}}
module attributes {my.value = !llvm.struct<opaque>} {}

// -----

// expected-error @below {{redeclaring defined struct as opaque}}
module attributes {my.value = [!llvm.struct<"a", (i8)>, !llvm.struct<"a", opaque>]} {}

// -----

// expected-error @below {{identified type already used with a different body}}
module attributes {my.value = [!llvm.struct<"a", ()>, !llvm.struct<"a", packed ()>]} {}

// -----

// expected-error @below {{invalid function result type: '!llvm.label'}}
module attributes {my.value = !llvm.func<label ()>} {}

// -----

// expected-error @below {{invalid function argument type: '!llvm.void'}}
module attributes {my.value = !llvm.func<void (void)>} {}

// -----

// expected-error @below {{failed to parse parameter list for target extension type}}
module attributes {my.value = !llvm.target<"t", 1, i8>} {}

// -----

// expected-error @below {{unexpected type, expected keyword}}
module attributes {my.value = !llvm.i32} {}

// -----

// expected-error @below {{unknown LLVM type: pointer}}
module attributes {my.value = !llvm.pointer} {}

// -----

// expected-error @below {{unknown LLVM type: pointer}}
module attributes {my.value = !llvm.array<2 x pointer>} {}

// -----

// expected-error @below {{invalid debug info debug info tag name: DW_TAG_base}}
// expected-error @below {{failed to parse LLVM_DIBasicTypeAttr parameter 'tag' which is to be a `unsigned`}}
module attributes {my.value = #llvm.di_basic_type<tag = DW_TAG_base, name = "a">} {}

// -----

// expected-error @below {{invalid debug info debug info encoding name: DW_ATE_x}}
// expected-error @below {{failed to parse LLVM_DIBasicTypeAttr parameter 'encoding' which is to be a `unsigned`}}
module attributes {my.value = #llvm.di_basic_type<name = "a", encoding = DW_ATE_x>} {}

// -----

// expected-error @below {{invalid debug info debug info calling convention name: DW_CC_x}}
// expected-error @below {{failed to parse LLVM_DISubroutineTypeAttr parameter 'callingConvention' which is to be a `unsigned`}}
module attributes {my.value = #llvm.di_subroutine_type<callingConvention = DW_CC_x>} {}

// -----

// expected-error @below {{invalid kind of attribute specified: expected DITypeAttr, but found #llvm.di_file<"a" in "b">}}
// expected-error @below {{failed to parse LLVM_DISubroutineTypeAttr parameter 'types' which is to be a `::llvm::ArrayRef<DITypeAttr>`}}
module attributes {my.value = #llvm.di_subroutine_type<types = #llvm.di_file<"a" in "b">>} {}

// -----

// expected-error @below {{invalid kind of attribute specified: expected DIScopeAttr, but found #llvm.di_null_type}}
// expected-error @below {{failed to parse LLVM_DILexicalBlockAttr parameter 'scope' which is to be a `DIScopeAttr`}}
module attributes {my.value = #llvm.di_lexical_block<scope = #llvm.di_null_type>} {}

// -----

// expected-error @below {{invalid debug info debug info operation encoding name: DW_OP_x}}
// expected-error @below {{failed to parse LLVM_DIExpressionElemAttr parameter 'opcode' which is to be a `unsigned`}}
// expected-error @below {{failed to parse LLVM_DIExpressionAttr parameter 'operations' which is to be a `::llvm::ArrayRef<DIExpressionElemAttr>`}}
module attributes {my.value = #llvm.di_expression<[DW_OP_x]>} {}

// -----

// expected-error @below {{encountered unknown attribute encoding "DW_ATE_x"}}
// expected-error @below {{failed to parse LLVM_DIExpressionAttr parameter 'operations' which is to be a `::llvm::ArrayRef<DIExpressionElemAttr>`}}
module attributes {my.value = #llvm.di_expression<[DW_OP_LLVM_convert(8, DW_ATE_x)]>} {}

// -----

// expected-error @below {{expected integer value}}
// expected-error @below {{expected integer operand}}
// expected-error @below {{failed to parse LLVM_DIExpressionAttr parameter 'operations' which is to be a `::llvm::ArrayRef<DIExpressionElemAttr>`}}
module attributes {my.value = #llvm.di_expression<[DW_OP_constu(x)]>} {}

// -----

// expected-error @below {{invalid kind of attribute specified: parameter 'typeDesc' of 'llvm.tbaa_member' is a `TBAANodeAttr`}}
// expected-error @below {{failed to parse LLVM_TBAATypeDescriptorAttr parameter 'members' which is to be a `::llvm::ArrayRef<TBAAMemberAttr>`}}
module attributes {my.value = #llvm.tbaa_type_desc<id = "a", members = {<1, 0>}>} {}

// -----

// expected-error @below {{id of an alias scope must be a StringAttr or a DistrinctAttr}}
module attributes {my.value = #llvm.alias_scope<id = 1, domain = <id = "d">>} {}

// -----

// expected-error @below {{invalid kind of type specified: expected builtin.integer, but found 'f32'}}
module attributes {my.value = #llvm.constant_range<f32, 0, 1>} {}

// -----

// expected-error @below {{target features can not be null or empty}}
module attributes {my.value = #llvm.target_features<[""]>} {}

// -----

// expected-error @below {{target features must start with '+' or '-'}}
module attributes {my.value = #llvm.target_features<["sse"]>} {}

// -----

// expected-error @below {{target features can not contain ','}}
module attributes {my.value = #llvm.target_features<["+a,+b"]>} {}

// -----

// expected-error @below {{only integer and string values are currently supported for unknown key '"a"'}}
module attributes {my.value = #llvm.mlir.module_flag<error, "a", []>} {}

// -----

// expected-error @below {{'CG Profile' key expects an array of '#llvm.cgprofile_entry'}}
module attributes {my.value = #llvm.mlir.module_flag<error, "CG Profile", [1]>} {}

// -----

// expected-error @below {{'ProfileSummary' key expects a '#llvm.profile_summary' attribute}}
module attributes {my.value = #llvm.mlir.module_flag<error, "ProfileSummary", 1>} {}
