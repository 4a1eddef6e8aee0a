// Matrix products of a warp, or of four. Each thread holds a fragment of each matrix in its registers.

def MMAB1OpAttr : NVVM_Enum<"MMAB1Op", "mma_b1op", "MMA binary operations", ["none", "xor_popc", "and_popc"]>;
def MMAIntOverflowAttr
    : NVVM_Enum<"MMAIntOverflow", "mma_int_overflow", "MMA overflow options", ["satfinite", "wrapped"], [1, 0]>;
def MMAKindAttr : NVVM_Enum<"MMAKind", "mma_kind", "MMA operation kind", ["f8f6f4"]>;
def MMALayoutAttr : NVVM_Enum<"MMALayout", "mma_layout", "NVVM MMA layout", ["row", "col"]>;
def MMAFragAttr : NVVM_Enum<"MMAFrag", "mma_frag", "NVVM MMA frag type", ["a", "b", "c"]>;
def MMATypesAttr : NVVM_Enum<"MMATypes", "mma_type", "NVVM MMA types",
  ["f16", "f32", "tf32", "bf16", "s8", "u8", "s32", "s4", "u4", "b1", "f64", "e4m3", "e5m2", "e3m2", "e2m3", "e2m1"],
  [0, 1, 2, 9, 4, 3, 5, 8, 7, 6, 10, 11, 12, 13, 14, 15]>;
def LdStMatrixEltTypeAttr : NVVM_Enum<"LdStMatrixEltType", "ld_st_matrix_elt_type",
  "Element type for ldmatrix and stmatrix", ["b16", "b8", "b8x16.b6x16_p32", "b8x16.b4x16_p64"]>;
def ScaleVecSizeAttr : NVVM_Enum<"ScaleVecSize", "scale_vec_size", "MMA Scale Vector Sizes", ["x1", "x2", "x4"]>;
def BlockScaleFormatAttr
    : NVVM_Enum<"BlockScaleFormat", "block_scale_format", "MMA Block Scale Format", ["ue8m0", "ue4m3"]>;
def MMABlockScaleKindAttr
    : NVVM_Enum<"MMABlockScaleKind", "block_scale_kind", "Block Scale Kind", ["mxf8f6f4", "mxf4", "mxf4nvf4"]>;
def WGMMAScaleInAttr : NVVM_Enum<"WGMMAScaleIn", "wgmma_scale_in", "WGMMA overflow options", ["one", "neg"], [1, -1]>;
def WGMMAScaleOutAttr : NVVM_Enum<"WGMMAScaleOut", "wgmma_scale_out", "WGMMA input predicate", ["zero", "one"]>;
def WGMMATypesAttr : NVVM_Enum<"WGMMATypes", "wgmma_type", "NVVM WGMMA types",
  ["f16", "tf32", "u8", "s8", "b1", "bf16", "e4m3", "e5m2", "f32", "s32"]>;

let assemblyFormat = "`<` struct(params) `>`" in {
  def NVVM_MMAShapeAttr : NVVM_Attr<"MMAShape", "shape"> {
    let summary = "Attribute for MMA operation shape.";
    let parameters = (ins "int":$m, "int":$n, "int":$k);
  }

  def LdStMatrixShapeAttr : NVVM_Attr<"LdStMatrixShape", "ld_st_matrix_shape"> {
    let summary = "Matrix shape for ldmatrix and stmatrix";
    let parameters = (ins "int":$m, "int":$n);
  }
}

def NVVM_WgmmaFenceAlignedOp : NVVM_BareInstruction<"wgmma.fence.aligned",
  "Orders a warpgroup's products after other accesses to their registers", [NVVM_Only<[90]>]>;
def NVVM_WgmmaGroupSyncAlignedOp : NVVM_BareInstruction<"wgmma.commit.group.sync.aligned",
  "Makes a group of the products that the warpgroup has started", [NVVM_Only<[90]>]>;
def NVVM_WgmmaWaitGroupSyncOp : NVVM_Instruction<"wgmma.wait.group.sync.aligned",
  "Waits until at most that many groups of products are pending", (ins I64Attr:$group), (outs), "attr-dict $group", "0",
  [NVVM_Only<[90]>]>;

