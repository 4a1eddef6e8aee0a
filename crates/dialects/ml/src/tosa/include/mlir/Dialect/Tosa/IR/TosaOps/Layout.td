// Ops that move elements and compute nothing.

class Tosa_LayoutOp<string mnemonic, dag inputs, list<Trait> traits = []> : Tosa_PureOp<mnemonic, traits>, Tosa_Folds {
  let arguments = inputs;
  let results = (outs Tosa_TensorAtLeast1D:$output);
}

// A line of an example, which defines `%s` as a pair.
class Tosa_Pair<string numbers> {
  string line = "%s = tosa.const_shape {values = dense<[" # numbers # "]> : tensor<2xindex>} : () -> !tosa.shape<2>\n";
}

def Tosa_ConcatOp : Tosa_LayoutOp<"concat", (ins Variadic<Tosa_TensorAtLeast1D>:$input1, I32Attr:$axis)>, Tosa_Simplifies,
    Tosa_Doc<"Joins tensors along an axis", "Their other sizes are equal.", "%a: tensor<2x3xf32>",
        "%r = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>">;

def Tosa_PadOp
    : Tosa_LayoutOp<"pad", (ins Tosa_TensorAtLeast1D:$input1, Tosa_Shape:$padding, Tosa_ScalarTensor:$pad_const)>,
      Tosa_Doc<"Surrounds a tensor with a value", "`padding` has the counts before and after, for each dimension in turn.",
        "%a: tensor<4xf32>, %value: tensor<1xf32>",
        Tosa_Pair<"1, 2">.line # "%r = tosa.pad %a, %s, %value : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7xf32>">;

def Tosa_ReshapeOp : Tosa_LayoutOp<"reshape", (ins Tosa_Tensor:$input1, Tosa_Shape:$shape)>,
    Tosa_Doc<"The same elements in another shape", "One size may be -1, for whatever is left.", "%a: tensor<6xf32>",
        Tosa_Pair<"2, -1">.line # "%r = tosa.reshape %a, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>"> {
  let results = (outs Tosa_Tensor:$output);
}

def Tosa_ReverseOp : Tosa_LayoutOp<"reverse", (ins Tosa_TensorAtLeast1D:$input1, I32Attr:$axis)>,
    Tosa_Doc<"Mirrors along an axis", "The last index becomes the first.", "%a: tensor<2x3xf32>",
        "%r = tosa.reverse %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>">;

def Tosa_SliceOp : Tosa_LayoutOp<"slice", (ins Tosa_TensorAtLeast1D:$input1, Tosa_Shape:$start, Tosa_Shape:$size)>,
    Tosa_Simplifies,
    Tosa_Doc<"A box of a tensor", "A size of -1 reaches to the end.", "%a: tensor<4x4xf32>",
        Tosa_Pair<"1, 2">.line # "%r = tosa.slice %a, %s, %s : (tensor<4x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>">;

def Tosa_TileOp : Tosa_LayoutOp<"tile", (ins Tosa_TensorAtLeast1D:$input1, Tosa_Shape:$multiples)>,
    Tosa_Doc<"Repeats a tensor", "`multiples` says how often along each dimension.", "%a: tensor<2x3xf32>",
        Tosa_Pair<"2, 1">.line # "%r = tosa.tile %a, %s : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>">;

def Tosa_TransposeOp : Tosa_LayoutOp<"transpose", (ins Tosa_TensorAtLeast1D:$input1, DenseI32ArrayAttr:$perms),
                                     [AllElementTypesMatch<["input1", "output"]>]>, Tosa_Simplifies,
    Tosa_Doc<"Reorders dimensions", "Dimension `i` of the result is dimension `perms[i]` of the input.", "%a: tensor<2x3xf32>",
        "%r = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>">;

def Tosa_GatherOp : Tosa_PureOp<"gather">,
    Tosa_Doc<"Picks rows", "`output[n, w, c]` is `values[n, indices[n, w], c]`.",
        "%table: tensor<1x9x4xf32>, %rows: tensor<1x2xi32>",
        "%r = tosa.gather %table, %rows : (tensor<1x9x4xf32>, tensor<1x2xi32>) -> tensor<1x2x4xf32>"> {
  let arguments = (ins Tosa_Tensor3D:$values, Tosa_IndexTensor2D:$indices);
  let results = (outs Tosa_Tensor3D:$output);
}

def Tosa_ScatterOp : Tosa_PureOp<"scatter">,
    Tosa_Doc<"Replaces rows", "`values_in`, with `input[n, w, c]` at `[n, indices[n, w], c]`.",
        "%table: tensor<1x9x4xf32>, %rows: tensor<1x2xi32>, %new: tensor<1x2x4xf32>",
        "%r = tosa.scatter %table, %rows, %new : (tensor<1x9x4xf32>, tensor<1x2xi32>, tensor<1x2x4xf32>) -> tensor<1x9x4xf32>"> {
  let arguments = (ins Tosa_Tensor3D:$values_in, Tosa_IndexTensor2D:$indices, Tosa_Tensor3D:$input);
  let results = (outs Tosa_Tensor3D:$values_out);
}

def Tosa_IdentityOp : Tosa_PureOp<"identity">,
    Tosa_Doc<"Its operand", "Nothing changes.", "%a: tensor<4xf32>", "%r = tosa.identity %a : (tensor<4xf32>) -> tensor<4xf32>"> {
  let arguments = (ins Tosa_Tensor:$input1);
  let results = (outs Tosa_Tensor:$output);
  let hasVerifier = 0;
}
