// The intrinsics that have ops. Operands and immediate properties stand in the order in which the intrinsic takes them.

#ifndef LLVM_INTRINSIC_OPS
#define LLVM_INTRINSIC_OPS

include "mlir/Dialect/LLVMIR/LLVMOps.td"

class LLVM_Intrinsic<string name, list<Trait> traits, dag inputs, dag outputs = LLVM_anyResult, string format = "">
    : LLVM_Def<"intr." # name, "Calls `llvm." # name # "`", traits, inputs, outputs, format>;
class LLVM_VoidIntrinsic<string name, dag inputs, string format = "", list<Trait> traits = []>
    : LLVM_Intrinsic<name, traits, inputs, (outs), format>;

defvar LLVM_signature = " attr-dict `:` functional-type(operands, results)";
defvar LLVM_likeCall = !strconcat("`(` operands `)`", LLVM_signature);
defvar LLVM_ptrType = " attr-dict `:` qualified(type($ptr))";
defvar LLVM_Ptr = LLVM_AnyPointer;
defvar LLVM_Int = AnySignlessInteger;
defvar LLVM_Mask = LLVM_VectorOf<I1>;
defvar LLVM_ptrResult = (outs LLVM_Ptr:$res);
defvar LLVM_vectorResult = (outs LLVM_AnyVector:$res);

//--- Mathematics.

class LLVM_Math<string name, list<Trait> traits, dag inputs, LLVM_Promise promise = LLVM_Fastmath>
    : LLVM_Intrinsic<name, promise.traits # [Pure]<Trait> # traits, !con(inputs, promise.args), LLVM_anyResult,
                     LLVM_likeCall>;
class LLVM_FloatMath<string name, list<string> operands>
    : LLVM_Math<name, [SameOperandsAndResultType], !dag(ins, !listsplat(LLVM_Floats, !size(operands)), operands)>;
class LLVM_IntMath<string name, list<string> operands>
    : LLVM_Math<name, [SameOperandsAndResultType], !dag(ins, !listsplat(LLVM_Ints, !size(operands)), operands),
                LLVM_NoPromise>;

foreach name = ["ACos", "ASin", "ATan", "Cos", "Cosh", "Exp", "Exp10", "Exp2", "FAbs", "Log", "Log10", "Log2",
                "Nearbyint", "Rint", "Round", "RoundEven", "Sin", "Sinh", "Sqrt", "Tan", "Tanh"] in
  def LLVM_ # name # Op : LLVM_FloatMath<!tolower(name), ["in"]>;
foreach name = ["Ceil", "Floor", "Trunc"] in def LLVM_F # name # Op : LLVM_FloatMath<!tolower(name), ["in"]>;
foreach name = ["ATan2", "CopySign", "Maximum", "MaxNum", "Minimum", "MinNum", "Pow"] in
  def LLVM_ # name # Op : LLVM_FloatMath<!tolower(name), ["a", "b"]>;
foreach name = ["FMA", "FMulAdd"] in def LLVM_ # name # Op : LLVM_FloatMath<!tolower(name), ["a", "b", "c"]>;
foreach name = ["Ldexp", "PowI"] in
  def LLVM_ # name # Op : LLVM_Math<!tolower(name), [], (ins LLVM_Floats:$val, LLVM_Int:$power)>;
foreach name = ["Lrint", "Llrint", "Lround"] in
  def LLVM_ # name # Op : LLVM_Math<!tolower(name), [], (ins LLVM_Floats:$val), LLVM_NoPromise>;
def LLVM_LlroundOp : LLVM_Math<"llround", [], (ins LLVM_AnyFloat:$val), LLVM_NoPromise>;
def LLVM_FrexpOp : LLVM_Math<"frexp", [], (ins LLVM_Floats:$val)>;
let hasVerifier = 1 in def LLVM_SincosOp : LLVM_Math<"sincos", [], (ins LLVM_Floats:$val)>;
def LLVM_IsFPClassOp : LLVM_Intrinsic<"is.fpclass", [Pure], (ins LLVM_Floats:$in, I32Attr:$bit)>;

