// Where a thread is, and what it does together with others.

def GPU_Dimension : GPU_Keywords<"Dimension", "a dimension, either 'x', 'y', or 'z'", ["x", "y", "z"]>;
def GPU_DimensionAttr : EnumAttr<GPU_Dialect, GPU_Dimension, "dim">;

class GPU_IndexOp<string mnemonic, string brief>
    : GPU_Op<mnemonic, [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]>,
      GPU_Doc<brief, brief # ", along one dimension. A launch must stay within `upper_bound`.",
              "", ["%n = gpu." # mnemonic # " x"]> {
  let arguments = (ins GPU_DimensionAttr:$dimension, OptionalAttr<IndexAttr>:$upper_bound);
  let results = (outs Index);
  let assemblyFormat = "$dimension (`upper_bound` $upper_bound^)? attr-dict";
}

def GPU_ThreadIdOp : GPU_IndexOp<"thread_id", "The position of the thread in its block">;
def GPU_BlockIdOp : GPU_IndexOp<"block_id", "The position of the block in the grid">;
def GPU_GlobalIdOp : GPU_IndexOp<"global_id", "The position of the thread in the whole grid">;
def GPU_ClusterIdOp : GPU_IndexOp<"cluster_id", "The position of the cluster in the grid">;
def GPU_ClusterBlockIdOp : GPU_IndexOp<"cluster_block_id", "The position of the block in its cluster">;
def GPU_BlockDimOp : GPU_IndexOp<"block_dim", "How many threads a block has">;
def GPU_GridDimOp : GPU_IndexOp<"grid_dim", "How many blocks the grid has">;
def GPU_ClusterDimOp : GPU_IndexOp<"cluster_dim", "How many clusters the grid has">;
def GPU_ClusterDimBlocksOp : GPU_IndexOp<"cluster_dim_blocks", "How many blocks a cluster has">;

class GPU_SubgroupIndexOp<string mnemonic, string brief, bit hasType = 1> : GPU_Op<mnemonic, [Pure]>,
    GPU_Doc<brief, brief # ". A launch must stay within `upper_bound`.",
              "", ["%n = gpu." # mnemonic # !if(hasType, " : index", "")]> {
  let arguments = (ins OptionalAttr<IndexAttr>:$upper_bound);
  let results = (outs Index:$result);
  let assemblyFormat = "(`upper_bound` $upper_bound^)? attr-dict" # !if(hasType, " `:` type($result)", "");
}

def GPU_LaneIdOp : GPU_SubgroupIndexOp<"lane_id", "The position of the thread in its subgroup", 0>;
def GPU_SubgroupIdOp : GPU_SubgroupIndexOp<"subgroup_id", "The position of the subgroup in its block">;
def GPU_NumSubgroupsOp : GPU_SubgroupIndexOp<"num_subgroups", "How many subgroups a block has">;
def GPU_SubgroupSizeOp : GPU_SubgroupIndexOp<"subgroup_size", "How many threads a subgroup has">;

def GPU_BarrierOp : GPU_Op<"barrier">,
    GPU_Doc<"Waits for the other threads of the block",
      "Past it, each thread sees what the others wrote before it. All threads of the block must reach it, or none.", "",
      ["gpu.barrier"]> {
  let assemblyFormat = "attr-dict";
  let hasCanonicalizer = 1;
}

def GPU_AllReduceOperation : GPU_LowerCaseKeywords<"AllReduceOperation",
  "built-in reduction operations supported by gpu.allreduce.",
  ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf"]>;
def GPU_AllReduceOperationAttr : EnumAttr<GPU_Dialect, GPU_AllReduceOperation, "all_reduce_op">;

defvar GPU_ReductionExample = [
  "%product = gpu.all_reduce %x {", "^bb0(%a: f32, %b: f32):", "  %both = arith.mulf %a, %b : f32",
  "  gpu.yield %both : f32", "} : (f32) -> f32"];

