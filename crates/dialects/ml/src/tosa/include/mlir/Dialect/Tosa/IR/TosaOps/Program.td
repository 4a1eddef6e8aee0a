// Constants, control flow, variables and custom ops.

def Tosa_ConstOp : Tosa_Op<"const", [ConstantLike, Pure, AllShapesMatch<["values", "output"]>]>, Tosa_Folds,
    Tosa_Doc<"A constant tensor", "For a quantized result, `values` holds the stored integers.", "",
        "%r = \"tosa.const\"() {values = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>"> {
  let arguments = (ins ElementsAttr:$values);
  let results = (outs Tosa_Tensor:$output);
  let hasVerifier = 1;
}

def Tosa_CustomOp : Tosa_Op<"custom">,
    Tosa_Doc<"An op that only some backend knows", "It may have any effect.", "%a: tensor<4xf32>",
        "%r = tosa.custom %a {operator_name = \"gelu\", domain_name = \"example\", implementation_attrs = \"\"}\n"
        "    : (tensor<4xf32>) -> tensor<4xf32>"> {
  let arguments = (ins StrAttr:$operator_name, StrAttr:$domain_name, StrAttr:$implementation_attrs,
                       Variadic<Tosa_Tensor>:$input_list);
  let results = (outs Variadic<Tosa_Tensor>:$output_list);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

class Tosa_ControlOp<string mnemonic, list<Trait> traits = []>
    : Tosa_Op<mnemonic, traits # [SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects]> {
  let results = (outs Variadic<Tosa_Tensor>:$output_list);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Tosa_IfOp : Tosa_ControlOp<"cond_if">, Tosa_Simplifies,
    Tosa_Doc<"Runs one of two regions", "The condition has one element. Further operands are either region's arguments.",
        "%c: tensor<i1>, %a: tensor<f32>, %b: tensor<f32>",
        "%r = tosa.cond_if %c : tensor<i1> -> tensor<f32> {\n  tosa.yield %a : tensor<f32>\n"
        "} else {\n  tosa.yield %b : tensor<f32>\n}"> {
  let arguments = (ins Tosa_I1Tensor:$condition, Variadic<Tosa_Tensor>:$input_list);
  let regions = (region SizedRegion<1>:$then_graph, SizedRegion<1>:$else_graph);
}

defvar Tosa_LoopGiven = "%start: tensor<i32>, %limit: tensor<i32>";
defvar Tosa_LoopExample =
    "%r = tosa.while_loop (%x = %start) : (tensor<i32>) -> tensor<i32> {\n"
    "  %more = tosa.greater %limit, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>\n  tosa.yield %more : tensor<i1>\n"
    "} do {\n^bb0(%x: tensor<i32>):\n"
    "  %next = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>\n  tosa.yield %next : tensor<i32>\n}";

def Tosa_WhileOp : Tosa_ControlOp<"while_loop", [LoopLikeOpInterface]>,
    Tosa_Doc<"Repeats a region while another says so", "Both receive the carried tensors, whose last values are the results.",
        Tosa_LoopGiven, Tosa_LoopExample> {
  let arguments = (ins Variadic<Tosa_Tensor>:$input_list);
  let regions = (region SizedRegion<1>:$cond_graph, SizedRegion<1>:$body_graph);
}

def Tosa_YieldOp : Tosa_Op<"yield", [Terminator, Pure]>,
    Tosa_Doc<"Ends a region", "Its operands are what the region gives.", Tosa_LoopGiven, Tosa_LoopExample> {
  let arguments = (ins Variadic<Tosa_Tensor>:$inputs);
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}

class Tosa_VariableDoc<string headline, string text> : Tosa_Doc<headline, text, "",
    "tosa.variable @state = dense<0> : tensor<2xi32>\n"
    "func.func @swap(%new: tensor<2xi32>) -> tensor<2xi32> {\n  %old = tosa.variable_read @state : tensor<2xi32>\n"
    "  tosa.variable_write @state, %new : tensor<2xi32>\n  return %old : tensor<2xi32>\n}">;

def Tosa_VariableOp : Tosa_Op<"variable", [Symbol]>,
    Tosa_VariableDoc<"A tensor that lasts from call to call", "It is written with its first value, or with its type alone."> {
  let arguments = (ins SymbolNameAttr:$sym_name, IndexElementsAttr:$var_shape, TypeAttr:$type,
                       OptionalAttr<AnyAttr>:$initial_value);
  let assemblyFormat = "$sym_name attr-dict custom<VariableType>($var_shape, $type, $initial_value)";
  let hasVerifier = 1;
}

def Tosa_VariableWriteOp : Tosa_Op<"variable_write", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]>,
    Tosa_VariableDoc<"Sets a variable", "Later reads give this tensor."> {
  let arguments = (ins SymbolNameAttr:$name, Tosa_Tensor:$input1);
  let assemblyFormat = "$name attr-dict `,` $input1 `:` type($input1)";
}

def Tosa_VariableReadOp : Tosa_Op<"variable_read", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]>,
    Tosa_VariableDoc<"The value of a variable", "What was written last, or else its first value."> {
  let arguments = (ins SymbolNameAttr:$name);
  let results = (outs Tosa_Tensor:$output1);
  let assemblyFormat = "$name attr-dict `:` type($output1)";
}