def LLVM_AbsOp : LLVM_Intrinsic<"abs", [Pure], (ins LLVM_Ints:$in, I1Attr:$is_int_min_poison)>;
def LLVM_ByteSwapOp : LLVM_IntMath<"bswap", ["in"]>;
foreach name = ["BitReverse", "CtPop"] in def LLVM_ # name # Op : LLVM_IntMath<!tolower(name), ["in"]>;
foreach name = ["SMax", "SMin", "UMax", "UMin"] in def LLVM_ # name # Op : LLVM_IntMath<!tolower(name), ["a", "b"]>;
foreach name = ["Fshl", "Fshr"] in def LLVM_ # name # Op : LLVM_IntMath<!tolower(name), ["a", "b", "c"]>;
foreach name = ["SAdd", "SShl", "SSub", "UAdd", "UShl", "USub"] in
  def LLVM_ # name # SatOp : LLVM_IntMath<!tolower(name) # ".sat", ["a", "b"]>;
foreach name = ["SAdd", "SMul", "SSub", "UAdd", "UMul", "USub"] in
  def LLVM_ # name # WithOverflowOp : LLVM_Intrinsic<!tolower(name) # ".with.overflow", [Pure, SameOperandsElementType],
      (ins LLVM_Ints:$a, LLVM_Ints:$b)>;
foreach name = ["SCmp", "UCmp"] in
  def LLVM_ # name # Op : LLVM_Intrinsic<!tolower(name), [Pure, SameTypeOperands], (ins LLVM_Ints:$a, LLVM_Ints:$b),
      (outs LLVM_Ints:$res), LLVM_likeCall>;
class LLVM_CountZeros<string name>
    : LLVM_Intrinsic<name, [Pure, SameOperandsAndResultType], (ins LLVM_Ints:$in, I1Attr:$is_zero_poison)>;
def LLVM_CountLeadingZerosOp : LLVM_CountZeros<"ctlz">;
def LLVM_CountTrailingZerosOp : LLVM_CountZeros<"cttz">;

class LLVM_Constrained<string name, LLVM_Promise rounding>
    : LLVM_Intrinsic<"experimental.constrained." # name,
    [Pure, FPExceptionBehaviorOpInterface]<Trait> # rounding.traits,
          !con((ins LLVM_Type:$arg_0), rounding.args, (ins FPExceptionBehaviorAttr:$fpExceptionBehavior)),
          LLVM_anyResult,
          "$arg_0 " # rounding.after # " $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)">;
def LLVM_Rounds
    : LLVM_Promise<[RoundingModeOpInterface], (ins ValidRoundingModeAttr:$roundingmode), "", "$roundingmode">;
foreach name = ["FPTrunc", "SIToFP", "UIToFP"] in
  def LLVM_Constrained # name # Op : LLVM_Constrained<!tolower(name), LLVM_Rounds>;
def LLVM_ConstrainedFPExtOp : LLVM_Constrained<"fpext", LLVM_NoPromise>;

//--- Memory.

class LLVM_Fill<string name, dag source, dag length> : LLVM_VoidIntrinsic<name,
    !con((ins Arg<LLVM_Ptr, "", [MemWrite]>:$dst), source, length, (ins I1Attr:$isVolatile), LLVM_accessArgs,
         LLVM_parameterArgs), "", LLVM_accessTraits # [ArgAndResultAttrsOpInterface]<Trait>>;
defvar LLVM_source = (ins Arg<LLVM_Ptr, "", [MemRead]>:$src);
def LLVM_MemcpyOp : LLVM_Fill<"memcpy", LLVM_source, (ins LLVM_Int:$len)>;
def LLVM_MemmoveOp : LLVM_Fill<"memmove", LLVM_source, (ins LLVM_Int:$len)>;
def LLVM_MemsetOp : LLVM_Fill<"memset", (ins I8:$val), (ins LLVM_Int:$len)>;
def LLVM_MemcpyInlineOp : LLVM_Fill<"memcpy.inline", LLVM_source, (ins APIntAttr:$len)>;
def LLVM_MemsetInlineOp : LLVM_Fill<"memset.inline", (ins I8:$val), (ins APIntAttr:$len)>;

