// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule

// From one op to its neighbours.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %parent = transform.get_parent_op %0 : (!op) -> !op
    transform.annotate %parent "parent" : !op
    %left = transform.get_producer_of_operand %0[0] : (!op) -> !op
    %users = transform.get_consumers_of_result %left[0] : (!op) -> !op
    transform.annotate %users "uses_left" : !op
    %last = transform.get_operand %0[-1] : (!op) -> !transform.any_value
    %right = transform.get_defining_op %last : (!transform.any_value) -> !op
    transform.annotate %right "right" : !op
    %result = transform.get_result %0[all] : (!op) -> !transform.any_value
    %type = transform.get_type %result : (!transform.any_value) -> !transform.type
    transform.annotate %0 "type" = %type : !op, !transform.type
    transform.yield
  }
}

// -----

// Joining, repeating, choosing and counting.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %1 = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %all = transform.merge_handles %0, %1 : !op
    %twice = transform.replicate num(%0) %all : !op, !op
    %sums = transform.select "arith.addi" in %twice : (!op) -> !op
    %count = transform.num_associations %sums : (!op) -> !transform.param<i64>
    %first, %rest = transform.split_handle %all {overflow_result = 1} : (!op) -> (!op, !op)
    transform.annotate %first "first" : !op
    %typed = transform.cast %1 : !op to !transform.op<"arith.addi">
    transform.annotate %typed "count" = %count : !transform.op<"arith.addi">, !transform.param<i64>
    transform.yield
  }
}

// -----

// An action on each match, and a list of matches.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_sum(%h: !op {transform.readonly}) -> !op {
    transform.match.operation_name %h ["arith.addi"] : !op
    transform.yield %h : !op
  }
  transform.named_sequence @is_product(%h: !op {transform.readonly}) -> !op {
    transform.match.operation_name %h ["arith.muli"] : !op
    transform.yield %h : !op
  }
  transform.named_sequence @mark(%h: !op {transform.readonly}) {
    transform.annotate %h "marked" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %sums = transform.collect_matching @is_sum in %root : (!op) -> !op
    transform.include @mark failures(propagate) (%sums) : (!op) -> ()
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %new = transform.foreach_match in %f @is_product -> @mark : (!op) -> !op
    transform.yield
  }
}

// -----

// The first alternative is undone.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %f : !op {
    ^bb0(%scope: !op):
      transform.apply_dce to %scope : !op
      transform.match.operation_empty %scope : !op
    }, {
    ^bb0(%scope: !op):
      transform.apply_cse to %scope : !op
    }
    transform.yield
  }
}

// -----

// A sequence goes on past a failure that it suppresses.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %0 = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    transform.foreach %0 : !op {
    ^bb0(%one: !op):
      transform.sequence %one : !op failures(suppress) {
      ^bb0(%h: !op):
        %1 = transform.structured.generalize %h : (!op) -> !op
        transform.annotate %f "reached" : !op
      }
    }
    transform.yield
  }
}

// -----

// Printing.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    transform.print %0 {name = "products"} : !op
    transform.yield
  }
}
