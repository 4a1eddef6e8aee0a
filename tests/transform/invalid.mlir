// RUN: --split-input-file --verify-diagnostics

// expected-error @below {{expects the entry block to have at least one argument}}
transform.sequence failures(propagate) {
}

// -----

// expected-error @below {{expects the first entry block argument to be of type implementing TransformHandleTypeInterface}}
transform.sequence failures(propagate) {
^bb0(%n: index):
}

// -----

!op = !transform.any_op
// expected-note @below {{argument #1 does not}}
// expected-error @below {{expects trailing entry block arguments to be of type implementing}}
transform.sequence failures(propagate) {
^bb0(%h: !op, %n: index):
}

// -----

!op = !transform.any_op
// expected-note @below {{nested in another possible top-level op}}
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects operands to be provided for a nested op}}
  transform.sequence failures(suppress) {
  ^bb0(%inner: !op):
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{nested in another possible top-level op}}
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects operands to be provided for a nested op}}
  transform.sequence %h : !op failures(suppress) {
  ^bb0(%inner: !op, %more: !op):
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects the type of the block argument to match the type of the operand}}
  transform.sequence %h : !op failures(suppress) {
  ^bb0(%inner: !transform.op<"scf.for">):
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{does not expect extra operands when used as top-level}}
  "transform.sequence"(%h) <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 1>}> ({
  ^bb0(%inner: !op):
    transform.yield
  }) : (!op) -> ()
}

// -----

!op = !transform.any_op
// expected-error @below {{expected children ops to implement TransformOpInterface}}
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-note @below {{op without interface}}
  %one = arith.constant 1 : index
}

// -----

!op = !transform.any_op
// expected-error @below {{expects the types of the terminator operands to match the types of the result}}
%r = transform.sequence -> !op failures(propagate) {
^bb0(%h: !op):
  // expected-note @below {{terminator}}
  transform.yield
}

// -----

!op = !transform.any_op
// expected-error @below {{block argument #0 has more than one potential consumer}}
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-note @below {{used here as operand #0}}
  transform.loop.unroll %h {factor = 2} : !op
  // expected-note @below {{used here as operand #0}}
  transform.loop.unroll %h {factor = 2} : !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{result #0 has more than one potential consumer}}
  %p = transform.get_parent_op %h : (!op) -> !op
  // expected-note @below {{used here as operand #0}}
  transform.loop.unroll %p {factor = 2} : !op
  // expected-note @below {{used here as operand #0}}
  transform.foreach %p : !op {
  ^bb0(%one: !op):
    transform.loop.unroll %one {factor = 2} : !op
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects at least one region}}
  "transform.alternatives"(%h) : (!op) -> ()
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects terminator operands to have the same type as results of the operation}}
  %r = transform.alternatives %h : !op -> !op {
  ^bb0(%a: !op):
    transform.yield %a : !op
  }, {
  ^bb0(%b: !op):
    // expected-note @below {{terminator}}
    transform.yield
  }
}

// -----

// expected-error @below {{expects the entry block to have at least one argument}}
transform.alternatives {
  transform.yield
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects the same number of targets as the body has block arguments}}
  transform.foreach %h : !op {
  ^bb0(%a: !op, %b: !op):
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects co-indexed targets and the body's block arguments to have the same op/value/param type}}
  transform.foreach %h : !op {
  ^bb0(%a: !transform.any_value):
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects the same number of results as the yield terminator has operands}}
  transform.foreach %h : !op -> !op {
  ^bb0(%a: !op):
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects co-indexed results and yield operands to have the same op/value/param type}}
  transform.foreach %h : !op -> !transform.any_value {
  ^bb0(%a: !op):
    transform.yield %a : !op
  }
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expected children ops to implement PatternDescriptorOpInterface}}
  transform.apply_patterns to %h {
    // expected-note @below {{op without interface}}
    transform.print
  } : !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expected the type of the parameter attribute ('i64') to match the parameter type ('i32')}}
  %n = transform.num_associations %h : (!op) -> !transform.param<i32>
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{overflow_result is not a valid result index}}
  %r:2 = transform.split_handle %h {overflow_result = 2} : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expected the listed values to be unique}}
  %v = transform.get_operand %h[1, 1] : (!op) -> !transform.any_value
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expected '('}}
  %r = transform.structured.generalize %h : !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{whose value is positive}}
  transform.loop.unroll %h {factor = 0} : !op
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{either (packed_)num_threads or (packed_)tile_sizes must be specified}}
  %r:2 = transform.structured.tile_using_forall %h : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{expects 2 loop results}}
  %r:2 = transform.structured.fuse %h tile_sizes [2, 2] : (!op) -> (!op, !op)
}

// -----

!op = !transform.any_op
transform.sequence failures(propagate) {
^bb0(%h: !op):
  // expected-error @below {{unsupported alloc op}}
  %r:2 = transform.structured.bufferize_to_allocation %h {alloc_op = "malloc"} : !op
}

// -----

// expected-error @below {{only supports integer types with width <=64}}
func.func private @f(!transform.param<f32>)

// -----