def LLVM_PrefetchOp : LLVM_VoidIntrinsic<"prefetch", (ins LLVM_Ptr:$addr, I32Attr:$rw, I32Attr:$hint, I32Attr:$cache)>;
def LLVM_PtrMaskOp : LLVM_Intrinsic<"ptrmask", [Pure, AllTypesMatch<["ptr", "res"]>],
    (ins LLVM_Pointers:$ptr, LLVM_ScalarOrVectorOf<AnyInteger>:$mask), (outs LLVM_Pointers:$res),
    !strconcat("$ptr `,` $mask", LLVM_signature)>;
def LLVM_ThreadlocalAddressOp : LLVM_Intrinsic<"threadlocal.address", [Pure], (ins LLVM_Ptr:$global)>;
def LLVM_NoAliasScopeDeclOp
    : LLVM_VoidIntrinsic<"experimental.noalias.scope.decl", (ins LLVM_AliasScopeAttr:$scope), "$scope attr-dict">;

foreach name = ["Start", "End"] in
  def LLVM_Lifetime # name # Op
      : LLVM_VoidIntrinsic<"lifetime." # !tolower(name), (ins LLVM_Ptr:$ptr), !strconcat("$ptr", LLVM_ptrType)>;
def LLVM_InvariantStartOp : LLVM_Intrinsic<"invariant.start", [], (ins I64Attr:$size, LLVM_Ptr:$ptr),
    (outs LLVM_DefaultPointer:$res), !strconcat("$size `,` $ptr", LLVM_ptrType)>;
def LLVM_InvariantEndOp : LLVM_VoidIntrinsic<"invariant.end",
    (ins LLVM_DefaultPointer:$start, I64Attr:$size, LLVM_Ptr:$ptr),
    !strconcat("$start `,` $size `,` $ptr", LLVM_ptrType)>;
foreach name = ["Launder", "Strip"] in
  def LLVM_ # name # InvariantGroupOp : LLVM_Intrinsic<!tolower(name) # ".invariant.group", [SameOperandsAndResultType],
      (ins LLVM_Ptr:$ptr), LLVM_ptrResult, !strconcat("$ptr", LLVM_ptrType)>;

def LLVM_StackSaveOp : LLVM_Intrinsic<"stacksave", [], (ins), LLVM_anyResult, "attr-dict `:` qualified(type($res))">;
def LLVM_StackRestoreOp : LLVM_VoidIntrinsic<"stackrestore", (ins LLVM_Ptr:$ptr), !strconcat("$ptr", LLVM_ptrType)>;
foreach name = ["Start", "End"] in
  def LLVM_Va # name # Op : LLVM_VoidIntrinsic<"va" # !tolower(name), (ins LLVM_Ptr:$arg_list),
      "$arg_list attr-dict `:` qualified(type($arg_list))">;
def LLVM_VaCopyOp : LLVM_VoidIntrinsic<"vacopy", (ins LLVM_Ptr:$dest_list, LLVM_Ptr:$src_list),
    "$src_list `to` $dest_list attr-dict `:` type(operands)">;

//--- Hints, traps and debug info.

let hasVerifier = 1 in
def LLVM_AssumeOp : LLVM_VoidIntrinsic<"assume", !con((ins I1:$cond), LLVM_bundleArgs), [{
      $cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? `:` type($cond)
      attr-dict
    }]>;
def LLVM_ExpectOp : LLVM_Intrinsic<"expect", [Pure, SameOperandsAndResultType], (ins LLVM_Int:$val, LLVM_Int:$expected),
    LLVM_anyResult, "$val `,` $expected attr-dict `:` type($val)">;
def LLVM_ExpectWithProbabilityOp : LLVM_Intrinsic<"expect.with.probability",
    [Pure, AllTypesMatch<["val", "expected", "res"]>], (ins LLVM_Int:$val, LLVM_Int:$expected, F64Attr:$prob),
    LLVM_anyResult, "$val `,` $expected `,` $prob attr-dict `:` type($val)">;
