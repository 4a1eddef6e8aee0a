// Ops that exchange data with other devices, or with the host.

defvar StableHLO_Channel = OptionalAttr<StableHLO_ChannelHandle>;

class StableHLO_IdOp<string mnemonic, string what> : StableHLO_Op<mnemonic, "The number of this " # what, [Pure]> {
  let description = "Tells a process which " # what # " it belongs to, counting from 0.\n\n```mlir\n%id = stablehlo."
                    # mnemonic # " : tensor<ui32>\n```";
  let results = (outs 0DTensorOf<[UI32]>:$result);
  let assemblyFormat = "attr-dict `:` type(results)";
}

def StableHLO_ReplicaIdOp : StableHLO_IdOp<"replica_id", "replica">;
def StableHLO_PartitionIdOp : StableHLO_IdOp<"partition_id", "partition">;

//--- Collectives. Each row of `replica_groups` lists processes that work together.

def StableHLO_AllGatherOp : StableHLO_Op<"all_gather", "Joins the tensors of a group", []> {
  let description = [{
    Every process gets the operands of its whole group, concatenated along `all_gather_dim`.

    ```mlir
    // Given %x: tensor<4xf32>
    %all = "stablehlo.all_gather"(%x) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
        : (tensor<4xf32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$operands, StableHLO_Dimension:$all_gather_dim,
                       StableHLO_ReplicaGroups:$replica_groups, StableHLO_Channel:$channel_handle,
                       UnitAttr:$use_global_device_ids);
  let results = (outs Variadic<HLO_Tensor>);
  let hasVerifier = 1;
}

def StableHLO_AllReduceOp : StableHLO_Op<"all_reduce", "Combines the tensors of a group", []> {
  let description = [{
    Every process gets the operands of its whole group, combined element by element with `computation`.

    ```mlir
    // Given %x: tensor<4xf32>
    %total = "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %sum = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$operands, StableHLO_ReplicaGroups:$replica_groups,
                       StableHLO_Channel:$channel_handle, UnitAttr:$use_global_device_ids);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$computation);
  let hasVerifier = 1;
}

