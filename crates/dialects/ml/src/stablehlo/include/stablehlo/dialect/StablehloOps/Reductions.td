// Ops that apply a region to elements.

defvar StableHLO_Sizes = OptionalAttr<DenseI64ArrayAttr>;
defvar StableHLO_Padding = OptionalAttr<I64ElementsAttr>;

def StableHLO_ReduceOp : StableHLO_Op<"reduce", "Combines all elements along some dimensions",
                                      [HLO_PureIfRegionsAre, SameVariadicOperandSize, StableHLO_Returns]> {
  let description = [{
    Folds `dimensions` away with `body`, in any order, starting from `init_values`. The body takes a running value for
    each input and then an element of each. One that is a single commutative op is written with `applies`.

    ```mlir
    // Given %x: tensor<2x3xf32>, %zero: tensor<f32>
    %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
        : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Tensor>:$init_values, DenseI64ArrayAttr:$dimensions);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def StableHLO_ReduceWindowOp : StableHLO_Op<"reduce_window", "Combines the elements under a sliding window",
                                            [HLO_PureIfRegionsAre, SameVariadicOperandSize, StableHLO_Returns]> {
  let description = [{
    Spreads the inputs by `base_dilations` and pads them with `init_values`. Then each place of the window is reduced to
    one element of the results.

    ```mlir
    // Given %x: tensor<8xf32>, %lowest: tensor<f32>
    %pooled = "stablehlo.reduce_window"(%x, %lowest) <{
      window_dimensions = array<i64: 2>, window_strides = array<i64: 2>
    }> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %greater = stablehlo.maximum %a, %b : tensor<f32>
      stablehlo.return %greater : tensor<f32>
    }) : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Tensor>:$init_values,
                       DenseI64ArrayAttr:$window_dimensions, StableHLO_Sizes:$window_strides,
                       StableHLO_Sizes:$base_dilations, StableHLO_Sizes:$window_dilations, StableHLO_Padding:$padding);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$body);
  let hasVerifier = 1;
}

def StableHLO_SelectAndScatterOp
    : StableHLO_Op<"select_and_scatter", "Sends a value back to one element of each window", [HLO_PureIfRegionsAre]> {
  let description = [{
    The gradient of pooling. In each window of `operand`, `select` picks an element by saying whether to keep the first
    of two. The window's element of `source` is combined by `scatter` into that place of a tensor full of `init_value`.

    ```mlir
    // Given %x: tensor<8xf32>, %gradient: tensor<4xf32>, %zero: tensor<f32>
    %spread = "stablehlo.select_and_scatter"(%x, %gradient, %zero) <{
      window_dimensions = array<i64: 2>, window_strides = array<i64: 2>
    }> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %keeps = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %keeps : tensor<i1>
    }, {
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %sum = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }) : (tensor<8xf32>, tensor<4xf32>, tensor<f32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$source, HLO_Tensor:$init_value,
                       StableHLO_Sizes:$window_dimensions, StableHLO_Sizes:$window_strides, StableHLO_Padding:$padding);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$select, SizedRegion<1>:$scatter);
  let hasVerifier = 1;
}

def StableHLO_ScatterOp : StableHLO_Op<"scatter", "Combines slices into tensors at given indices",
                                       [HLO_PureIfRegionsAre, SameVariadicOperandSize]> {
  let description = [{
    The reverse of `gather`. Each element of `updates` goes to the place that `scatter_indices` and its position in the
    window give, where the region combines the old value with it. One that falls outside is dropped.

    ```mlir
    // Given %counts: tensor<10xi32>, %bins: tensor<5x1xi32>, %ones: tensor<5xi32>
    %new = "stablehlo.scatter"(%counts, %bins, %ones) <{
      scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0],
                                                     index_vector_dim = 1>
    }> ({
    ^bb0(%old: tensor<i32>, %update: tensor<i32>):
      %sum = stablehlo.add %old, %update : tensor<i32>
      stablehlo.return %sum : tensor<i32>
    }) : (tensor<10xi32>, tensor<5x1xi32>, tensor<5xi32>) -> tensor<10xi32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, RankedTensorOf<[AnyInteger, Index]>:$scatter_indices,
                       Variadic<HLO_Tensor>:$updates, StableHLO_ScatterDimensionNumbers:$scatter_dimension_numbers,
                       StableHLO_Flag<>:$indices_are_sorted, StableHLO_Flag<>:$unique_indices);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$update_computation);
  let hasVerifier = 1;
}

def StableHLO_SortOp : StableHLO_Op<"sort", "Sorts tensors together along one dimension",
                                    [HLO_PureIfRegionsAre, SameOperandsAndResultShape]> {
  let description = [{
    Moves the elements of all inputs alike. `comparator` takes two elements of each input in turn, and says whether the
    first goes before the second. A negative `dimension` counts from the end.

    ```mlir
    // Given %x: tensor<8xf32>
    %sorted = "stablehlo.sort"(%x) <{dimension = 0, is_stable = true}> ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %less = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %less : tensor<i1>
    }) : (tensor<8xf32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, DefaultValuedOptionalAttr<I64Attr, "-1">:$dimension,
                       StableHLO_Flag<>:$is_stable);
  let results = (outs Variadic<HLO_Tensor>);
  let regions = (region SizedRegion<1>:$comparator);
  let hasVerifier = 1;
}

def StableHLO_MapOp : StableHLO_Op<"map", "Applies a region to each element",
                                   [HLO_PureIfRegionsAre, SameOperandsAndResultShape, StableHLO_Returns]> {
  let description = [{
    Computes each element of the result from those at its place in the inputs. `dimensions` lists them all, in order.

    ```mlir
    // Given %x: tensor<4xf32>
    %squares = "stablehlo.map"(%x) <{dimensions = array<i64: 0>}> ({
    ^bb0(%a: tensor<f32>):
      %square = stablehlo.multiply %a, %a : tensor<f32>
      stablehlo.return %square : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$computation);
  let hasVerifier = 1;
}