def LLVM_IsConstantOp : LLVM_Intrinsic<"is.constant", [Pure], (ins LLVM_Type:$val), (outs I1:$res)>;
def LLVM_SSACopyOp : LLVM_Intrinsic<"ssa.copy", [Pure, SameOperandsAndResultType], (ins AnyType:$operand),
    LLVM_anyResult, "$operand attr-dict `:` type($operand)">;
def LLVM_EhTypeidForOp
    : LLVM_Intrinsic<"eh.typeid.for", [], (ins LLVM_Ptr:$type_info), LLVM_anyResult,
    !strconcat("$type_info", LLVM_signature)>;

defvar LLVM_note = (ins LLVM_Ptr:$annotation, LLVM_Ptr:$fileName, I32:$line);
defvar LLVM_notesMatch = AllTypesMatch<["annotation", "fileName", "attr"]>;
def LLVM_VarAnnotationOp : LLVM_VoidIntrinsic<"var.annotation",
    !con((ins LLVM_Ptr:$val), LLVM_note, (ins LLVM_Ptr:$attr)), "", [LLVM_notesMatch]>;
def LLVM_PtrAnnotationOp : LLVM_Intrinsic<"ptr.annotation", [AllTypesMatch<["res", "ptr"]>, LLVM_notesMatch],
    !con((ins LLVM_Ptr:$ptr), LLVM_note, (ins LLVM_Ptr:$attr)), LLVM_ptrResult>;
def LLVM_AnnotationOp : LLVM_Intrinsic<"annotation",
    [AllTypesMatch<["res", "integer"]>, AllTypesMatch<["annotation", "fileName"]>],
    !con((ins LLVM_Int:$integer), LLVM_note), (outs LLVM_Int:$res)>;

foreach name = ["Trap", "DebugTrap"] in def LLVM_ # name # Op : LLVM_VoidIntrinsic<!tolower(name), (ins), "attr-dict">;
def LLVM_UBSanTrapOp : LLVM_VoidIntrinsic<"ubsantrap", (ins I8Attr:$failureKind), "prop-dict attr-dict">;

class LLVM_DescribeVariable<string name, Type type, string operand> : LLVM_VoidIntrinsic<"dbg." # name,
    !con(!dag(ins, [type], [operand]),
         (ins LLVM_DILocalVariableAttr:$varInfo, DefaultValuedAttr<LLVM_DIExpressionAttr, "{}">:$locationExpr)),
    "qualified($varInfo) (qualified($locationExpr)^)? `=` $" # operand # " `:` qualified(type($" # operand
    # ")) attr-dict">;
def LLVM_DbgDeclareOp : LLVM_DescribeVariable<"declare", LLVM_Ptr, "addr">;
def LLVM_DbgValueOp : LLVM_DescribeVariable<"value", LLVM_Type, "value">;
def LLVM_DbgLabelOp : LLVM_VoidIntrinsic<"dbg.label", (ins LLVM_DILabelAttr:$label), "$label attr-dict">;

//--- Coroutines.

