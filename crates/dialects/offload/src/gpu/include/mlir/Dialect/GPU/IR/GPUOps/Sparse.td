// Calls of a vendor's library for sparse matrices.

def GPU_Prune2To4SpMatFlag : GPU_Keywords<"Prune2To4SpMatFlag", "pruning strategy for 2:4 sparse matrix",
                                          ["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"]>;
def GPU_Prune2To4SpMatFlagAttr : EnumAttr<GPU_Dialect, GPU_Prune2To4SpMatFlag, "prune_2to4_spmat_flag"> {
  let defaultValue = "Prune2To4SpMatFlag::PRUNE_AND_CHECK";
}

def GPU_TransposeMode : GPU_Keywords<"TransposeMode", "transpose mode of sparse matrix supported by sparse tensor ops",
                                     ["NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE"]>;
def GPU_TransposeModeAttr : EnumAttr<GPU_Dialect, GPU_TransposeMode, "mat_transpose_mode"> {
  let defaultValue = "TransposeMode::NON_TRANSPOSE";
}

def GPU_SpGEMMWorkEstimationOrComputeKind : GPU_Keywords<"SpGEMMWorkEstimationOrComputeKind",
  "choose whether spgemm_work_estimation_or_compute does work estimation or compute", ["WORK_ESTIMATION", "COMPUTE"]>;
def GPU_SpGEMMWorkEstimationOrComputeKindAttr
    : EnumAttr<GPU_Dialect, GPU_SpGEMMWorkEstimationOrComputeKind, "spgemm_work_estimation_or_compute_kind">;

defvar GPU_Sparse = GPU_SparseSpMatHandle;
defvar GPU_Dense = GPU_SparseDnTensorHandle;
defvar GPU_GivenSparse = "%s: !gpu.sparse.spmat_handle";
defvar GPU_GivenDense = "%d: !gpu.sparse.dntensor_handle";
defvar GPU_GivenBoth = !strconcat(GPU_GivenSparse, ", ", GPU_GivenDense);
defvar GPU_GivenProduct = "%product: !gpu.sparse.spgemmop_handle";
defvar GPU_GivenScratch = ", %scratch: memref<?xi8>";

//--- Handles.

def GPU_CreateDnTensorOp : GPU_AsyncOp<"create_dn_tensor", (ins AnyMemRef:$memref, Variadic<Index>:$dims),
      (outs GPU_Dense:$dnTensor), "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
      [AttrSizedOperandSegments]>,
    GPU_Doc<"Describes a dense vector or matrix", "The handle refers to a device buffer, with these sizes.",
      "%values: memref<?xf32>, %n: index", ["%d = gpu.create_dn_tensor %values, %n : index into memref<?xf32>"]>;

def GPU_DestroyDnTensorOp : GPU_AsyncOp<"destroy_dn_tensor", (ins GPU_Dense:$dnTensor), (outs), "$dnTensor attr-dict">,
    GPU_Doc<"Frees a dense handle", "Its buffer stays.", GPU_GivenDense, ["gpu.destroy_dn_tensor %d"]>;

