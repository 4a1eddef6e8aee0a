// The ops of the sdy dialect.

#ifndef SDY_OPS
#define SDY_OPS

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "shardy/dialect/sdy/ir/attrs.td"

class Sdy_Op<string mnemonic, string doc, list<Trait> traits = []> : Op<Sdy_Dialect, mnemonic, traits> {
  let summary = doc;
}

def Sdy_MeshOp : Sdy_Op<"mesh", "Names a mesh", [Symbol]> {
  let description = [{
    Lets shardings refer to an arrangement of devices by a symbol.

    ```mlir
    sdy.mesh @devices = <["data"=4, "model"=2]>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Sdy_Mesh:$mesh);
  let assemblyFormat = "$sym_name `=` $mesh attr-dict";
}

def Sdy_ConstantOp : Sdy_Op<"constant", "A fixed tensor", [Pure, AllTypesMatch<["value", "output"]>]> {
  let description = [{
    A constant that is not merged with equal ones, so that each can be sharded its own way.

    ```mlir
    %ones = sdy.constant dense<1.0> : tensor<8xf32>
    ```
  }];
  let arguments = (ins ElementsAttr:$value);
  let results = (outs AnyStaticShapeTensor:$output);
  let assemblyFormat = "attr-dict $value";
}

def Sdy_ShardingGroupOp : Sdy_Op<"sharding_group", "Asks that tensors be sharded alike"> {
  let description = [{
    Puts a tensor in the group `group_id`, whose members all get one sharding.

    ```mlir
    // Given %x: tensor<8xf32>
    sdy.sharding_group %x group_id=0 : tensor<8xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$input, I64Attr:$group_id);
  let assemblyFormat = "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)";
}

//--- Ops whose result is their operand, as far as its elements go.

class Sdy_IdentityOp<string mnemonic, string doc, string written, list<Trait> traits = [Pure]>
    : Sdy_Op<mnemonic, doc, traits # [SameOperandsAndResultType]> {
  let description = doc # ". The elements stay the same.\n\n```mlir\n// Given %x: tensor<8x8xf32>\n%y = sdy." # mnemonic
                    # " " # written # " : tensor<8x8xf32>\n```";
  let results = (outs AnyType:$result);
  string ending = " attr-dict `:` type($result)";
}

class Sdy_ShardingOp<string mnemonic, string doc, list<Trait> traits>
    : Sdy_IdentityOp<mnemonic, doc, "%x <mesh<[\"a\"=2]>, [{\"a\"}, {}]>", traits> {
  let arguments = (ins AnyType:$input, Sdy_TensorSharding:$sharding);
  let assemblyFormat = "$input $sharding" # ending;
}

// One with no user says how its operand is sharded, so it is not dead.
def Sdy_ShardingConstraintOp : Sdy_ShardingOp<"sharding_constraint", "Says how a tensor is to be sharded", []>;
def Sdy_ReshardOp : Sdy_ShardingOp<"reshard", "Gives a tensor another sharding", [Pure]>;

def Sdy_DataFlowEdgeOp : Sdy_IdentityOp<"data_flow_edge", "Holds the sharding of a value that crosses regions", "%x", []> {
  let arguments = (ins AnyType:$input, OptionalAttr<Sdy_TensorSharding>:$sharding);
  let assemblyFormat = "$input (`sharding` `` `=` `` $sharding^)?" # ending;
}

def Sdy_FuncDataFlowEdgeOp : Sdy_IdentityOp<"func_data_flow_edge", "Marks a value that crosses a call", "%x", []> {
  let arguments = (ins AnyType:$operand);
  let assemblyFormat = "$operand" # ending;
}

def Sdy_PropagationBarrierOp
    : Sdy_IdentityOp<"propagation_barrier", "Lets shardings pass one way at most", "%x allowed_direction=FORWARD"> {
  let arguments = (ins AnyRankedTensor:$input, Sdy_PropagationDirection:$allowed_direction);
  let assemblyFormat = "$input `allowed_direction` `` `=` `` $allowed_direction" # ending;
}

class Sdy_CollectiveOp<string mnemonic, string doc, Attr kind, string name, string axes, string sharding>
    : Sdy_IdentityOp<mnemonic, doc, axes # [{ %x out_sharding=<mesh<["a"=2]>, }] # sharding # ">"> {
  let arguments = !dag(ins, [AnyTensor, kind, Sdy_TensorSharding], ["tensor", name, "out_sharding"]);
  let assemblyFormat = "$" # name # " $tensor `out_sharding` `` `=` `` $out_sharding" # ending;
}

def Sdy_AllGatherOp : Sdy_CollectiveOp<"all_gather", "Stops splitting dimensions along some axes",
    Sdy_ListOfAxisRefLists, "gathering_axes", "[{\"a\"}, {}]", "[{}, {}]">;