// expected-error @below {{unknown attribute}}
module attributes {transform.mystery} {
}

// -----

// expected-error @below {{can only be attached to operations with symbol tables}}
func.func private @f() attributes {transform.with_named_sequence}

// -----

// expected-error @below {{must be a string}}
func.func private @f() attributes {transform.target_tag = 1}

// -----

// expected-note @below {{symbol table operation}}
module {
  // expected-error @below {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence @a() {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{ancestor transform op}}
  transform.named_sequence @outer() {
    builtin.module attributes {transform.with_named_sequence} {
      // expected-error @below {{cannot be defined inside another transform op}}
      transform.named_sequence @a() {
        transform.yield
      }
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.sequence failures(propagate) {
  ^bb0(%h: !op):
    // expected-error @below {{symbol's parent must have the SymbolTable trait}}
    transform.named_sequence @a() {
      transform.yield
    }
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{expected a non-empty body block}}
  "transform.named_sequence"() <{function_type = () -> (), sym_name = "a"}> ({
  ^bb0:
  }) : () -> ()
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{expected 'transform.yield' as terminator}}
  transform.named_sequence @a() {
    // expected-note @below {{terminator}}
    ub.unreachable
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%h: !op {transform.readonly}) -> !op {
    // expected-error @below {{expected terminator to have as many operands as the parent op has results}}
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%h: !op {transform.readonly}) -> !transform.param<i32> {
    // expected-error @below {{the type of the terminator operand #0 must match the type of the corresponding parent op result}}
    transform.yield %h : !op
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence @a(%h: !op)
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 cannot be both readonly and consumed}}
  transform.named_sequence @a(%h: !op {transform.readonly, transform.consumed}) {
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @a(%h: !op {transform.readonly}) {
    transform.loop.unroll %h {factor = 2} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-note @below {{no effects specified for operand #0}}
  transform.named_sequence @a(%h: !op) {
    transform.yield
  }
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{must provide consumed/readonly status for arguments of external or called ops}}
    transform.include @a failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @a(%h: !op {transform.readonly}) {
    transform.include @a failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-note @below {{operation on recursion stack}}
  transform.named_sequence @a(%h: !op {transform.readonly}) {
    transform.include @b failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    transform.include @a failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{does not reference a named transform sequence}}
    transform.include @missing failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func private @a()
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{does not reference a named transform sequence}}
    transform.include @a failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%h: !op {transform.readonly}, %g: !op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{incorrect number of operands for callee}}
    transform.include @a failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%n: !transform.param<i32> {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{operand type mismatch}}
    transform.include @a failures(propagate) (%h) : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%h: !op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{incorrect number of results for callee}}
    %r = transform.include @a failures(propagate) (%h) : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  transform.named_sequence @b(%h: !op {transform.readonly}) {
    // expected-error @below {{type of result #0 must implement the same transform dialect interface as the corresponding callee result}}
    %r = transform.include @a failures(propagate) (%h) : (!op) -> !transform.param<i32>
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{unresolved matcher symbol @matcher}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{unresolved action symbol @action}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @matcher() {
    transform.yield
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{the number of operands (1) doesn't match the number of matcher arguments (0) for @matcher}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @matcher(%n: !transform.param<i32> {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{mismatching type interfaces for operand and matcher argument #0 of matcher @matcher}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @matcher(%h: !op {transform.consumed}) {
    transform.loop.unroll %h {factor = 2} : !op
    transform.yield
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{does not expect matcher symbol to consume its operand #0}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{mismatching number of matcher results and action arguments between @matcher (1) and @action (0)}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  transform.named_sequence @action(%n: !transform.param<i32> {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{mismatching type interfaces for matcher result and action argument #0}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @action(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{the number of action results (1) for @action doesn't match the number of extra op results (0)}}
    %r = transform.foreach_match in %h @matcher -> @action : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @action(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  transform.named_sequence @main(%h: !op {transform.consumed}) {
    // expected-error @below {{mismatching type interfaces for action result #0 of action @action and op result}}
    %r:2 = transform.foreach_match in %h @matcher -> @action : (!op) -> (!op, !transform.param<i32>)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%h: !op {transform.readonly}) {
    // expected-error @below {{unresolved matcher symbol @matcher}}
    %r = transform.collect_matching @matcher in %h : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher() {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.readonly}) {
    // expected-error @below {{expected the matcher to take one operation handle argument}}
    %r = transform.collect_matching @matcher in %h : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op) {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.readonly}) {
    // expected-error @below {{expected the matcher argument to be marked readonly}}
    %r = transform.collect_matching @matcher in %h : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%h: !op {transform.readonly}) {
    // expected-error @below {{expected the matcher to yield as many values as op has results (1), got 0}}
    %r = transform.collect_matching @matcher in %h : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%h: !op {transform.readonly}) -> !op {
    transform.yield %h : !op
  }
  transform.named_sequence @main(%h: !op {transform.readonly}) {
    // expected-error @below {{mismatching type interfaces for matcher result and op result #0}}
    %r = transform.collect_matching @matcher in %h : (!op) -> !transform.param<i32>
    transform.yield
  }
}
