// Vectors. Part of `LLVMIntrinsicOps.td`.

defvar LLVM_IntVector = LLVM_VectorOf<LLVM_Int>;
defvar LLVM_FloatVector = LLVM_VectorOf<AnyFloat>;
defvar LLVM_PtrVector = LLVM_VectorOf<LLVM_Ptr>;

def LLVM_VectorReduceAddOp : LLVM_Intrinsic<"vector.reduce.add",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The sum of all lanes, wrapping around.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceAndOp : LLVM_Intrinsic<"vector.reduce.and",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The bits that are set in every lane.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.and"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceMulOp : LLVM_Intrinsic<"vector.reduce.mul",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The product of all lanes, wrapping around.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.mul"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceOrOp : LLVM_Intrinsic<"vector.reduce.or",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The bits that are set in any lane.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.or"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceSMaxOp : LLVM_Intrinsic<"vector.reduce.smax",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The greatest lane, read as signed.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.smax"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceSMinOp : LLVM_Intrinsic<"vector.reduce.smin",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The least lane, read as signed.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.smin"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceUMaxOp : LLVM_Intrinsic<"vector.reduce.umax",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The greatest lane, read as unsigned.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.umax"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceUMinOp : LLVM_Intrinsic<"vector.reduce.umin",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The least lane, read as unsigned.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.umin"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceXorOp : LLVM_Intrinsic<"vector.reduce.xor",
    [Pure, SameOperandsAndResultElementType], (ins LLVM_IntVector:$in)> {
  let description = [{
    The bits that are set in an odd number of lanes.

    ```mlir
    // Given %v: vector<4xi32>
    %result = "llvm.intr.vector.reduce.xor"(%v) : (vector<4xi32>) -> i32
    ```
  }];
}

def LLVM_VectorReduceFMaxOp
    : LLVM_Math<"vector.reduce.fmax", [SameOperandsAndResultElementType], (ins LLVM_FloatVector:$in)> {
  let description = [{
    The greatest lane, passing over NaNs unless all are.

    ```mlir
    // Given %xs: vector<4xf32>
    %result = llvm.intr.vector.reduce.fmax(%xs) : (vector<4xf32>) -> f32
    ```
  }];
}

def LLVM_VectorReduceFMaximumOp
    : LLVM_Math<"vector.reduce.fmaximum", [SameOperandsAndResultElementType], (ins LLVM_FloatVector:$in)> {
  let description = [{
    The greatest lane, counting +0 above -0; NaN if any lane is.

    ```mlir
    // Given %xs: vector<4xf32>
    %result = llvm.intr.vector.reduce.fmaximum(%xs) : (vector<4xf32>) -> f32
    ```
  }];
}

def LLVM_VectorReduceFMinOp
    : LLVM_Math<"vector.reduce.fmin", [SameOperandsAndResultElementType], (ins LLVM_FloatVector:$in)> {
  let description = [{
    The least lane, passing over NaNs unless all are.

    ```mlir
    // Given %xs: vector<4xf32>
    %result = llvm.intr.vector.reduce.fmin(%xs) : (vector<4xf32>) -> f32
    ```
  }];
}

def LLVM_VectorReduceFMinimumOp
    : LLVM_Math<"vector.reduce.fminimum", [SameOperandsAndResultElementType], (ins LLVM_FloatVector:$in)> {
  let description = [{
    The least lane, counting -0 below +0; NaN if any lane is.

    ```mlir
    // Given %xs: vector<4xf32>
    %result = llvm.intr.vector.reduce.fminimum(%xs) : (vector<4xf32>) -> f32
    ```
  }];
}

