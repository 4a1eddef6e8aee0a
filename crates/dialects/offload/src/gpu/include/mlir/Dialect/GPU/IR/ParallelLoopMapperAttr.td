// The attribute that hands the dimensions of an `scf.parallel` to blocks and threads.

#ifndef PARALLEL_LOOP_MAPPER_ATTR
#define PARALLEL_LOOP_MAPPER_ATTR

include "mlir/Dialect/GPU/IR/GPUBase.td"

def ProcessorEnum : I64EnumAttr<"Processor", "processor for loop mapping", [
    I64EnumAttrCase<"BlockX", 0, "block_x">, I64EnumAttrCase<"BlockY", 1, "block_y">,
    I64EnumAttrCase<"BlockZ", 2, "block_z">, I64EnumAttrCase<"ThreadX", 3, "thread_x">,
    I64EnumAttrCase<"ThreadY", 4, "thread_y">, I64EnumAttrCase<"ThreadZ", 5, "thread_z">,
    I64EnumAttrCase<"Sequential", 6, "sequential">]> {
  let cppNamespace = "::mlir::gpu";
  let genSpecializedAttr = 0;
}

def ParallelLoopDimMappingAttr : GPU_Attr<"ParallelLoopDimMapping", "loop_dim_map"> {
  let summary = "Where one dimension of a loop runs";
  let description = "`map` turns the processor's id into a round, and `bound` turns the trip count into a launch size.";
  let parameters = (ins EnumParameter<ProcessorEnum>:$processor, "AffineMap":$map, "AffineMap":$bound);
  let assemblyFormat = "`<` struct(params) `>`";
}

def ParallelLoopMappingAttr
    : TypedArrayAttrBase<ParallelLoopDimMappingAttr, "parallel loop to processor mapping attribute">;

#endif // PARALLEL_LOOP_MAPPER_ATTR