// A sparse matrix of some sizes, over buffers of positions and then one of values.
class GPU_CreateSparseOp<string mnemonic, string layout, list<string> sizes, list<string> positions,
                         list<string> buffers = !listconcat(positions, ["values"])>
    : GPU_AsyncOp<mnemonic,
        !con(!dag(ins, !listsplat(Index, !size(sizes)), sizes),
             !dag(ins, !listsplat(AnyMemRef, !size(buffers)), buffers)),
        (outs GPU_Sparse:$spmat),
        !interleave(!foreach(name, !listconcat(sizes, buffers), "$" # name), " `,` ") # " attr-dict `:` "
        # !interleave(!foreach(name, buffers, "type($" # name # ")"), " `,` ")>,
      GPU_Doc<"Describes a sparse matrix", "The handle refers to device buffers that hold it as " # layout # ".",
        "%n: index, %at: memref<?xindex>, %values: memref<?xf32>",
        ["%s = gpu." # mnemonic # " " # !interleave(!listsplat("%n, ", !size(sizes)), "")
         # !interleave(!listsplat("%at, ", !size(positions)), "") # "%values",
         "  : " # !interleave(!listsplat("memref<?xindex>, ", !size(positions)), "") # "memref<?xf32>"]>;

defvar GPU_SparseSizes = ["rows", "cols", "nnz"];
def GPU_CreateCooOp : GPU_CreateSparseOp<"create_coo", "a list of rows and a list of columns", GPU_SparseSizes,
                                         ["rowIdxs", "colIdxs"]>;
def GPU_CreateCooAoSOp : GPU_CreateSparseOp<"create_coo_aos", "pairs of a row and a column", GPU_SparseSizes, ["idxs"]>;
def GPU_CreateCsrOp : GPU_CreateSparseOp<"create_csr", "compressed rows", GPU_SparseSizes, ["rowPos", "colIdxs"]>;
def GPU_CreateCscOp : GPU_CreateSparseOp<"create_csc", "compressed columns", GPU_SparseSizes, ["colPos", "rowIdxs"]>;
def GPU_CreateBsrOp : GPU_CreateSparseOp<"create_bsr", "compressed rows of dense blocks",
                                         ["brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"], ["bRowPos", "bColIdxs"]>;

def GPU_Create2To4SpMatOp : GPU_AsyncOp<"create_2to4_spmat",
      (ins Index:$rows, Index:$cols, GPU_Prune2To4SpMatFlagAttr:$pruneFlag, AnyMemRef:$memref), (outs GPU_Sparse:$spMat),
      "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)">,
    GPU_Doc<"Describes a matrix that is half zeros", "Of each four elements of the dense buffer, two count.",
      "%n: index, %values: memref<?xf16>", ["%s = gpu.create_2to4_spmat {PRUNE_ONLY} %n, %n, %values : memref<?xf16>"]>;

def GPU_DestroySpMatOp : GPU_AsyncOp<"destroy_sp_mat", (ins GPU_Sparse:$spmat), (outs), "$spmat attr-dict">,
    GPU_Doc<"Frees a sparse handle", "Its buffers stay.", GPU_GivenSparse, ["gpu.destroy_sp_mat %s"]>;

def GPU_SpMatGetSizeOp : GPU_AsyncOp<"spmat_get_size", (ins GPU_Sparse:$spmat),
                                     (outs Index:$rows, Index:$cols, Index:$nnz), "$spmat attr-dict">,
    GPU_Doc<"The sizes of a sparse matrix", "Gives the numbers of rows, columns and stored elements.",
      GPU_GivenSparse, ["%rows, %columns, %stored = gpu.spmat_get_size %s"]>;

def GPU_SetCsrPointersOp : GPU_AsyncOp<"set_csr_pointers",
      (ins GPU_Sparse:$spmat, AnyMemRef:$positions, AnyMemRef:$coordinates, AnyMemRef:$values), (outs),
      "$spmat `,` $positions `,` $coordinates `,` $values attr-dict "
      "`:` type($positions) `,` type($coordinates) `,` type($values)">,
    GPU_Doc<"Gives a sparse matrix other buffers", "They hold compressed rows.",
      GPU_GivenSparse # ", %at: memref<?xindex>, %values: memref<?xf32>",
      ["gpu.set_csr_pointers %s, %at, %at, %values : memref<?xindex>, memref<?xindex>, memref<?xf32>"]>;

//--- Products. Each has an op that says how much scratch memory it needs.

class GPU_Product<dag given, string text> {
  dag operands = !con(given, (ins TypeAttr:$computeType));
  string format = text;
}

defvar GPU_Modes = (ins GPU_TransposeModeAttr:$modeA, GPU_TransposeModeAttr:$modeB);
defvar GPU_SpMV = GPU_Product<(ins GPU_TransposeModeAttr:$modeA, GPU_Sparse:$spmatA, GPU_Dense:$dnX, GPU_Dense:$dnY),
                              "$spmatA (`{` $modeA^ `}`)? `,` $dnX `,` $dnY ">;
defvar GPU_SpMM = GPU_Product<!con(GPU_Modes, (ins GPU_Sparse:$spmatA, GPU_Dense:$dnmatB, GPU_Dense:$dnmatC)),
                              "$spmatA (`{` $modeA^ `}`)? `,` $dnmatB (`{` $modeB^ `}`)? `,` $dnmatC ">;
defvar GPU_SDDMM = GPU_Product<!con(GPU_Modes, (ins GPU_Dense:$dnmatA, GPU_Dense:$dnmatB, GPU_Sparse:$spmatC)),
                               "$dnmatA (`{` $modeA^ `}`)? `,` $dnmatB (`{` $modeB^ `}`)? `,` $spmatC ">;
defvar GPU_SpGEMM = GPU_Product<
  !con((ins GPU_SparseSpGEMMOpHandle:$desc), GPU_Modes, (ins GPU_Sparse:$spmatA, GPU_Sparse:$spmatB, GPU_Sparse:$spmatC)),
  "$spmatA (`{` $modeA^ `}`)? `,` $spmatB (`{` $modeB^ `}`)? `,` $spmatC `,` $desc ">;

class GPU_BufferSizeOp<string mnemonic, GPU_Product product, string operands>
    : GPU_AsyncOp<mnemonic # "_buffer_size", product.operands, (outs Index:$bufferSz),
                  product.format # "attr-dict `into` $computeType">,
      GPU_Doc<"The scratch size of `gpu." # mnemonic # "`", "Gives it in bytes, for these operands.", GPU_GivenBoth,
              ["%bytes = gpu." # mnemonic # "_buffer_size " # operands # " into f32"]>;

class GPU_ProductOp<string mnemonic, GPU_Product product, string operands, string brief, string words>
    : GPU_AsyncOp<mnemonic, !con(product.operands, (ins AnyMemRef:$buffer)), (outs),
                  product.format # "`,` $buffer attr-dict `:` type($buffer) `into` $computeType">,
      GPU_Doc<brief, words, !strconcat(GPU_GivenBoth, GPU_GivenScratch),
              ["gpu." # mnemonic # " " # operands # ", %scratch : memref<?xi8> into f32"]>;

def GPU_SpMVBufferSizeOp : GPU_BufferSizeOp<"spmv", GPU_SpMV, "%s, %d, %d">;
def GPU_SpMVOp : GPU_ProductOp<"spmv", GPU_SpMV, "%s, %d, %d", "A sparse matrix times a dense vector",
                               "The product goes to the third operand.">;

def GPU_SDDMMBufferSizeOp : GPU_BufferSizeOp<"sddmm", GPU_SDDMM, "%d, %d, %s">;
def GPU_SDDMMOp : GPU_ProductOp<"sddmm", GPU_SDDMM, "%d, %d, %s", "Part of the product of two dense matrices",
                                "Computes only the elements that the sparse third operand stores.">;

def GPU_SpMMBufferSizeOp : GPU_AsyncOp<"spmm_buffer_size", GPU_SpMM.operands, (outs Variadic<Index>:$bufferSzs),
      GPU_SpMM.format # "attr-dict `:` type($bufferSzs) `into` $computeType", [AttrSizedResultSegments]>,
    GPU_Doc<"The scratch sizes of `gpu.spmm`", "Gives the bytes of each buffer, for these operands.", GPU_GivenBoth,
      ["%bytes = gpu.spmm_buffer_size %s, %d, %d : index into f32"]>;

def GPU_SpMMOp : GPU_AsyncOp<"spmm", !con(GPU_SpMM.operands, (ins Variadic<AnyMemRef>:$buffers)), (outs),
      GPU_SpMM.format # "`,` $buffers attr-dict `:` type($buffers) `into` $computeType", [AttrSizedOperandSegments]>,
    GPU_Doc<"A sparse matrix times a dense one", "The product goes to the third operand.",
      !strconcat(GPU_GivenBoth, GPU_GivenScratch), ["gpu.spmm %s, %d, %d, %scratch : memref<?xi8> into f32"]>;

def GPU_SpGEMMCreateDescrOp : GPU_AsyncOp<"spgemm_create_descr", (ins), (outs GPU_SparseSpGEMMOpHandle:$desc), "attr-dict">,
    GPU_Doc<"Starts a product of two sparse matrices", "The handle carries its state from step to step.", "",
      ["%product = gpu.spgemm_create_descr"]>;

def GPU_SpGEMMDestroyDescrOp
    : GPU_AsyncOp<"spgemm_destroy_descr", (ins GPU_SparseSpGEMMOpHandle:$desc), (outs), "$desc attr-dict">,
      GPU_Doc<"Ends a product of two sparse matrices", "Frees its handle.", GPU_GivenProduct,
        ["gpu.spgemm_destroy_descr %product"]>;

def GPU_SpGEMMWorkEstimationOrComputeOp : GPU_AsyncOp<"spgemm_work_estimation_or_compute",
      !con(GPU_SpGEMM.operands, (ins Index:$bufferSz, AnyMemRef:$buffer, GPU_SpGEMMWorkEstimationOrComputeKindAttr:$kind)),
      (outs Index:$bufferSzNew),
      !strconcat("`{` $kind `}` ", GPU_SpGEMM.format,
                 "`,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)")>,
    GPU_Doc<"One step of a product of two sparse matrices",
      "Either plans it or computes it, and gives the scratch size that the step needs.",
      !strconcat(GPU_GivenSparse, ", ", GPU_GivenProduct, ", %n: index", GPU_GivenScratch),
      ["%bytes = gpu.spgemm_work_estimation_or_compute {COMPUTE} %s, %s, %s, %product, %n, %scratch",
       "  : f32 into memref<?xi8>"]>;

def GPU_SpGEMMCopyOp
    : GPU_AsyncOp<"spgemm_copy", GPU_SpGEMM.operands, (outs), GPU_SpGEMM.format # "attr-dict `:` $computeType">,
      GPU_Doc<"The last step of a product of two sparse matrices", "Writes the result to the third matrix.",
        !strconcat(GPU_GivenSparse, ", ", GPU_GivenProduct), ["gpu.spgemm_copy %s, %s, %s, %product : f32"]>;