let hasVerifier = 1 in {
  //--- Fragments whose layout is the device's secret.

  defvar sizes = (ins I32Attr:$m, I32Attr:$n, I32Attr:$k);
  defvar exampleSizes = " {m = 8 : i32, n = 8 : i32, k = 4 : i32,\n  ";
  defvar exampleLayout = "layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<f64>";

  def NVVM_WMMALoadOp : NVVM_Instruction<"wmma.load", "Reads a fragment of a matrix whose rows are `stride` apart",
    !con((ins LLVM_AnyPointer:$ptr, I32:$stride), sizes, (ins MMALayoutAttr:$layout, MMATypesAttr:$eltype, MMAFragAttr:$frag)),
    (outs AnyTypeOf<[LLVM_AnyStruct, F64]>:$res), "$ptr `,` $stride attr-dict `:` functional-type($ptr, $res)",
    "%generic, %n" # exampleSizes # exampleLayout # ", frag = #nvvm.mma_frag<a>} : (!llvm.ptr) -> f64">;

  def NVVM_WMMAStoreOp : NVVM_Instruction<"wmma.store", "Writes a fragment of a product",
    !con((ins LLVM_AnyPointer:$ptr), sizes,
         (ins MMALayoutAttr:$layout, MMATypesAttr:$eltype, Variadic<LLVM_Type>:$args, I32:$stride)), (outs),
    "$ptr `,` $stride `,` $args attr-dict `:` qualified(type($ptr)) `,` type($args)",
    "%generic, %n, %double, %double" # exampleSizes # exampleLayout # "} : !llvm.ptr, f64, f64">;

  def NVVM_WMMAMmaOp : NVVM_Instruction<"wmma.mma",
    "Gives `A * B + C`, from the registers of all three. `eltypeA` is that of the factors, and `eltypeB` that of the sum",
    !con(sizes, (ins MMALayoutAttr:$layoutA, MMALayoutAttr:$layoutB, MMATypesAttr:$eltypeA, MMATypesAttr:$eltypeB,
                     Variadic<LLVM_Type>:$args)),
    (outs LLVM_AnyStruct:$res), "$args attr-dict `:` functional-type($args, $res)",
    "%double, %double, %double, %double" # exampleSizes
    # "layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>,\n"
      "  eltypeA = #nvvm.mma_type<f64>, eltypeB = #nvvm.mma_type<f64>} : (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>">;

  //--- Fragments whose layout is documented.

  defvar tile = (ins MMALayoutAttr:$layout, LdStMatrixShapeAttr:$shape, LdStMatrixEltTypeAttr:$eltType);
  defvar exampleTile = "layout = #nvvm.mma_layout<row>,\n"
                       "  shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>}";

  def NVVM_LdMatrixOp : NVVM_Instruction<"ldmatrix", "Reads `num` small matrices from shared memory",
    !con((ins LLVM_PointerShared:$ptr, I32Attr:$num), tile), (outs AnyType:$res),
    "$ptr attr-dict `:` functional-type($ptr, $res)", "%shared {num = 1 : i32, " # exampleTile # " : (!llvm.ptr<3>) -> i32">;

  def NVVM_StMatrixOp : NVVM_Instruction<"stmatrix", "Writes a small matrix to shared memory for each register",
    !con((ins LLVM_PointerShared:$ptr, Variadic<I32>:$sources), tile), (outs),
    "$ptr `,` $sources attr-dict `:` type(operands)", "%shared, %n {" # exampleTile # " : !llvm.ptr<3>, i32">;

  class NVVM_ProductOp<string mnemonic, string words, dag attributes, dag more, string example>
      : NVVM_Instruction<"mma." # mnemonic, "Gives `A * B + C`" # words,
          !con((ins NVVM_MMAShapeAttr:$shape), attributes,
               (ins Variadic<LLVM_Type>:$operandA, Variadic<LLVM_Type>:$operandB, Variadic<LLVM_Type>:$operandC), more),
          (outs LLVM_AnyStruct:$res), "", example # " -> !llvm.struct<(f32, f32, f32, f32)>", [AttrSizedOperandSegments]>;

  defvar overflow = (ins OptionalAttr<MMAIntOverflowAttr>:$intOverflowBehavior);
  defvar factors = (ins OptionalAttr<MMATypesAttr>:$multiplicandAPtxType, OptionalAttr<MMATypesAttr>:$multiplicandBPtxType);
  defvar sparsity = (ins I32:$sparseMetadata, I32:$sparsitySelector);
  defvar scaling = (ins ScaleVecSizeAttr:$scaleVecSize, BlockScaleFormatAttr:$blockScaleFormat, MMABlockScaleKindAttr:$kind);
  defvar scales = (ins I32:$scaleAData, I16:$byteIdA, I16:$threadIdA, I32:$scaleBData, I16:$byteIdB, I16:$threadIdB);
  defvar exampleTypes = "\n  : (vector<2xf16>, vector<2xf16>, f32)";
  defvar exampleScaling = "\n  scaleA[%n, %short, %short] scaleB[%n, %short, %short]\n"
    "  {multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,\n"
    "   scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>,\n"
    "   kind = #nvvm.block_scale_kind<mxf4>, shape = #nvvm.shape<m = 16, n = 8, k = ";

  def NVVM_MmaOp : NVVM_ProductOp<"sync", ". Where the factors are packed in `i32`, attributes must say their types",
    !con((ins OptionalAttr<MMAB1OpAttr>:$b1Op), overflow, (ins MMALayoutAttr:$layoutA, MMALayoutAttr:$layoutB), factors),
    (ins), "A[%halves, %halves] B[%halves] C[%x, %x, %x, %x]\n  {shape = #nvvm.shape<m = 16, n = 8, k = 8>, "
           "layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>}" # exampleTypes>;

  def NVVM_MmaSpOp : NVVM_ProductOp<"sp.sync", ", where half of `A` is zero. The metadata says which half",
    !con(overflow, factors, (ins UnitAttr:$orderedMetadata, OptionalAttr<MMAKindAttr>:$kind)), sparsity,
    "A[%halves, %halves] B[%halves, %halves] C[%x, %x, %x, %x]\n"
    "  sparseMetadata[%mask] selector[%n] {shape = #nvvm.shape<m = 16, n = 8, k = 16>}" # exampleTypes>;

  def NVVM_MmaBlockScaleOp : NVVM_ProductOp<"block_scale", ", with a scale for each run of elements of `A` and `B`",
    !con(factors, scaling), scales, "A[%n, %n, %n, %n] B[%n, %n] C[%x, %x, %x, %x]" # exampleScaling # "64>}\n  : (i32, i32, f32)">;

  def NVVM_MmaSpBlockScaleOp : NVVM_ProductOp<"sp.block_scale", ", with scales, where half of `A` is zero",
    !con(factors, scaling, (ins UnitAttr:$orderedMetadata)), !con(sparsity, scales),
    "A[%n, %n, %n, %n] B[%n, %n, %n, %n] C[%x, %x, %x, %x]\n  sparseMetadata[%mask] selector[%n]" # exampleScaling
    # "128>}\n  : (i32, i32, f32)">;

  //--- Factors in shared memory.

  def NVVM_WgmmaMmaAsyncOp : NVVM_Instruction<"wgmma.mma_async",
    "Starts `A * B + D` on four warps. Descriptors say where in shared memory the factors are",
    (ins LLVM_AnyStruct:$inouts, I64:$descriptorA, I64:$descriptorB, NVVM_MMAShapeAttr:$shape,
         WGMMATypesAttr:$typeA, WGMMATypesAttr:$typeB, WGMMATypesAttr:$typeD,
         WGMMAScaleOutAttr:$scaleD, WGMMAScaleInAttr:$scaleA, WGMMAScaleInAttr:$scaleB,
         MMALayoutAttr:$layoutA, MMALayoutAttr:$layoutB, OptionalAttr<MMAIntOverflowAttr>:$satfinite),
    (outs LLVM_AnyStruct:$results), [{
      $descriptorA `,` $descriptorB `,` $inouts `,` $shape `,` `D` `[` $typeD `,` $scaleD (`,` $satfinite^)? `]` `,`
      `A` `[` $typeA `,` $scaleA `,` $layoutA `]` `,` `B` `[` $typeB `,` $scaleB `,` $layoutB `]`
      attr-dict `:` type($inouts) `->` type($results)
    }],
    "%long, %long, %sums, <m = 64, n = 8, k = 16>,\n  D[<f32>, <one>], A[<f16>, <one>, <row>], B[<f16>, <one>, <col>]\n"
    "  : !llvm.struct<(f32, f32, f32, f32)> -> !llvm.struct<(f32, f32, f32, f32)>",
    [PredOpTrait<"input struct and result struct must be the same type", TCresIsSameAsOpBase<0, 0>>]>;
}
