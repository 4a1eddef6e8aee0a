// RUN: --print-callgraph --view-call-graph
// RUN: --view-op-graph=print-attrs=false
// RUN: --pass-pipeline=builtin.module(func.func(cse),symbol-dce) --mlir-print-ir-after-all --mlir-print-ir-after-change --mlir-pass-statistics
// RUN: ! --pass-pipeline=builtin.module(func.func(inline))
// RUN: ! --pass-pipeline=func.func(cse)
// RUN: ! --canonicalize=max-iteration=1
// RUN: ! --cse --pass-pipeline=any(cse)

func.func private @external()
func.func @ping(%f: () -> ()) {
  call @pong(%f) : (() -> ()) -> ()
  call_indirect %f() : () -> ()
  return
}
func.func @pong(%f: () -> ()) {
  %unused = arith.constant 0 : i32
  call @ping(%f) : (() -> ()) -> ()
  call @external() : () -> ()
  return
}