def LLVM_VectorReduceFAddOp : LLVM_Intrinsic<"vector.reduce.fadd",
    [FastmathFlagsInterface, Pure, SameOperandsAndResultElementType],
    !con((ins AnyFloat:$start_value, LLVM_FloatVector:$input), LLVM_fastmathArgs)> {
  let description = [{
    Adds each lane to a start value: in order, unless the `reassoc` flag is set.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>
    %result = "llvm.intr.vector.reduce.fadd"(%x, %xs) : (f32, vector<4xf32>) -> f32
    ```
  }];
}

def LLVM_VectorReduceFMulOp : LLVM_Intrinsic<"vector.reduce.fmul",
    [FastmathFlagsInterface, Pure, SameOperandsAndResultElementType],
    !con((ins AnyFloat:$start_value, LLVM_FloatVector:$input), LLVM_fastmathArgs)> {
  let description = [{
    Multiplies a start value by each lane: in order, unless the `reassoc` flag is set.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>
    %result = "llvm.intr.vector.reduce.fmul"(%x, %xs) : (f32, vector<4xf32>) -> f32
    ```
  }];
}

def LLVM_VScaleOp : LLVM_Intrinsic<"vscale", [], (ins)> {
  let description = [{
    The factor by which the machine multiplies the length of a scalable vector. It is fixed while the program runs.

    ```mlir
    %factor = "llvm.intr.vscale"() : () -> i64
    ```
  }];
}

def LLVM_StepVectorOp : LLVM_Intrinsic<"stepvector", [Pure], (ins), (outs LLVM_IntVector:$res), LLVM_typeOnly> {
  let description = [{
    The vector 0, 1, 2 and so on. Its lanes must have at least 8 bits.

    ```mlir
    %lanes = llvm.intr.stepvector : vector<[4]xi32>
    ```
  }];
}

def LLVM_GetActiveLaneMaskOp : LLVM_Intrinsic<"get.active.lane.mask", [Pure], (ins LLVM_Int:$base, LLVM_Int:$n),
    LLVM_anyResult, "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"> {
  let description = [{
    A mask whose lane i is true if `base` + i is below `n`, as unsigned numbers. It covers the last, partial round of a
    vector loop.

    ```mlir
    // Given %a: i32, %count: i32
    %active = llvm.intr.get.active.lane.mask %a, %count : i32, i32 to vector<4xi1>
    ```
  }];
}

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
    "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)"> {
  let description = [{
    A vector with a shorter one written over it from lane `pos`, which must be a multiple of the shorter one's length.

    ```mlir
    // Given %xs: vector<4xf32>, %eight: vector<8xf32>
    %changed = llvm.intr.vector.insert %xs, %eight[4] : vector<4xf32> into vector<8xf32>
    ```
  }];
}

def LLVM_VectorExtractOp : LLVM_Intrinsic<"vector.extract",
    [Pure]<Trait> # LLVM_Subvector<"res", "srcvec", "extracting scalable from">.traits,
    (ins LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_vectorResult,
    "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)"> {
  let description = [{
    The run of lanes that starts at `pos`, which must be a multiple of the result's length.

    ```mlir
    // Given %eight: vector<8xf32>
    %upper = llvm.intr.vector.extract %eight[4] : vector<4xf32> from vector<8xf32>
    ```
  }];
}

def LLVM_VectorInterleave2Op : LLVM_Intrinsic<"vector.interleave2", [Pure, AllTypesMatch<["vec1", "vec2"]>,
      PredOpTrait<"result has twice as many elements as 'vec1'", And<[
        CPred<"::llvm::isa<::mlir::VectorType>($res.getType())">,
        CPred<LLVM_Lanes<"res">.count # " == 2 * " # LLVM_Lanes<"vec1">.count>,
        CPred<LLVM_Lanes<"res">.scales # " == " # LLVM_Lanes<"vec1">.scales>,
        CPred<LLVM_Lanes<"res">.type # " == " # LLVM_Lanes<"vec1">.type>]>>],
    (ins LLVM_AnyVector:$vec1, LLVM_AnyVector:$vec2)> {
  let description = [{
    A vector twice as long, whose lanes come from the two operands in turn.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>
    %zipped = "llvm.intr.vector.interleave2"(%xs, %ys) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
    ```
  }];
}

def LLVM_VectorDeinterleave2Op : LLVM_Intrinsic<"vector.deinterleave2", [Pure], (ins LLVM_AnyVector:$vec)> {
  let description = [{
    A struct of two vectors: the even lanes, and the odd ones.

    ```mlir
    // Given %eight: vector<8xf32>
    %halves = "llvm.intr.vector.deinterleave2"(%eight)
        : (vector<8xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
    ```
  }];
}