def Sdy_AllSliceOp : Sdy_CollectiveOp<"all_slice", "Splits dimensions along more axes",
    Sdy_ListOfAxisRefLists, "slicing_axes", "[{\"a\"}, {}]", "[{\"a\"}, {}]">;
def Sdy_AllReduceOp : Sdy_CollectiveOp<"all_reduce", "Adds up the partial sums along some axes",
    Sdy_AxisRefList, "reduction_axes", "{\"a\"}", "[{}, {}]">;
def Sdy_ReduceScatterOp : Sdy_CollectiveOp<"reduce_scatter", "Adds up partial sums, and splits along their axes",
    Sdy_ListOfAxisRefLists, "reduce_scatter_axes", "[{\"a\"}, {}]", "[{\"a\"}, {}]">;
def Sdy_AllToAllOp : Sdy_CollectiveOp<"all_to_all", "Moves axes from one dimension to another",
    Sdy_AllToAllParamList, "params", "[{\"a\"}: 0->1]", "[{}, {\"a\"}]">;
def Sdy_ReplicatedToUnreducedOp : Sdy_CollectiveOp<"replicated_to_unreduced", "Turns copies into partial sums",
    Sdy_AxisRefList, "axes", "{\"a\"}", "[{}, {}], unreduced={\"a\"}">;
def Sdy_ShardedToUnreducedOp : Sdy_CollectiveOp<"sharded_to_unreduced", "Turns pieces into partial sums",
    Sdy_ListOfAxisRefLists, "axes", "[{\"a\"}, {}]", "[{}, {}], unreduced={\"a\"}">;

def Sdy_CollectivePermuteOp : Sdy_IdentityOp<"collective_permute", "Swaps pieces of one size among devices",
                                             "%x out_sharding=<mesh<[\"a\"=2]>, [{\"a\"}, {}]>"> {
  let arguments = (ins AnyTensor:$tensor, Sdy_TensorSharding:$out_sharding);
  let assemblyFormat = "$tensor `out_sharding` `` `=` `` $out_sharding" # ending;
}

//--- Computations.

class Sdy_ComputationOp<string mnemonic, string doc>
    : Sdy_Op<mnemonic, doc, [RecursiveMemoryEffects, IsolatedFromAbove, SingleBlockImplicitTerminator<"ReturnOp">]> {
  let results = (outs Variadic<AnyType>);
  let regions = (region SizedRegion<1>:$body);
  let hasVerifier = 1;
  string ending = " custom<Body>($body) attr-dict `:` functional-type(operands, results)";
}

def Sdy_ManualComputationOp : Sdy_ComputationOp<"manual_computation", "A body that works on each device's piece"> {
  let description = [{
    Runs the body on every device. Along `manual_axes` it gets only its own pieces of the operands, and returns its
    pieces of the results.

    ```mlir
    // Given %x: tensor<8xf32>
    %y = sdy.manual_computation(%x) in_shardings=[<mesh<["a"=2]>, [{"a"} ]>] out_shardings=[<mesh<["a"=2]>, [{"a"} ]>]
        manual_axes={"a"} (%piece: tensor<4xf32>) {
      sdy.return %piece : tensor<4xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$tensors, Sdy_TensorShardingPerValue:$in_shardings,
                       Sdy_TensorShardingPerValue:$out_shardings, Sdy_ManualAxes:$manual_axes);
  let assemblyFormat = [{
    `(` $tensors `)` `in_shardings` `` `=` `` custom<Shardings>($in_shardings)
    `out_shardings` `` `=` `` custom<Shardings>($out_shardings) `manual_axes` `` `=` `` $manual_axes
  }] # ending;
}

def Sdy_NamedComputationOp : Sdy_ComputationOp<"named_computation", "Ops grouped under a name"> {
  let description = [{
    Runs the body on the operands, like a call whose callee is written in place.

    ```mlir
    // Given %x: tensor<8xf32>
    %y = sdy.named_computation<"same">(%x) (%inner: tensor<8xf32>) {
      sdy.return %inner : tensor<8xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins StrAttr:$name, Variadic<AnyType>:$inputs, OptionalAttr<Sdy_TensorShardingPerValue>:$in_shardings,
                       OptionalAttr<Sdy_TensorShardingPerValue>:$out_shardings);
  let assemblyFormat = [{
    `<` $name `>` `` `(` $inputs `)` (`in_shardings` `` `=` `` custom<Shardings>($in_shardings)^)?
    (`out_shardings` `` `=` `` custom<Shardings>($out_shardings)^)?
  }] # ending;
}

def Sdy_ReturnOp : Sdy_Op<"return", "Ends a computation", [Pure, Terminator]> {
  let description = [{
    Gives the results of the computation that holds it.

    ```mlir
    sdy.named_computation<"nothing">() () {
      sdy.return
    } : () -> ()
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

#endif // SDY_OPS