class LLVM_Coro<string name, dag inputs, string types = LLVM_signature, dag outputs = LLVM_anyResult>
    : LLVM_Intrinsic<"coro." # name, [], inputs, outputs,
          !interleave(!foreach(i, !range(!size(inputs)), "$" # !getdagname(inputs, i)), " `,` ") # " " # types>;
def LLVM_CoroIdOp : LLVM_Coro<"id", (ins I32:$align, LLVM_Ptr:$promise, LLVM_Ptr:$coroaddr, LLVM_Ptr:$fnaddrs)>;
def LLVM_CoroBeginOp : LLVM_Coro<"begin", (ins LLVM_TokenType:$token, LLVM_Ptr:$mem)>;
def LLVM_CoroSizeOp : LLVM_Coro<"size", (ins), LLVM_typeOnly>;
def LLVM_CoroAlignOp : LLVM_Coro<"align", (ins), LLVM_typeOnly>;
def LLVM_CoroSaveOp : LLVM_Coro<"save", (ins LLVM_Ptr:$handle)>;
def LLVM_CoroSuspendOp : LLVM_Coro<"suspend", (ins LLVM_TokenType:$save, I1:$final), LLVM_typeOnly>;
def LLVM_CoroEndOp : LLVM_Coro<"end", (ins LLVM_Ptr:$handle, I1:$unwind, LLVM_TokenType:$retvals)>;
def LLVM_CoroFreeOp : LLVM_Coro<"free", (ins LLVM_TokenType:$id, LLVM_Ptr:$handle)>;
def LLVM_CoroResumeOp : LLVM_Coro<"resume", (ins LLVM_Ptr:$handle), "attr-dict `:` qualified(type($handle))", (outs)>;
def LLVM_CoroPromiseOp
    : LLVM_Coro<"promise", (ins LLVM_Ptr:$handle, I32:$align, I1:$from), LLVM_signature, LLVM_ptrResult>;

//--- Vectors.

defvar LLVM_IntVector = LLVM_VectorOf<LLVM_Int>;
defvar LLVM_FloatVector = LLVM_VectorOf<AnyFloat>;
defvar LLVM_PtrVector = LLVM_VectorOf<LLVM_Ptr>;
defvar LLVM_intReductions = ["Add", "And", "Mul", "Or", "SMax", "SMin", "UMax", "UMin", "Xor"];

foreach name = LLVM_intReductions in
  def LLVM_VectorReduce # name # Op : LLVM_Intrinsic<"vector.reduce." # !tolower(name),
      [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)>;
foreach name = ["FMax", "FMaximum", "FMin", "FMinimum"] in
  def LLVM_VectorReduce # name # Op
      : LLVM_Math<"vector.reduce." # !tolower(name), [SameOperandsAndResultElementType], (ins LLVM_FloatVector:$in)>;
foreach name = ["FAdd", "FMul"] in
  def LLVM_VectorReduce # name # Op : LLVM_Intrinsic<"vector.reduce." # !tolower(name),
      [FastmathFlagsInterface, Pure, SameOperandsAndResultElementType],
      !con((ins AnyFloat:$start_value, LLVM_FloatVector:$input), LLVM_fastmathArgs)>;

def LLVM_VScaleOp : LLVM_Intrinsic<"vscale", [], (ins)>;
def LLVM_StepVectorOp : LLVM_Intrinsic<"stepvector", [Pure], (ins), (outs LLVM_IntVector:$res), LLVM_typeOnly>;
def LLVM_GetActiveLaneMaskOp : LLVM_Intrinsic<"get.active.lane.mask", [Pure], (ins LLVM_Int:$base, LLVM_Int:$n),
    LLVM_anyResult, "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)">;

// C++ for facts about the vector `name`.
class LLVM_Lanes<string name> {
  defvar vector = "::llvm::cast<::mlir::VectorType>($" # name # ".getType())";
  string count = vector # ".getNumElements()";
  string type = vector # ".getElementType()";
  string scales = "::mlir::LLVM::isScalableVectorType($" # name # ".getType())";
  Pred fits = CPred<"::mlir::LLVM::isSmallVectorType($" # name # ".getType())">;
}
class LLVM_Subvector<string part, string whole, string misuse> {
  list<Trait> traits = [
    PredOpTrait<"vectors are not bigger than 2^17 bits.", And<[LLVM_Lanes<part>.fits, LLVM_Lanes<whole>.fits]>>,
    PredOpTrait<"it is not " # misuse # " fixed-length vectors.",
                CPred<"!" # LLVM_Lanes<part>.scales # " || " # LLVM_Lanes<whole>.scales>>];
}
def LLVM_VectorInsertOp : LLVM_Intrinsic<"vector.insert",
    [Pure, AllTypesMatch<["dstvec", "res"]>]<Trait> # LLVM_Subvector<"srcvec", "dstvec",
    "inserting scalable into">.traits,
    (ins LLVM_AnyVector:$dstvec, LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_vectorResult,
    "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)">;
def LLVM_VectorExtractOp : LLVM_Intrinsic<"vector.extract",
    [Pure]<Trait> # LLVM_Subvector<"res", "srcvec", "extracting scalable from">.traits,
    (ins LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_vectorResult,
    "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)">;
def LLVM_VectorInterleave2Op : LLVM_Intrinsic<"vector.interleave2", [Pure, AllTypesMatch<["vec1", "vec2"]>,
      PredOpTrait<"result has twice as many elements as 'vec1'", And<[
        CPred<"::llvm::isa<::mlir::VectorType>($res.getType())">,
        CPred<LLVM_Lanes<"res">.count # " == 2 * " # LLVM_Lanes<"vec1">.count>,
        CPred<LLVM_Lanes<"res">.scales # " == " # LLVM_Lanes<"vec1">.scales>,
        CPred<LLVM_Lanes<"res">.type # " == " # LLVM_Lanes<"vec1">.type>]>>],
    (ins LLVM_AnyVector:$vec1, LLVM_AnyVector:$vec2)>;
def LLVM_VectorDeinterleave2Op : LLVM_Intrinsic<"vector.deinterleave2", [Pure], (ins LLVM_AnyVector:$vec)>;

//--- Matrices, held in vectors.

defvar LLVM_shapeArgs = (ins I32Attr:$rows, I32Attr:$columns);
defvar LLVM_columnArgs = !con((ins LLVM_Ptr:$data, LLVM_Int:$stride, I1Attr:$isVolatile), LLVM_shapeArgs);
defvar LLVM_columns = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` ";
defvar LLVM_columnTypes = " qualified(type($data)) `stride` type($stride)";
def LLVM_MatrixColumnMajorLoadOp : LLVM_Intrinsic<"matrix.column.major.load", [], LLVM_columnArgs, LLVM_vectorResult,
    !strconcat(LLVM_columns, "type($res) `from`", LLVM_columnTypes)>;
def LLVM_MatrixColumnMajorStoreOp : LLVM_VoidIntrinsic<"matrix.column.major.store",
    !con((ins LLVM_AnyVector:$matrix), LLVM_columnArgs),
    !strconcat("$matrix `,` ", LLVM_columns, "type($matrix) `to`", LLVM_columnTypes)>;
def LLVM_MatrixMultiplyOp : LLVM_Intrinsic<"matrix.multiply", [],
    (ins LLVM_AnyVector:$lhs, LLVM_AnyVector:$rhs, I32Attr:$lhs_rows, I32Attr:$lhs_columns, I32Attr:$rhs_columns),
    LLVM_vectorResult, "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)">;
def LLVM_MatrixTransposeOp : LLVM_Intrinsic<"matrix.transpose", [], !con((ins LLVM_AnyVector:$matrix), LLVM_shapeArgs),
    LLVM_vectorResult, "$matrix attr-dict `:` type($matrix) `into` type($res)">;

//--- Memory accesses under a mask.

def LLVM_MaskedLoadOp : LLVM_Intrinsic<"masked.load", [],
    (ins LLVM_Ptr:$data, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment,
    UnitAttr:$nontemporal),
    LLVM_vectorResult, !strconcat("operands", LLVM_signature)>;
def LLVM_MaskedStoreOp : LLVM_VoidIntrinsic<"masked.store",
    (ins LLVM_AnyVector:$value, LLVM_Ptr:$data, LLVM_Mask:$mask, I32Attr:$alignment),
    "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))">;
let hasVerifier = 1 in {
  def LLVM_MaskedGatherOp : LLVM_Intrinsic<"masked.gather", [],
      (ins LLVM_PtrVector:$ptrs, LLVM_Mask:$mask, Variadic<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment),
      LLVM_vectorResult, !strconcat("operands", LLVM_signature)>;
  def LLVM_MaskedScatterOp : LLVM_VoidIntrinsic<"masked.scatter",
      (ins LLVM_AnyVector:$value, LLVM_PtrVector:$ptrs, LLVM_Mask:$mask, I32Attr:$alignment),
      "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)">;
}
def LLVM_MaskedExpandLoadOp : LLVM_Intrinsic<"masked.expandload", [ArgAndResultAttrsOpInterface],
    !con((ins LLVM_Ptr:$ptr, LLVM_Mask:$mask, LLVM_AnyVector:$passthru), LLVM_parameterArgs)>;
def LLVM_MaskedCompressStoreOp : LLVM_VoidIntrinsic<"masked.compressstore",
    !con((ins LLVM_AnyVector:$value, LLVM_Ptr:$ptr, LLVM_Mask:$mask), LLVM_parameterArgs), "",
    [ArgAndResultAttrsOpInterface]>;

//--- Predicated vector operations: only lanes that are in `mask` and below `evl` take part.

defvar LLVM_predicateArgs = (ins LLVM_Mask:$mask, I32:$evl);
class LLVM_Predicated<string name, dag inputs>
    : LLVM_Intrinsic<"vp." # !tolower(name), [Pure], !con(inputs, LLVM_predicateArgs)>;

foreach name = LLVM_intReductions # ["AShr", "LShr", "SDiv", "Shl", "SRem", "Sub", "UDiv", "URem"] in
  def LLVM_VP # name # Op : LLVM_Predicated<name, (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)>;
foreach name = ["FAdd", "FDiv", "FMul", "FRem", "FSub"] in
  def LLVM_VP # name # Op : LLVM_Predicated<name, (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)>;
foreach name = ["Fma", "FMulAdd"] in
  def LLVM_VP # name # Op : LLVM_Predicated<name, (ins LLVM_FloatVector:$a, LLVM_FloatVector:$b, LLVM_FloatVector:$c)>;
foreach name = ["IntToPtr", "SExt", "SIToFP", "Trunc", "UIToFP", "ZExt"] in
  def LLVM_VP # name # Op : LLVM_Predicated<name, (ins LLVM_IntVector:$src)>;
foreach name = ["FNeg", "FPExt", "FPToSI", "FPToUI", "FPTrunc"] in
  def LLVM_VP # name # Op : LLVM_Predicated<name, (ins LLVM_FloatVector:$src)>;
def LLVM_VPPtrToIntOp : LLVM_Predicated<"ptrtoint", (ins LLVM_PtrVector:$src)>;
foreach name = LLVM_intReductions in
  def LLVM_VPReduce # name # Op : LLVM_Predicated<"reduce." # name, (ins LLVM_Int:$start_value, LLVM_IntVector:$val)>;
foreach name = ["FAdd", "FMax", "FMin", "FMul"] in
  def LLVM_VPReduce # name # Op : LLVM_Predicated<"reduce." # name, (ins AnyFloat:$start_value, LLVM_FloatVector:$val)>;
foreach name = ["Merge", "Select"] in
  def LLVM_VP # name # Op : LLVM_Intrinsic<"vp." # !tolower(name), [Pure],
      (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl)>;

def LLVM_VPLoadOp : LLVM_Intrinsic<"vp.load", [], !con((ins LLVM_Ptr:$ptr), LLVM_predicateArgs)>;
def LLVM_VPStoreOp : LLVM_VoidIntrinsic<"vp.store", !con((ins LLVM_AnyVector:$val, LLVM_Ptr:$ptr), LLVM_predicateArgs)>;
def LLVM_VPStridedLoadOp : LLVM_Intrinsic<"experimental.vp.strided.load", [],
    !con((ins LLVM_Ptr:$ptr, LLVM_Int:$stride), LLVM_predicateArgs)>;
def LLVM_VPStridedStoreOp : LLVM_VoidIntrinsic<"experimental.vp.strided.store",
    !con((ins LLVM_AnyVector:$val, LLVM_Ptr:$ptr, LLVM_Int:$stride), LLVM_predicateArgs)>;

#endif // LLVM_INTRINSIC_OPS
