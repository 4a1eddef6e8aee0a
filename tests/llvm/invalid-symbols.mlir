// RUN: --split-input-file --verify-diagnostics

// expected-error @below {{failed to construct function type: expected zero or one function result}}
llvm.func @f() -> (i8, i8)

// -----

// expected-error @below {{failed to construct function type: expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @below {{failed to construct function type: expected LLVM type for function results'index'}}
llvm.func @f() -> index

// -----

// expected-error @below {{functions cannot have 'common' linkage}}
llvm.func common @f()

// -----

// expected-error @below {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @below {{expected comdat symbol}}
llvm.func @f() comdat(@c)

// -----

// expected-error @below {{attribute 'linkage' occurs more than once in the attribute list}}
llvm.func @f() attributes {linkage = #llvm.linkage<external>}

// -----

// expected-error @below {{no_inline and always_inline attributes are incompatible}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @below {{with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @below {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @f(i8 {llvm.noalias})

// -----

// expected-error @below {{"llvm.noalias" should be a unit attribute}}
llvm.func @f(!llvm.ptr {llvm.noalias = 1})

// -----

// expected-error @below {{"llvm.byval" should be a type attribute}}
llvm.func @f(!llvm.ptr {llvm.byval})

// -----

// expected-error @below {{"llvm.align" should be an integer attribute}}
llvm.func @f(!llvm.ptr {llvm.align})

// -----

// expected-error @below {{"llvm.signext" attribute attached to non-integer LLVM type}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @below {{"llvm.readnone" attribute attached to non-pointer LLVM type}}
llvm.func @f(f32 {llvm.readnone})

// -----

// expected-error @below {{"llvm.sret" is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.sret = i8})

// -----

// expected-error @below {{expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
llvm.func @f() -> (!llvm.void {llvm.noundef})

// -----

// expected-error @below {{"llvm.nonnull" attribute attached to non-pointer LLVM type}}
func.func private @f(i8 {llvm.nonnull})

// -----

// expected-error @below {{type can only be omitted for string globals}}
llvm.mlir.global @g(1)

// -----

// expected-error @below {{expected zero or one type}}
llvm.mlir.global @g() : i8, i8

// -----

// expected-error @below {{expects type to be a valid element type for an LLVM global}}
llvm.mlir.global @g() : !llvm.label

// -----

// expected-error @below {{expects type to be a valid element type for an LLVM global}}
llvm.mlir.global @g() : index

// -----

// expected-error @below {{requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global @g("ab") : i16

// -----

// expected-error @below {{this target extension type cannot be used in a global}}
llvm.mlir.global @g() : !llvm.target<"t">

// -----

// expected-error @below {{global with target extension type can only be initialized with zero-initializer}}
llvm.mlir.global @g(0) : !llvm.target<"spirv.Event">

// -----

// expected-error @below {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g(1) : i64

// -----

// expected-error @below {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g("\00")

// -----

// expected-error @below {{expected array type for 'appending' linkage}}
llvm.mlir.global appending @g() : i64

// -----

// expected-error @below {{alignment attribute is not a power of 2}}
llvm.mlir.global @g() {alignment = 3} : i64

// -----

// expected-error @below {{attribute 'addr_space' failed to satisfy constraint: 32-bit signless integer attribute whose value is non-negative}}
llvm.mlir.global @g() {addr_space = -1 : i32} : i64

// -----

// expected-error @below {{expected comdat symbol}}
llvm.mlir.global @g() comdat(@g) : i64

// -----

llvm.func @f() {
  // expected-error @below {{symbol's parent must have the SymbolTable trait}}
  llvm.mlir.global @g() : i8
  llvm.return
}

// -----

// expected-error @below {{initializer region cannot return void}}
llvm.mlir.global @g() : i8 {
  llvm.return
}

// -----

// expected-error @below {{expects regions to end with 'llvm.return', found 'llvm.unreachable'}}
// expected-note @below {{in custom textual format, the absence of terminator implies 'llvm.return'}}
llvm.mlir.global @g() : i8 {
  llvm.unreachable
}

// -----

// expected-error @below {{initializer region type 'i1' does not match global type 'i8'}}
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : i1
  llvm.return %0 : i1
}

// -----

// expected-error @below {{cannot have both initializer value and region}}
llvm.mlir.global @g(0) : i1 {
  %0 = llvm.mlir.zero : i1
  llvm.return %0 : i1
}

// -----

llvm.mlir.global @g() : i1 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @below {{ops with side effects not allowed in global initializers}}
  %1 = llvm.load %0 : !llvm.ptr -> i1
  llvm.return %1 : i1
}

// -----

// expected-error @below {{'common' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally}}
llvm.mlir.alias common @a : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @below {{expects type to be a valid element type for an LLVM global alias}}
llvm.mlir.alias @a : !llvm.void {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @below {{initializer region must always return a pointer}}
llvm.mlir.alias @a : i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// -----

llvm.mlir.alias @a : i8 {
  // expected-error @below {{ops with side effects are not allowed in alias initializers}}
  %0 = llvm.intr.stacksave : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

llvm.func @f() {
  // expected-error @below {{must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'}}
  llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i8
llvm.func @f() {
  // expected-error @below {{pointer address space must match address space of the referenced global or alias}}
  llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return
}

// -----

llvm.mlir.global @g() : i8
llvm.func @f() {
  // expected-error @below {{must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.func extern_weak @g()
llvm.func @f() {
  // expected-error @below {{target function with 'extern_weak' linkage not allowed}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

// expected-error @below {{'common' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage}}
llvm.mlir.ifunc common @i : !llvm.func<void ()>, !llvm.ptr @i

// -----

llvm.func @r() -> !llvm.ptr
// expected-error @below {{resolver must be a definition}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() {
  llvm.return
}
// expected-error @below {{resolver must return a pointer}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

llvm.func @r() -> !llvm.ptr {
  llvm.unreachable
}
// expected-error @below {{resolver has incorrect type}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, i8 @r

// -----

llvm.comdat @c {
  // expected-error @below {{only comdat selector symbols can appear in a comdat region}}
  llvm.func @f()
}

// -----

// expected-error @below {{ctors, priorities, and data must have the same number of elements}}
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []

// -----

// expected-error @below {{data element must be symbol or #llvm.zero}}
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [1]

// -----

// expected-error @below {{data element must be symbol or #llvm.zero}}
llvm.mlir.global_dtors dtors = [@f], priorities = [], data = [1]

// -----

// expected-error @below {{'f' does not reference a valid LLVM function}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

llvm.func @f()
// expected-error @below {{'f' does not have a definition}}
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

llvm.func @f() {
  // expected-error @below {{must appear at the module level}}
  llvm.linker_options ["a"]
  llvm.return
}

// -----

// expected-error @below {{expected a module flag attribute}}
llvm.module_flags [1]

// -----

// expected-error @below {{expected 'llvm.data_layout' to be a string attributes}}
module attributes {llvm.data_layout = 1} {}

// -----

// expected-error @below {{invalid data layout descriptor: malformed specification 'i64:63'}}
module attributes {llvm.data_layout = "e-i64:63"} {}

// -----

// expected-error @below {{invalid data layout descriptor: malformed specification '#'}}
module attributes {llvm.data_layout = "#"} {}
