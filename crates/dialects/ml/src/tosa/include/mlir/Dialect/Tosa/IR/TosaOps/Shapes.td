// Ops that make `!tosa.shape` values.

class Tosa_ShapeOp<string mnemonic, dag inputs> : Tosa_PureOp<mnemonic>, Tosa_Folds {
  let arguments = inputs;
  let results = (outs Tosa_Shape:$output);
}

class Tosa_ShapeDoc<string headline, string text, string example, string given = "">
    : Tosa_Doc<headline, text, given, Tosa_Pair<"8, 3">.line # example>;

def Tosa_ConstShapeOp : Tosa_PureOp<"const_shape", [ConstantLike]>, Tosa_Folds,
    Tosa_ShapeDoc<"A constant shape", "`values` has as many elements as the result's rank.", ""> {
  let arguments = (ins IndexElementsAttr:$values);
  let results = (outs Tosa_Shape:$output);
}

def Tosa_DimOp : Tosa_ShapeOp<"dim", (ins Tosa_TensorAtLeast1D:$input1, I32Attr:$axis)>,
    Tosa_Doc<"One size of a tensor", "The result is a shape with one entry.", "%a: tensor<?x3xf32>",
        "%r = tosa.dim %a {axis = 0 : i32} : (tensor<?x3xf32>) -> !tosa.shape<1>">;

def Tosa_ConcatShapeOp : Tosa_ShapeOp<"concat_shape", (ins Variadic<Tosa_Shape>:$input)>,
    Tosa_ShapeDoc<"Joins shapes", "The entries of each in turn.",
        "%r = tosa.concat_shape %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<4>">;

def Tosa_SliceShapeOp
    : Tosa_ShapeOp<"slice_shape", (ins Tosa_Shape:$input, Tosa_ScalarInt32Tensor:$start, Tosa_ScalarInt32Tensor:$size)>,
      Tosa_ShapeDoc<"Part of a shape", "`size` entries from `start` on.",
        "%r = tosa.slice_shape %s, %one, %one : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>",
        "%one: tensor<1xi32>">;

class Tosa_UnaryShapeOp<string mnemonic, string headline> : Tosa_ShapeOp<mnemonic, (ins Tosa_Shape:$input)>,
    Tosa_ShapeDoc<headline, "Works on each entry.", "%r = tosa." # mnemonic # " %s : (!tosa.shape<2>) -> !tosa.shape<2>">;

class Tosa_BinaryShapeOp<string mnemonic, string headline>
    : Tosa_ShapeOp<mnemonic, (ins Tosa_Shape:$input1, Tosa_Shape:$input2)>,
      Tosa_ShapeDoc<headline, "Works on each pair of entries.",
        "%r = tosa." # mnemonic # " %s, %s : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>">;

def Tosa_Exp2ShapeOp : Tosa_UnaryShapeOp<"exp2_shape", "Two to the power of sizes">;
def Tosa_Log2CeilShapeOp : Tosa_UnaryShapeOp<"log2_ceil_shape", "Binary logarithms of sizes, rounded up">;
def Tosa_Log2FloorShapeOp : Tosa_UnaryShapeOp<"log2_floor_shape", "Binary logarithms of sizes, rounded down">;
def Tosa_AddShapeOp : Tosa_BinaryShapeOp<"add_shape", "Sums of sizes">;
def Tosa_SubShapeOp : Tosa_BinaryShapeOp<"sub_shape", "Differences of sizes">;
def Tosa_MulShapeOp : Tosa_BinaryShapeOp<"mul_shape", "Products of sizes">;
def Tosa_DivCeilShapeOp : Tosa_BinaryShapeOp<"div_ceil_shape", "Quotients of sizes, rounded up">;
def Tosa_DivFloorShapeOp : Tosa_BinaryShapeOp<"div_floor_shape", "Quotients of sizes, rounded down">;
def Tosa_ModShapeOp : Tosa_BinaryShapeOp<"mod_shape", "Remainders of sizes">;
def Tosa_MaxShapeOp : Tosa_BinaryShapeOp<"max_shape", "The greater of sizes">;
def Tosa_MinShapeOp : Tosa_BinaryShapeOp<"min_shape", "The lesser of sizes">;