def StableHLO_ReduceScatterOp : StableHLO_Op<"reduce_scatter", "Combines a group's tensors and shares them out", []> {
  let description = [{
    An `all_reduce` of which each process keeps its own piece of `scatter_dimension`.

    ```mlir
    // Given %x: tensor<4xf32>
    %share = "stablehlo.reduce_scatter"(%x) <{
      scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
    }> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %sum = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, StableHLO_Dimension:$scatter_dimension,
                       StableHLO_ReplicaGroups:$replica_groups, StableHLO_Channel:$channel_handle,
                       UnitAttr:$use_global_device_ids);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$computation);
  let hasVerifier = 1;
}

def StableHLO_AllToAllOp : StableHLO_Op<"all_to_all", "Swaps pieces within a group", []> {
  let description = [{
    Each process cuts `split_dimension` into `split_count` pieces, sends one to each member of its group, and joins
    those that it gets along `concat_dimension`.

    ```mlir
    // Given %x: tensor<2x4xf32>
    %y = "stablehlo.all_to_all"(%x) <{
      split_dimension = 1, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
    }> : (tensor<2x4xf32>) -> tensor<4x2xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$operands, StableHLO_Dimension:$split_dimension,
                       StableHLO_Dimension:$concat_dimension, StableHLO_Count:$split_count,
                       StableHLO_ReplicaGroups:$replica_groups, StableHLO_Channel:$channel_handle);
  let results = (outs Variadic<HLO_Tensor>);
  let hasVerifier = 1;
}

def StableHLO_CollectiveBroadcastOp : StableHLO_Op<"collective_broadcast", "Copies one tensor to a group", []> {
  let description = [{
    Every process gets the operand of the first in its group, or zeros if it is in none.

    ```mlir
    // Given %x: tensor<4xf32>
    %y = "stablehlo.collective_broadcast"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
        : (tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, StableHLO_ReplicaGroups:$replica_groups, StableHLO_Channel:$channel_handle);
  let results = (outs HLO_Tensor:$result);
  let hasVerifier = 1;
}

def StableHLO_CollectivePermuteOp : StableHLO_Op<"collective_permute", "Passes tensors between processes", []> {
  let description = [{
    The first process of each pair sends its operand to the second. One that is sent nothing gets zeros.

    ```mlir
    // Given %x: tensor<4xf32>
    %y = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}>
        : (tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$source_target_pairs, StableHLO_Channel:$channel_handle);
  let results = (outs HLO_Tensor:$result);
  let hasVerifier = 1;
}

def StableHLO_CrossReplicaSumOp : StableHLO_Op<"cross-replica-sum", "Adds the tensors of a group", []> {
  let description = [{
    An `all_reduce` that adds.

    ```mlir
    // Given %x: tensor<4xf32>
    %total = "stablehlo.cross-replica-sum"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
        : (tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$replica_groups);
  let results = (outs HLO_Tensor:$result);
  let hasVerifier = 1;
}

def StableHLO_AsyncStartOp : StableHLO_Op<"async_start", "Starts an op without waiting for it", [IsolatedFromAbove]> {
  let description = [{
    Runs the one op of its region, a collective or a slicing op, on the operands. `async_done` waits for the results.

    ```mlir
    // Given %x: tensor<4xf32>
    %future = "stablehlo.async_start"(%x) ({
    ^bb0(%a: tensor<4xf32>):
      %half = stablehlo.slice %a [0:2] : (tensor<4xf32>) -> tensor<2xf32>
      stablehlo.return %half : tensor<2xf32>
    }) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>
    ```
  }];
  let arguments = (ins Variadic<StableHLO_Movable>:$operands);
  let results = (outs StableHLO_FutureType:$result);
  let regions = (region SizedRegion<1>:$body);
  let hasVerifier = 1;
}

def StableHLO_AsyncDoneOp : StableHLO_Op<"async_done", "Waits for an op that was started", []> {
  let description = [{
    Gives the values that a future stands for, once they are ready.

    ```mlir
    // Given %future: !stablehlo.future<tensor<2xf32>>
    %x = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins StableHLO_FutureType:$operand);
  let results = (outs Variadic<StableHLO_Movable>);
  let hasVerifier = 1;
}

//--- Transfers, which tokens put in order.

def StableHLO_InfeedOp : StableHLO_Op<"infeed", "Reads from the host's queue", []> {
  let description = [{
    Gives the next tensors that the host has queued, and then a token.

    ```mlir
    // Given %token: !stablehlo.token
    %x, %next = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    ```
  }];
  let arguments = (ins HLO_Token:$token, DefaultValuedStrAttr<StrAttr, "">:$infeed_config,
                       OptionalAttr<ArrayAttr>:$layout);
  let results = (outs Variadic<AnyTypeOf<[HLO_StaticShapeTensor, HLO_Token]>>);
  let hasVerifier = 1;
}

def StableHLO_OutfeedOp : StableHLO_Op<"outfeed", "Writes to the host's queue", []> {
  let description = [{
    Queues the inputs for the host to read.

    ```mlir
    // Given %x: tensor<4xf32>, %token: !stablehlo.token
    %next = "stablehlo.outfeed"(%x, %token) : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    ```
  }];
  let arguments = (ins Variadic<StableHLO_Movable>:$inputs, HLO_Token:$token,
                       DefaultValuedStrAttr<StrAttr, "">:$outfeed_config);
  let results = (outs StableHLO_TokenType:$result);
}

defvar StableHLO_Route = (ins StableHLO_ChannelHandle:$channel_handle, StableHLO_Flag<>:$is_host_transfer,
                              OptionalAttr<I64ElementsAttr>:$source_target_pairs);

def StableHLO_SendOp : StableHLO_Op<"send", "Writes to a channel", []> {
  let description = [{
    Sends the inputs to another device on a channel of type 1, or to the host on one of type 2.

    ```mlir
    // Given %x: tensor<4xf32>, %token: !stablehlo.token
    %next = "stablehlo.send"(%x, %token) <{
      channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true
    }> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    ```
  }];
  let arguments = !con((ins Variadic<StableHLO_Movable>:$inputs, HLO_Token:$token), StableHLO_Route);
  let results = (outs StableHLO_TokenType:$result);
  let hasVerifier = 1;
}

def StableHLO_RecvOp : StableHLO_Op<"recv", "Reads from a channel", []> {
  let description = [{
    Gives tensors from another device on a channel of type 1, or from the host on one of type 3, and then a token.

    ```mlir
    // Given %token: !stablehlo.token
    %x, %next = "stablehlo.recv"(%token) <{
      channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>, is_host_transfer = true
    }> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    ```
  }];
  let arguments = !con((ins HLO_Token:$token), StableHLO_Route);
  let results = (outs Variadic<AnyTypeOf<[HLO_StaticShapeTensor, HLO_Token]>>);
  let hasVerifier = 1;
}
