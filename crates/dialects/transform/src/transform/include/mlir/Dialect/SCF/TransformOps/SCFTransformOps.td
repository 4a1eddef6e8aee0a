// The steps of a schedule that transform loops.

#ifndef MLIR_DIALECT_SCF_TRANSFORMOPS_SCFTRANSFORMOPS_TD
#define MLIR_DIALECT_SCF_TRANSFORMOPS_SCFTRANSFORMOPS_TD

include "mlirs/Dialect/Transform/Steps.td"

def LoopUnrollOp : Transform_Action<"loop.unroll", "Unrolls a loop"> {
  let description = [{
    Has each round of an `scf.for` or `affine.for` do `factor` of the old ones. A second loop does those that are left
    over.

    ```mlir
    // Given %h: !transform.any_op
    transform.loop.unroll %h {factor = 4} : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, ConfinedAttr<I64Attr, [IntPositive]>:$factor);
}

def LoopPeelOp : Transform_Step<"loop.peel", "Splits a round off a loop"> {
  let description = [{
    Makes the last, partial round of each `scf.for` a loop of its own, or with `peel_front` the first. Gives the main
    loops, then the new ones.

    ```mlir
    // Given %h: !transform.op<"scf.for">
    %main, %rest = transform.loop.peel %h : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_ConcreteOpType<"scf.for">:$target, DefaultValuedAttr<BoolAttr, "false">:$peel_front,
                       DefaultValuedAttr<BoolAttr, "false">:$fail_if_already_divisible);
  let results = (outs Transform_Ops:$peeled_loop, Transform_Ops:$remainder_loop);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def LoopCoalesceOp : Transform_Rewrite<"loop.coalesce", "Makes a nest of loops one loop"> {
  let description = [{
    Replaces the perfect nest that starts at each target with one loop over all its rounds.

    ```mlir
    // Given %h: !transform.any_op
    %loop = transform.loop.coalesce %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
}

def LoopOutlineOp : Transform_Step<"loop.outline", "Moves an op into a function"> {
  let description = [{
    Moves each target into a new function, of the values that it uses, and calls that. Gives the functions, then the
    calls.

    ```mlir
    // Given %h: !transform.any_op
    %function, %call = transform.loop.outline %h {func_name = "kernel"}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, StrAttr:$func_name);
  let results = (outs Transform_Ops:$function, Transform_Ops:$call);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def ForallToForOp : Transform_Rewrite<"loop.forall_to_for", "Makes an scf.forall a nest of scf.for"> {
  let description = [{
    Replaces one `scf.forall` on buffers with an `scf.for` for each counter, and gives each in a result of its own.

    ```mlir
    // Given %h: !transform.any_op
    %outer, %inner = transform.loop.forall_to_for %h : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let results = (outs Variadic<Transform_Ops>:$transformed);
}

def ForallToParallelOp : Transform_Rewrite<"loop.forall_to_parallel", "Makes an scf.forall an scf.parallel"> {
  let description = [{
    Replaces one `scf.forall` on buffers with an `scf.parallel`.

    ```mlir
    // Given %h: !transform.any_op
    %loop = transform.loop.forall_to_parallel %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let results = (outs Variadic<Transform_Ops>:$transformed);
}

def HoistLoopInvariantSubsetsOp
    : Transform_Action<"loop.hoist_loop_invariant_subsets", "Has a loop carry a part of a tensor"> {
  let description = [{
    Where every round of a loop reads and replaces the same part of a tensor, extracts it before the loop and inserts it
    after.

    ```mlir
    // Given %h: !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %h : !transform.any_op
    ```
  }];
}

#endif // MLIR_DIALECT_SCF_TRANSFORMOPS_SCFTRANSFORMOPS_TD
