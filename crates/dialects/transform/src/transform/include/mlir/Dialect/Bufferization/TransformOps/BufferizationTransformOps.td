// The steps of a schedule that bufferize.

#ifndef MLIR_DIALECT_BUFFERIZATION_TRANSFORMOPS_BUFFERIZATIONTRANSFORMOPS_TD
#define MLIR_DIALECT_BUFFERIZATION_TRANSFORMOPS_BUFFERIZATIONTRANSFORMOPS_TD

include "mlirs/Dialect/Transform/Steps.td"

def LayoutMapOption : I32EnumAttr<"LayoutMapOption", "option for map layout", [
  I32EnumAttrCase<"InferLayoutMap", 0>, I32EnumAttrCase<"IdentityLayoutMap", 1>,
  I32EnumAttrCase<"FullyDynamicLayoutMap", 2>,
]> {
  let cppNamespace = "::mlir::transform";
}

def OneShotBufferizeOp : Transform_Rewrite<"bufferization.one_shot_bufferize", "Turns tensors into buffers"> {
  let description = [{
    Does what `--one-shot-bufferize` does, to each module or function.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %h
        {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, OptionalAttr<LayoutMapOption>:$function_boundary_type_conversion,
                       DefaultValuedAttr<BoolAttr, "false">:$allow_return_allocs_from_loops,
                       DefaultValuedAttr<BoolAttr, "false">:$allow_unknown_ops,
                       DefaultValuedAttr<BoolAttr, "false">:$bufferize_function_boundaries,
                       DefaultValuedAttr<BoolAttr, "false">:$dump_alias_sets,
                       DefaultValuedAttr<BoolAttr, "false">:$test_analysis_only,
                       DefaultValuedAttr<BoolAttr, "false">:$print_conflicts,
                       DefaultValuedAttr<BoolAttr, "true">:$check_parallel_regions,
                       DefaultValuedStrAttr<StrAttr, "memref.copy">:$memcpy_op);
  let assemblyFormat = "(`layout` `{` $function_boundary_type_conversion^ `}`)? $target"
      # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def EliminateEmptyTensorsOp
    : Transform_Action<"bufferization.eliminate_empty_tensors", "Computes in place what is later inserted"> {
  let description = [{
    Does what `--eliminate-empty-tensors` does, inside each target.

    ```mlir
    // Given %h: !transform.any_op
    transform.bufferization.eliminate_empty_tensors %h : !transform.any_op
    ```
  }];
}

def EmptyTensorToAllocTensorOp
    : Transform_Rewrite<"bufferization.empty_tensor_to_alloc_tensor", "Makes an empty tensor an allocation"> {
  let description = [{
    Replaces each `tensor.empty` with a `bufferization.alloc_tensor`.

    ```mlir
    // Given %h: !transform.op<"tensor.empty">
    %new = transform.bufferization.empty_tensor_to_alloc_tensor %h
        : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    ```
  }];
  let arguments = (ins Transform_ConcreteOpType<"tensor.empty">:$target);
  let results = (outs Transform_ConcreteOpType<"bufferization.alloc_tensor">:$transformed);
}

#endif // MLIR_DIALECT_BUFFERIZATION_TRANSFORMOPS_BUFFERIZATIONTRANSFORMOPS_TD
