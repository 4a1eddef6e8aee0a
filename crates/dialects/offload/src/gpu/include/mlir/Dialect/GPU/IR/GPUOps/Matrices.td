// Matrix products that the threads of a subgroup compute together.

class GPU_Tile<string role> { string type = "!gpu.mma_matrix<16x16xf16, \"" # role # "Op\">"; }

class GPU_IsElementOf<string matrix, string element>
    : TypesMatchWith<"value type matches element type of mma_matrix", matrix, element, GPU_MMAElementOfSelf>;

defvar GPU_TilePlace = (ins Variadic<Index>:$indices, IndexAttr:$leadDimension, OptionalAttr<UnitAttr>:$transpose);

let hasVerifier = 1 in {
  def GPU_SubgroupMmaLoadMatrixOp : GPU_Op<"subgroup_mma_load_matrix", [MemoryEffects<[MemRead]>]>,
      GPU_Doc<"Reads a matrix", "The matrix starts at the indices, and its rows are `leadDimension` elements apart.",
        "%m: memref<32x32xf16>, %i: index",
        ["%a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index}",
         "  : memref<32x32xf16> -> " # GPU_Tile<"A">.type]> {
    let arguments = !con((ins Arg<GPU_MMAMemRef, "", [MemReadAt<0, FullEffect>]>:$srcMemref), GPU_TilePlace);
    let results = (outs GPU_MMAMatrix:$res);
    let assemblyFormat = "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)";
  }

  def GPU_SubgroupMmaStoreMatrixOp : GPU_Op<"subgroup_mma_store_matrix", [MemoryEffects<[MemWrite]>]>,
      GPU_Doc<"Writes a matrix", "Only a `COp` can be stored. It is laid out as a load would read it.",
        "%m: memref<32x32xf16>, %i: index, %c: " # GPU_Tile<"C">.type,
        ["gpu.subgroup_mma_store_matrix %c, %m[%i, %i] {leadDimension = 32 : index}",
         "  : " # GPU_Tile<"C">.type # ", memref<32x32xf16>"]> {
    let arguments = !con((ins MMAMatrixOf<[SI8, UI8, I32, F16, F32, F64]>:$src,
                              Arg<GPU_MMAMemRef, "", [MemWriteAt<0, FullEffect>]>:$dstMemref), GPU_TilePlace);
    let assemblyFormat = "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` type($dstMemref)";
  }

  defvar factor = MMAMatrixOf<[SI8, UI8, F16, F32, F64]>;
  def GPU_SubgroupMmaComputeOp : GPU_Op<"subgroup_mma_compute", [Pure, AllTypesMatch<["opC", "res"]>]>,
      GPU_Doc<"Multiplies and accumulates", "Gives `A * B + C`.",
        "%a: " # GPU_Tile<"A">.type # ", %b: " # GPU_Tile<"B">.type # ",\n// %c: " # GPU_Tile<"C">.type,
        ["%d = gpu.subgroup_mma_compute %a, %b, %c", "  : " # GPU_Tile<"A">.type # ", " # GPU_Tile<"B">.type # " -> " # GPU_Tile<"C">.type]> {
    let arguments = (ins factor:$opA, factor:$opB, MMAMatrixOf<[I32, F16, F32, F64]>:$opC,
                         OptionalAttr<UnitAttr>:$a_transpose, OptionalAttr<UnitAttr>:$b_transpose);
    let results = (outs GPU_MMAMatrix:$res);
    let assemblyFormat = "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) `->` type($res)";
  }
}

def GPU_SubgroupMmaConstantMatrixOp : GPU_Op<"subgroup_mma_constant_matrix", [Pure, GPU_IsElementOf<"res", "value">]>,
    GPU_Doc<"A matrix of one value", "Every element is the operand.",
      "%x: f16", ["%c = gpu.subgroup_mma_constant_matrix %x : " # GPU_Tile<"C">.type]> {
  let arguments = (ins AnyTypeOf<[SI8, UI8, I32, F16, F32]>:$value);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$value attr-dict `:` type($res)";
}

def GPU_SubgroupMmaExtractThreadLocalOp
    : GPU_Op<"subgroup_mma_extract_thread_local", [Pure, GPU_IsElementOf<"matrix", "res">]>,
      GPU_Doc<"Reads an element that this thread holds", "The target decides which elements those are.",
        "%i: index, %c: " # GPU_Tile<"C">.type, ["%x = gpu.subgroup_mma_extract_thread_local %c[%i] : " # GPU_Tile<"C">.type # " -> f16"]> {
  let arguments = (ins GPU_MMAMatrix:$matrix, Variadic<Index>:$indices);
  let results = (outs AnyIntegerOrFloat:$res);
  let assemblyFormat = "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)";
}

def GPU_SubgroupMmaInsertThreadLocalOp
    : GPU_Op<"subgroup_mma_insert_thread_local", [Pure, GPU_IsElementOf<"matrix", "value">]>,
      GPU_Doc<"Replaces an element that this thread holds", "The target decides which elements those are.",
        "%x: f16, %i: index, %c: " # GPU_Tile<"C">.type,
        ["%d = gpu.subgroup_mma_insert_thread_local %x, %c[%i]", "  : f16, " # GPU_Tile<"C">.type # " -> " # GPU_Tile<"C">.type]> {
  let arguments = (ins AnyIntegerOrFloat:$value, GPU_MMAMatrix:$matrix, Variadic<Index>:$indices);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)";
}

def MMAElementWise : GPU_LowerCaseKeywords<"MMAElementwiseOp", "elementwise operation to apply to mma matrix",
  ["addf", "mulf", "subf", "maxf", "minf", "divf", "addi", "muli", "subi", "divs", "divu", "negatef", "negates", "extf"]>;
def MMAElementWiseAttr : EnumAttr<GPU_Dialect, MMAElementWise, "mma_element_wise">;

def GPU_SubgroupMmaElementwiseOp : GPU_Op<"subgroup_mma_elementwise", [Pure]>,
    GPU_Doc<"Arithmetic on matrices", "Applies one operation at every position.", "%c: " # GPU_Tile<"C">.type,
      ["%twice = gpu.subgroup_mma_elementwise addf %c, %c",
       "  : (" # GPU_Tile<"C">.type # ", " # GPU_Tile<"C">.type # ") -> " # GPU_Tile<"C">.type]> {
  let arguments = (ins Variadic<GPU_MMAMatrix>:$args, MMAElementWiseAttr:$opType);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$opType $args attr-dict `:` functional-type($args, $res)";
}