def GPU_AllReduceOp : GPU_Op<"all_reduce", [SameOperandsAndResultType, IsolatedFromAbove]>,
    GPU_Doc<"Combines a value over the block",
      "Every thread gets the result. Either a keyword or the region says how two values combine. `uniform` promises that\n"
      "all threads of the block reach it together.",
      "%x: f32", !listconcat(["%sum = gpu.all_reduce add %x {} : (f32) -> f32"], GPU_ReductionExample)> {
  let arguments = (ins AnyIntegerOrFloat:$value, OptionalAttr<GPU_AllReduceOperationAttr>:$op, UnitAttr:$uniform);
  let results = (outs AnyIntegerOrFloat:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = [{
    custom<AllReduceOperation>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
  let hasRegionVerifier = 1;
}

def GPU_YieldOp : GPU_Op<"yield", [Pure, ReturnLike, Terminator]>,
    GPU_Doc<"Hands values to the op around it", "Ends the region of `gpu.all_reduce` or `gpu.warp_execute_on_lane_0`.",
      "%x: f32", GPU_ReductionExample> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def AnyIntegerOrFloatOr1DVector : AnyTypeOf<[AnyIntegerOrFloat, FixedVectorOfRankAndType<[1], [AnyIntegerOrFloat]>]>;

def GPU_SubgroupReduceOp : GPU_Op<"subgroup_reduce", [SameOperandsAndResultType]>,
    GPU_Doc<"Combines a value over the subgroup",
      "A vector is combined element by element. With `cluster`, the lanes fall into groups of `size` that are `stride`\n"
      "apart, and each group has its own result.",
      "%x: f32", ["%sum = gpu.subgroup_reduce add %x cluster(size = 4) : (f32) -> f32"]> {
  let arguments = (ins AnyIntegerOrFloatOr1DVector:$value, GPU_AllReduceOperationAttr:$op, UnitAttr:$uniform,
                       OptionalAttr<I32Attr>:$cluster_size, DefaultValuedAttr<I32Attr, "1">:$cluster_stride);
  let results = (outs AnyIntegerOrFloatOr1DVector:$result);
  let assemblyFormat = [{
    custom<AllReduceOperation>($op) $value (`uniform` $uniform^)?
    (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def GPU_ShuffleMode : GPU_I32Enum<"ShuffleMode", "Indexing modes supported by gpu.shuffle.", [
  I32EnumAttrCase<"XOR", 0, "xor">, I32EnumAttrCase<"UP", 2, "up">, I32EnumAttrCase<"DOWN", 1, "down">,
  I32EnumAttrCase<"IDX", 3, "idx">]>;
def GPU_ShuffleModeAttr : EnumAttr<GPU_Dialect, GPU_ShuffleMode, "shuffle_mode">;

def GPU_ShuffleOp : GPU_Op<"shuffle", [Pure, AllTypesMatch<["value", "shuffleResult"]>]>,
    GPU_Doc<"Takes a value from another lane",
      "Lane `k` reads lane `k ^ offset`, `k - offset`, `k + offset` or `offset`, for `xor`, `up`, `down` and `idx`. The\n"
      "first `width` lanes take part, and `valid` says whether the lane that was read is among them.",
      "%x: f32, %offset: i32, %width: i32", ["%other, %valid = gpu.shuffle xor %x, %offset, %width : f32"]> {
  let arguments = (ins AnyIntegerOrFloatOr1DVector:$value, I32:$offset, I32:$width, GPU_ShuffleModeAttr:$mode);
  let results = (outs AnyIntegerOrFloatOr1DVector:$shuffleResult, I1:$valid);
  let assemblyFormat = "$mode $value `,` $offset `,` $width attr-dict `:` type($value)";
}

def GPU_RotateOp : GPU_Op<"rotate", [Pure, AllTypesMatch<["value", "rotateResult"]>]>,
    GPU_Doc<"Passes values round a ring of lanes",
      "Lane `k` reads lane `(k + offset) % width`. `valid` says whether `k` is below `width`.",
      "%x: f32", ["%next, %valid = gpu.rotate %x, 1, 16 : f32"]> {
  let arguments = (ins AnyIntegerOrFloatOr1DVector:$value, ConfinedAttr<I32Attr, [IntMinValue<0>]>:$offset,
                       ConfinedAttr<I32Attr, [IntPowerOf2]>:$width);
  let results = (outs AnyIntegerOrFloatOr1DVector:$rotateResult, I1:$valid);
  let assemblyFormat = "$value `,` $offset `,` $width attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def GPU_BroadcastType
    : GPU_Keywords<"BroadcastType", "a lane to broadcast from", ["first_active_lane", "specific_lane"]>;
def GPU_BroadcastTypeAttr : EnumAttr<GPU_Dialect, GPU_BroadcastType, "broadcast">;

def GPU_SubgroupBroadcastOp : GPU_Op<"subgroup_broadcast", !listconcat(
      [NoMemoryEffect, AllTypesMatch<["result", "src"]>, ConditionallySpeculatable], ElementwiseMappable.traits)>,
    GPU_Doc<"Gives all lanes the value of one",
      "That is the lowest lane that reaches the op, or the one whose number all of them give.",
      "%x: f32, %lane: i32", ["%shared = gpu.subgroup_broadcast %x, specific_lane %lane : f32"]> {
  let arguments = (ins AnyType:$src, Optional<I32>:$lane, GPU_BroadcastTypeAttr:$broadcast_type);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def GPU_WarpExecuteOnLane0Op : GPU_Op<"warp_execute_on_lane_0",
      [RegionBranchOpInterface, SingleBlockImplicitTerminator<"gpu::YieldOp">, RecursiveMemoryEffects]>,
    GPU_Doc<"Runs a region on the first lane alone",
      "A vector whose type differs between the outside and the inside is spread over the lanes: the region sees all of\n"
      "it, and each lane its own part.",
      "%lane: index, %part: vector<4xf32>",
      ["%back = gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<4xf32>) -> (vector<4xf32>) {",
       "^bb0(%whole: vector<128xf32>):", "  gpu.yield %whole : vector<128xf32>", "}"]> {
  let arguments = (ins Index:$laneid, I64Attr:$warp_size, Variadic<AnyType>:$args);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$warpRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
