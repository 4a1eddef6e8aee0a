// Control flow, calls, tuples and tokens.

def StableHLO_ReturnOp : StableHLO_Op<"return", "Ends a region", [Pure, Terminator]> {
  let description = [{
    Hands its operands to the op that holds the region.

    ```mlir
    // Given %which: tensor<i32>, %x: tensor<f32>
    %y = "stablehlo.case"(%which) ({
      stablehlo.return %x : tensor<f32>
    }) : (tensor<i32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "$results attr-dict (`:` type($results)^)?";
}

def StableHLO_IfOp : StableHLO_Op<"if", "Runs one of two regions", [HLO_PureIfRegionsAre, StableHLO_Returns]> {
  let description = [{
    Gives what the first region returns if `pred` is true, and else what the second does.

    ```mlir
    // Given %p: tensor<i1>, %x: tensor<f32>, %y: tensor<f32>
    %z = "stablehlo.if"(%p) ({
      stablehlo.return %x : tensor<f32>
    }, {
      stablehlo.return %y : tensor<f32>
    }) : (tensor<i1>) -> tensor<f32>
    ```
  }];
  let arguments = (ins HLO_PredTensor:$pred);
  let results = (outs Variadic<HLO_TensorOrTokenOrBuffer>);
  let regions = (region SizedRegion<1>:$true_branch, SizedRegion<1>:$false_branch);
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_CaseOp : StableHLO_Op<"case", "Runs one of several regions", [HLO_PureIfRegionsAre, StableHLO_Returns]> {
  let description = [{
    Runs the region at `index`, or the last if there is none there.

    ```mlir
    // Given %which: tensor<i32>, %x: tensor<f32>, %y: tensor<f32>
    %z = "stablehlo.case"(%which) ({
      stablehlo.return %x : tensor<f32>
    }, {
      stablehlo.return %y : tensor<f32>
    }) : (tensor<i32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins I32Tensor:$index);
  let results = (outs Variadic<HLO_TensorOrTokenOrBuffer>);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_WhileOp : StableHLO_Op<"while", "Repeats a region while another gives true",
    [RecursiveMemoryEffects, StableHLO_Returns,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let description = [{
    Both regions take the carried values, which start as the operands. `body` returns the next ones, and the results
    are the first for which `cond` returns false.

    ```mlir
    // Given %start: tensor<f32>, %limit: tensor<f32>
    %grown = stablehlo.while(%x = %start) : tensor<f32>
    cond {
      %is_small = stablehlo.compare LT, %x, %limit : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %is_small : tensor<i1>
    } do {
      %twice = stablehlo.add %x, %x : tensor<f32>
      stablehlo.return %twice : tensor<f32>
    }
    ```
  }];
  let arguments = (ins Variadic<HLO_TensorOrTokenOrBuffer>:$operand);
  let results = (outs Variadic<HLO_TensorOrTokenOrBuffer>);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_OptimizationBarrierOp : StableHLO_Op<"optimization_barrier", "Hides values from the optimizer", [Pure]> {
  let description = [{
    Gives its operands unchanged. All of them are computed before any user of a result runs.

    ```mlir
    // Given %x: tensor<f32>, %y: tensor<i32>
    %a, %b = stablehlo.optimization_barrier %x, %y : tensor<f32>, tensor<i32>
    ```
  }];
  let arguments = (ins Variadic<HLO_TensorOrToken>:$operand);
  let results = (outs Variadic<HLO_TensorOrToken>:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

//--- Calls.

def StableHLO_CompositeOp : StableHLO_Op<"composite", "A named op that a function spells out",
                                         [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = [{
    Means the same as a call of `decomposition`. A compiler that knows `name` at this `version` may use its own code,
    guided by `composite_attributes` and the regions.

    ```mlir
    func.func private @twice(%x: tensor<f32>) -> tensor<f32> {
      %y = stablehlo.add %x, %x : tensor<f32>
      return %y : tensor<f32>
    }
    func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %y = stablehlo.composite "my.twice" %x {decomposition = @twice} : (tensor<f32>) -> tensor<f32>
      return %y : tensor<f32>
    }
    ```
  }];
  let arguments = (ins Variadic<HLO_TensorOrTokenOrTuple>:$inputs, StrAttr:$name,
                       DefaultValuedOptionalAttr<DictionaryAttr, "{}">:$composite_attributes,
                       FlatSymbolRefAttr:$decomposition, DefaultValuedOptionalAttr<I32Attr, "0">:$version);
  let results = (outs Variadic<HLO_TensorOrTokenOrTuple>);
  let regions = (region VariadicRegion<AnyRegion>:$composite_regions);
  let assemblyFormat = "$name $inputs (` ` `(` $composite_regions^ `)`)?" # signature;
  let hasVerifier = 1;
}

def StableHLO_CustomCallOp : StableHLO_Op<"custom_call", "Calls code that the runtime provides",
                                          [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let description = [{
    Runs whatever the runtime knows as `call_target_name`, which also gets `backend_config`. It is taken to do nothing
    but compute its results if `has_side_effect` is false. A layout lists dimensions from the fastest to the slowest.

    ```mlir
    // Given %x: tensor<4xf32>
    %y = stablehlo.custom_call @my_kernel(%x) {backend_config = "fast"} : (tensor<4xf32>) -> tensor<4xf32>
    ```
  }];
  defvar leaves = [HLO_AnyTensor, HLO_Token, HLO_Buffer];
  defvar passed = AnyTypeOf<leaves # [NestedTupleOf<leaves>]>;
  defvar layouts = TypedArrayAttrBase<IndexElementsAttr, "Array of layout (1D tensor of index type) attributes">;
  defvar symbols = TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
  defvar aliases = TypedArrayAttrBase<StableHLO_OutputOperandAlias, "Aliasing attribute for outputs and operands">;
  let arguments = (ins
    Variadic<passed>:$inputs, StrAttr:$call_target_name, StableHLO_Flag<>:$has_side_effect,
    OptionalAttr<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config,
    DefaultValuedOptionalAttr<ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<4>]>, "1">:$api_version,
    DefaultValuedOptionalAttr<symbols, "{}">:$called_computations,
    OptionalAttr<layouts>:$operand_layouts, OptionalAttr<layouts>:$result_layouts,
    DefaultValuedOptionalAttr<aliases, "{}">:$output_operand_aliases);
  let results = (outs Variadic<passed>);
  let assemblyFormat = "custom<Target>($call_target_name) `(` $inputs `)`" # signature;
  let hasVerifier = 1;
}

//--- Tuples.

def StableHLO_TupleOp : StableHLO_Op<"tuple", "Packs values together", [Pure, HLO_InfersType]> {
  let description = [{
    Makes one value of all its operands.

    ```mlir
    // Given %x: tensor<f32>, %y: tensor<i32>
    %pair = stablehlo.tuple %x, %y : tuple<tensor<f32>, tensor<i32>>
    ```
  }];
  let arguments = (ins Variadic<HLO_TensorOrTokenOrTuple>:$val);
  let results = (outs HLO_Tuple:$result);
  let assemblyFormat = "$val attr-dict `:` custom<TupleType>(type($val), type($result))";
  let hasFolder = 1;
}

def StableHLO_GetTupleElementOp : StableHLO_Op<"get_tuple_element", "Unpacks one value", [Pure, HLO_InfersType]> {
  let description = [{
    Gives the member of a tuple at `index`.

    ```mlir
    // Given %pair: tuple<tensor<f32>, tensor<i32>>
    %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<f32>, tensor<i32>>) -> tensor<i32>
    ```
  }];
  let arguments = (ins HLO_Tuple:$operand, ConfinedAttr<I32Attr, [IntNonNegative]>:$index);
  let results = (outs HLO_TensorOrTokenOrTuple:$result);
  let assemblyFormat = "$operand `[` $index `]`" # signature;
  let hasFolder = 1;
}

//--- Tokens.

def StableHLO_CreateTokenOp : StableHLO_Op<"create_token", "Makes a token that waits for nothing", [Pure]> {
  let description = [{
    The same as an `after_all` with no operand.

    ```mlir
    %token = stablehlo.create_token : !stablehlo.token
    ```
  }];
  let results = (outs StableHLO_TokenType:$output);
  let assemblyFormat = "attr-dict `:` qualified(type($output))";
}

def StableHLO_AfterAllOp : StableHLO_Op<"after_all", "Joins tokens", [Pure]> {
  let description = [{
    Whatever takes the result runs after whatever gave the inputs.

    ```mlir
    // Given %a: !stablehlo.token, %b: !stablehlo.token
    %both = stablehlo.after_all %a, %b : !stablehlo.token
    ```
  }];
  let arguments = (ins Variadic<HLO_Token>:$inputs);
  let results = (outs StableHLO_TokenType:$result);
  let assemblyFormat = "$inputs attr-dict `:` custom<VariadicType>(ref($inputs), type($inputs), type($result))";
}
