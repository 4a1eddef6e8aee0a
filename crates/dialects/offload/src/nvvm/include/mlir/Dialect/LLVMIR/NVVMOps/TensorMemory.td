// The fifth generation of tensor cores, which have a memory of their own.

def Tcgen05FenceKindAttr : NVVM_Enum<"Tcgen05FenceKind", "tcgen05_fence", "NVVM Tcgen05 fence kind", ["before", "after"]>;
def Tcgen05WaitKindAttr : NVVM_Enum<"Tcgen05WaitKind", "tcgen05_wait", "NVVM Tcgen05 wait kind", ["load", "store"]>;
def Tcgen05CpShapeAttr : NVVM_Enum<"Tcgen05CpShape", "tcgen05_cp_shape", "tcgen05 cp shapes",
  !foreach(shape, ["128x256b", "4x256b", "128x128b", "64x128b", "32x128b"], "shape_" # shape)>;
def Tcgen05CpMulticastAttr : NVVM_Enum<"Tcgen05CpMulticast", "tcgen05_cp_multicast", "tcgen05 cp multicast",
  ["none", "warpx2_02_13", "warpx2_01_23", "warpx4"]>;
def Tcgen05CpSrcFormatAttr
    : NVVM_Enum<"Tcgen05CpSrcFormat", "tcgen05_cp_src_fmt", "tcgen05 cp source format", ["b6x16_p32", "b4x16_p64"]>;
def Tcgen05LdStShapeAttr : NVVM_Enum<"Tcgen05LdStShape", "tcgen05_ldst_shape", "",
  !foreach(shape, ["16x64b", "16x128b", "16x256b", "32x32b", "16x32bx2"], "shape_" # shape)>;
def Tcgen05MMAKindAttr : NVVM_Enum<"Tcgen05MMAKind", "tcgen05_mma_kind", "tcgen05 MMA Supported Types",
  ["f8f6f4", "i8", "f16", "tf32"], [2, 3, 0, 1]>;
def Tcgen05MMACollectorOpAttr : NVVM_Enum<"Tcgen05MMACollectorOp", "tcgen05_mma_collectorop",
  "tcgen05.mma Collector Buffer Operation", ["discard", "lastuse", "fill", "use"]>;
def Tcgen05MMACollectorBBufferAttr : NVVM_Enum<"Tcgen05MMACollectorBBuffer", "tcgen05_mma_collectorb",
  "tcgen05 MMA Collector Buffer B Attribute", ["b0", "b1", "b2", "b3"]>;
def Tcgen05MMABlockScaleAttr : NVVM_Enum<"Tcgen05MMABlockScale", "tcgen05_mma_block_scale",
  "tcgen05.mma block scale attribute", ["default", "block16", "block32"]>;

defvar NVVM_Group = (ins DefaultValuedAttr<CTAGroupKindAttr, "CTAGroupKind::CTA_1">:$group);
defvar NVVM_AnyOrShared = AnyTypeOf<[LLVM_AnyPointer, LLVM_PointerShared]>;

class NVVM_Tcgen05Op<string mnemonic, string words, dag inputs, dag outputs, string format, string example,
                     list<Trait> traits = [NVVM_Only<[100, 101]>]>
    : NVVM_Instruction<"tcgen05." # mnemonic, words, inputs, outputs, format, example, traits>;

def NVVM_Tcgen05AllocOp : NVVM_Tcgen05Op<"alloc",
  "Allocates columns of tensor memory. Their address is written to shared memory",
  !con((ins NVVM_AnyOrShared:$addr, I32:$nCols), NVVM_Group), (outs), "$addr `,` $nCols attr-dict `:` type(operands)",
  "%shared, %n : !llvm.ptr<3>, i32">;

def NVVM_Tcgen05DeallocOp : NVVM_Tcgen05Op<"dealloc", "Frees columns of tensor memory",
  !con((ins LLVM_PointerTensor:$taddr, I32:$nCols), NVVM_Group), (outs), "$taddr `,` $nCols attr-dict `:` type(operands)",
  "%tensor, %n : !llvm.ptr<6>, i32">;

def NVVM_Tcgen05RelinquishAllocPermitOp : NVVM_Tcgen05Op<"relinquish_alloc_permit",
  "Promises that the block allocates no more tensor memory", NVVM_Group, (outs), "attr-dict", "">;

def NVVM_Tcgen05FenceOp : NVVM_Tcgen05Op<"fence", "Orders the tensor cores' work before or after a barrier",
  (ins Tcgen05FenceKindAttr:$kind), (outs), "$kind attr-dict", "<before>">;

def NVVM_Tcgen05WaitOp : NVVM_Tcgen05Op<"wait", "Waits for the thread's loads or stores of tensor memory",
  (ins Tcgen05WaitKindAttr:$kind), (outs), "$kind attr-dict", "<load>">;

def NVVM_Tcgen05CommitOp : NVVM_Tcgen05Op<"commit", "Arrives at an mbarrier once the tensor cores' work so far is done",
  !con((ins NVVM_AnyOrShared:$addr, Optional<I16>:$multicastMask), NVVM_Group), (outs),
  "$addr (`,` `multicast_mask` `=` $multicastMask^)? attr-dict `:` type(operands)", "%shared : !llvm.ptr<3>">;

def NVVM_Tcgen05ShiftOp : NVVM_Tcgen05Op<"shift", "Moves the rows of a matrix in tensor memory down by one",
  !con((ins LLVM_PointerTensor:$taddr), NVVM_Group), (outs), "$taddr attr-dict `:` type(operands)",
  "%tensor : !llvm.ptr<6>", [NVVM_Only<[100, 101, 103]>]>;

def NVVM_Tcgen05MmaSmemDescOp : NVVM_Tcgen05Op<"mma_smem_desc", "Packs the descriptor of a matrix in shared memory",
  (ins I32:$startAddr, I32:$leadingDimOffset, I32:$strideDimOffset, I8:$baseOffset, I1:$leadingDimMode, I8:$swizzleMode),
  (outs I64:$res), "`(` operands `)` attr-dict `:` `(` type(operands) `)` `->` type($res)",
  "(%n, %n, %n, %byte, %flag, %byte) : (i32, i32, i32, i8, i1, i8) -> i64", []>;

let hasVerifier = 1 in {
  def NVVM_Tcgen05CpOp : NVVM_Tcgen05Op<"cp", "Starts to copy a matrix from shared memory to tensor memory",
    !con((ins Tcgen05CpShapeAttr:$shape), NVVM_Group,
         (ins DefaultValuedAttr<Tcgen05CpMulticastAttr, "Tcgen05CpMulticast::NONE">:$multicast,
              OptionalAttr<Tcgen05CpSrcFormatAttr>:$srcFormat, LLVM_PointerTensor:$taddr, I64:$smem_desc)), (outs),
    "$taddr `,` $smem_desc attr-dict", "%tensor, %long {shape = #nvvm.tcgen05_cp_shape<shape_4x256b>}">;

  defvar registers = AnyTypeOf<[I32, VectorOfLengthAndType<[2, 4, 8, 16, 32, 64, 128], [I32]>]>;
  defvar exampleShape = " {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : i32";

  def NVVM_Tcgen05LdOp : NVVM_Tcgen05Op<"ld", "Starts to read tensor memory into the warp's registers",
    (ins UnitAttr:$pack, Tcgen05LdStShapeAttr:$shape, LLVM_PointerTensor:$tmemAddr, Optional<I64>:$offset),
    (outs registers:$res), "$tmemAddr (`,` $offset^)? (`pack` $pack^)? attr-dict `:` type($res)", "%tensor" # exampleShape>;

  def NVVM_Tcgen05StOp : NVVM_Tcgen05Op<"st", "Starts to write the warp's registers to tensor memory",
    (ins UnitAttr:$unpack, Tcgen05LdStShapeAttr:$shape, LLVM_PointerTensor:$tmemAddr, registers:$val,
         Optional<I64>:$offset), (outs),
    "$tmemAddr `,` $val (`,` $offset^)? (`unpack` $unpack^)? attr-dict `:` type($val)", "%tensor, %n" # exampleShape>;
}

//--- Products. Each comes in a dense form and a sparse one, which has one more operand.

defvar NVVM_Collector = (ins DefaultValuedAttr<Tcgen05MMACollectorOpAttr, "Tcgen05MMACollectorOp::DISCARD">:$collectorOp);

class NVVM_Tcgen05ProductOp<string mnemonic, bit isSparse, string words, dag attributes, dag more, string moreFormat,
                            string example, string exampleTypes = "", list<Trait> traits = []>
    : NVVM_Tcgen05Op<mnemonic,
        "Starts `D = A * B + D` in tensor memory" # words # !if(isSparse, ". Half of `A` is zero", ""),
        !con(attributes, (ins LLVM_PointerTensor:$matrixD, AnyTypeOf<[LLVM_PointerTensor, I64]>:$matrixA, I64:$matrixB,
                              I32:$idesc, I1:$enableInputD),
             !if(isSparse, (ins LLVM_PointerTensor:$sparseMetadata), (ins)), more), (outs),
        "$matrixD `,` $matrixA `,` $matrixB `,` $idesc `,` $enableInputD " # !if(isSparse, "`,` $sparseMetadata ", "")
        # moreFormat # " attr-dict `:` `(` type(operands) `)`",
        "%tensor, %long, %long, %n, %flag" # !if(isSparse, ", %tensor", "") # example
        # "\n  : (!llvm.ptr<6>, i64, i64, i32, i1" # !if(isSparse, ", !llvm.ptr<6>", "") # exampleTypes # ")",
        !listconcat(traits, [NVVM_Only<[100, 110]>]<Trait>)>;

let hasVerifier = 1 in {
  class NVVM_Tcgen05PlainOp<string mnemonic, bit isSparse> : NVVM_Tcgen05ProductOp<mnemonic, isSparse, "",
    !con((ins Tcgen05MMAKindAttr:$kind, CTAGroupKindAttr:$ctaGroup), NVVM_Collector, (ins UnitAttr:$aShift)),
    (ins Optional<I64>:$scaleInputD, Optional<FixedVectorOfLengthAndType<[4, 8], [I32]>>:$disableOutputLane),
    "(`scale` `=` $scaleInputD^)? (`mask` `=` $disableOutputLane^)?",
    "\n  {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>}", "", [AttrSizedOperandSegments]>;

  class NVVM_Tcgen05ScaledOp<string mnemonic, bit isSparse>
      : NVVM_Tcgen05ProductOp<mnemonic, isSparse, ", with a scale for each run of elements of `A` and `B`",
    !con((ins MMABlockScaleKindAttr:$kind, CTAGroupKindAttr:$ctaGroup,
              DefaultValuedAttr<Tcgen05MMABlockScaleAttr, "Tcgen05MMABlockScale::DEFAULT">:$blockScale), NVVM_Collector),
    (ins LLVM_PointerTensor:$scaleA, LLVM_PointerTensor:$scaleB), "`,` $scaleA `,` $scaleB",
    ", %tensor, %tensor\n  {kind = #nvvm.block_scale_kind<mxf4>, ctaGroup = #nvvm.cta_group<cta_1>}",
    ", !llvm.ptr<6>, !llvm.ptr<6>">;
}

class NVVM_Tcgen05StationaryOp<string mnemonic, bit isSparse>
    : NVVM_Tcgen05ProductOp<mnemonic, isSparse, ", and can keep `B` for the next product",
  !con((ins Tcgen05MMAKindAttr:$kind,
            DefaultValuedAttr<Tcgen05MMACollectorBBufferAttr, "Tcgen05MMACollectorBBuffer::B0">:$collectorBBuffer),
       NVVM_Collector),
  (ins Optional<I64>:$zeroColMask), "(`,` $zeroColMask^)?", " {kind = #nvvm.tcgen05_mma_kind<f16>}">;

def NVVM_Tcgen05MMAOp : NVVM_Tcgen05PlainOp<"mma", 0>;
def NVVM_Tcgen05MMASparseOp : NVVM_Tcgen05PlainOp<"mma.sp", 1>;
def NVVM_Tcgen05MMABlockScaleOp : NVVM_Tcgen05ScaledOp<"mma.block_scale", 0>;
def NVVM_Tcgen05MMASparseBlockScaleOp : NVVM_Tcgen05ScaledOp<"mma.sp.block_scale", 1>;
def NVVM_Tcgen05MMAWsOp : NVVM_Tcgen05StationaryOp<"mma.ws", 0>;
def NVVM_Tcgen05MMAWsSparseOp : NVVM_Tcgen05StationaryOp<"mma.ws.sp", 1>;
