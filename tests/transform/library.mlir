// RUN: --transform-preload-library=transform-library-paths=marks.mlir --transform-interpreter --test-transform-dialect-erase-schedule
// RUN: --transform-preload-library=transform-library-paths=marks.mlir '--transform-interpreter=entry-point=mark debug-payload-root-tag=chosen' --test-transform-dialect-erase-schedule
// RUN: ! --transform-interpreter
// RUN: ! --transform-interpreter=entry-point=absent

func.func private @first()
func.func private @second() attributes {transform.target_tag = "chosen"}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @mark(!transform.any_op {transform.readonly})

  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @mark failures(propagate) (%0) : (!transform.any_op) -> ()
    transform.yield
  }
}
