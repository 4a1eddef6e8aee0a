// RUN: --split-input-file --verify-diagnostics

llvm.func @f() {
  // expected-error @below {{'missing' does not reference a symbol in the current scope}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.mlir.global @g() : i8
llvm.func @f() {
  // expected-error @below {{'g' does not reference a valid LLVM function or IFunc}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(...)
llvm.func @f() {
  // expected-error @below {{missing var_callee_type attribute for vararg call}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @f() {
  // expected-error @below {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32, ...)
llvm.func @f() {
  // expected-error @below {{incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
  llvm.call @g() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @f(%c: i1) {
  // expected-error @below {{operand type mismatch for operand 0: 'i1' != 'i32'}}
  llvm.call @g(%c) : (i1) -> ()
  llvm.return
}

// -----

llvm.func @g() -> i8
llvm.func @f() {
  // expected-error @below {{expected function call to produce a value}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g() -> i8
llvm.func @f() {
  // expected-error @below {{result type mismatch: 'i1' != 'i8'}}
  llvm.call @g() : () -> i1
  llvm.return
}

// -----

llvm.func @g()
llvm.func @f() {
  // expected-error @below {{calling function with void result must not produce values}}
  llvm.call @g() : () -> i1
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{indirect call expects a pointer as callee: 'i32'}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected indirect call to have 2 trailing types}}
  llvm.call %p() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected '('}}
  // expected-error @below {{expected direct call to have 1 trailing types}}
  llvm.call @f() : i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected '('}}
  // expected-error @below {{expected trailing function type}}
  llvm.call %p() : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected function with 0 or 1 result}}
  llvm.call @f() : () -> (i8, i8)
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected a non-void result type}}
  llvm.call @f() : () -> !llvm.void
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 0 types}}
  llvm.call @f(%i) : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{attribute 'callee' occurs more than once in the attribute list}}
  llvm.call @f() {callee = @f} : () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to be a variadic function type}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to have at most 0 parameters}}
  llvm.call %p() vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{var_callee_type parameter type mismatch: 'i8' != 'i32'}}
  llvm.call %p(%i) vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, (i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to return void}}
  llvm.call %p() vararg(!llvm.func<i8 (...)>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{var_callee_type return type mismatch: 'i8' != 'i1'}}
  llvm.call %p() vararg(!llvm.func<i8 (...)>) : !llvm.ptr, () -> i1
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected string}}
  // expected-error @below {{expect operand bundle tag}}
  llvm.call %p() [1] : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected 1 types for operand bundle operands for operand bundle #0, but actually got 2}}
  llvm.call %p() ["a"(%i : i32, i32)] : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{expected 1 operand bundle tags, but actually got 0}}
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> ()
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{operand bundle tag must be a StringAttr}}
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1]}> : (i1) -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "x"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{tail call kind 'musttail' is not supported by this operation}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{first operation in unwind destination should be a llvm.landingpad operation}}
  llvm.invoke %p() to ^a unwind ^a : !llvm.ptr, () -> ()
^a:
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{llvm.landingpad needs to be in a function with a personality}}
  llvm.landingpad cleanup : i8
  llvm.return
}

// -----

llvm.func @f() attributes {personality = @f} {
  // expected-error @below {{landingpad instruction expects at least one clause or cleanup attribute}}
  llvm.landingpad : i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-error @below {{clause #0 is not a known constant - null, addressof, bitcast}}
  llvm.landingpad (catch %p : !llvm.ptr) : i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) attributes {personality = @f} {
  // expected-note @below {{global addresses expected as operand to bitcast used in clauses for landingpad}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  // expected-error @below {{constant clauses expected}}
  llvm.landingpad (catch %0 : !llvm.ptr) : i8
  llvm.return
}

// -----

// expected-error @below {{'llvm.landingpad' should have a consistent result type inside a function}}
llvm.func @f() attributes {personality = @f} {
  llvm.landingpad cleanup : i8
  llvm.landingpad cleanup : i1
  llvm.return
}

// -----

// expected-error @below {{'llvm.resume' should have a consistent input type inside a function}}
llvm.func @f(%i: i32) attributes {personality = @f} {
  llvm.landingpad cleanup : i8
  llvm.resume %i : i32
^a:
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @f(%i: i32) {
  // expected-error @below {{expected no operands}}
  llvm.return %i : i32
^a:
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @f() -> i8 {
  // expected-error @below {{expected 1 operand}}
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @f(%c: i1) -> i8 {
  // expected-error @below {{mismatching result types}}
  llvm.return %c : i1
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  llvm.cond_br %c weights([1]), ^a, ^a
^a:
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  llvm.cond_br %c weights([0, 0]), ^a, ^a
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  llvm.switch %i : i32, ^a [1: ^a] {branch_weights = array<i32: 1>}
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{branch has 1 operands for successor #1, but target block has 0}}
  llvm.switch %i : i32, ^a [1: ^a(%i : i32)]
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{branch has 1 operands for successor #0, but target block has 0}}
  llvm.indirectbr %p : !llvm.ptr, [^a(%i : i32)]
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expects number of case values to match number of case destinations}}
  "llvm.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expects case value type to match condition value type}}
  "llvm.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @below {{duplicate block tag '1' in the same function:}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expects an existing block label target in the referenced function}}
  llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expects an existing block label target in the referenced function}}
  llvm.blockaddress <function = @g, tag = <id = 1>> : !llvm.ptr
  llvm.return
}
