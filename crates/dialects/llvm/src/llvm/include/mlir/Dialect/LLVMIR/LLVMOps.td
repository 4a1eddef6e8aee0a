// The instructions of LLVM IR. Functions and globals are in `LLVMSymbolOps.td`.

#ifndef LLVMIR_OPS
#define LLVMIR_OPS

include "mlir/Dialect/LLVMIR/LLVMEnums.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// An op in one expression. With no `format`, its syntax is Rust's if `hasCustomAssemblyFormat`, and otherwise generic.
class LLVM_Def<string mnemonic, string doc, list<Trait> traits, dag inputs, dag outputs = (outs), string format = "">
    : LLVM_Op<mnemonic, traits> {
  let summary = doc;
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = !if(!empty(format), ?, format);
}

defvar LLVM_Ints = LLVM_ScalarOrVectorOf<AnySignlessInteger>;
defvar LLVM_Floats = LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
defvar LLVM_Pointers = LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;
defvar LLVM_Bools = LLVM_ScalarOrVectorOf<I1>;
defvar LLVM_anyResult = (outs LLVM_Type:$res);
defvar LLVM_fastmathArgs = (ins DefaultValuedAttr<LLVM_FastmathFlagsAttr, "{}">:$fastmathFlags);
defvar LLVM_accessArgs = !con(LLVM_accessGroupArgs, LLVM_aliasArgs);
defvar LLVM_accessTraits = [AccessGroupOpInterface, AliasAnalysisOpInterface]<Trait>;

// What an instruction may promise about its operands, and where the promise is written.
class LLVM_Promise<list<Trait> groups = [], dag properties = (ins), string prefix = "", string suffix = ""> {
  list<Trait> traits = groups;
  dag args = properties;
  string before = prefix;
  string after = suffix;
}

def LLVM_NoPromise : LLVM_Promise;
def LLVM_Fastmath : LLVM_Promise<[FastmathFlagsInterface], LLVM_fastmathArgs>;
def LLVM_NoOverflow : LLVM_Promise<[IntegerOverflowFlagsInterface], (ins LLVM_IntegerOverflowFlagsProp:$overflowFlags),
                                   "", "($overflowFlags^)?">;
def LLVM_Exact : LLVM_Promise<[ExactFlagInterface], (ins UnitAttr:$isExact), "(`exact` $isExact^)?">;
def LLVM_Disjoint : LLVM_Promise<[DisjointFlagInterface], (ins UnitAttr:$isDisjoint), "(`disjoint` $isDisjoint^)?">;
def LLVM_NonNegative : LLVM_Promise<[NonNegFlagInterface], (ins UnitAttr:$nonNeg), "(`nneg` $nonNeg^)?">;
def LLVM_Dereferenceable : LLVM_Promise<[DereferenceableOpInterface],
    (ins OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable), "", "(`dereferenceable` `` $dereferenceable^)?">;

//--- Constants.

defvar LLVM_typeOnly = "attr-dict `:` type($res)";

let hasVerifier = 1 in {
  def LLVM_ConstantOp : LLVM_Def<"mlir.constant", "A number, string or aggregate", [Pure, ConstantLike],
      (ins AnyAttr:$value), LLVM_anyResult, !strconcat("`(` $value `)` ", LLVM_typeOnly)> {
    let description = [{
      Makes a value of a constant, which LLVM IR would write in place. The attribute must fit the result type.

      ```mlir
      %answer = llvm.mlir.constant(42 : i32) : i32
      ```
    }];
  }

  def LLVM_ZeroOp : LLVM_Def<"mlir.zero", "Zero or null", [Pure, ConstantLike], (ins), LLVM_anyResult, LLVM_typeOnly> {
    let description = [{
      Gives the value of a type in which everything is zero: a null pointer, or LLVM's `zeroinitializer`.

      ```mlir
      %null = llvm.mlir.zero : !llvm.ptr
      ```
    }];
    let hasFolder = 1;
  }
}

def LLVM_UndefOp : LLVM_Def<"mlir.undef", "Any value", [Pure, ConstantLike], (ins), LLVM_anyResult, LLVM_typeOnly> {
  let description = [{
    Gives LLVM's `undef`, in which each use may see different bits.

    ```mlir
    %unset = llvm.mlir.undef : !llvm.struct<(i32, f32)>
    ```
  }];
  let hasFolder = 1;
}

def LLVM_PoisonOp : LLVM_Def<"mlir.poison", "Poison", [Pure, ConstantLike], (ins), LLVM_anyResult, LLVM_typeOnly> {
  let description = [{
    Gives LLVM's `poison`, which spreads to whatever is computed from it. It is the usual start for filling a struct or
    vector.

    ```mlir
    %empty = llvm.mlir.poison : vector<4xf32>
    ```
  }];
  let hasFolder = 1;
}

def LLVM_NoneTokenOp
    : LLVM_Def<"mlir.none", "The empty token", [Pure], (ins), (outs LLVM_TokenType:$res), LLVM_typeOnly> {
  let description = [{
    Gives LLVM's `none`, for an intrinsic that takes a token when there is none to give.

    ```mlir
    %none = llvm.mlir.none : !llvm.token
    ```
  }];
}

//--- Arithmetic.

class LLVM_Binary<string mnemonic, string doc, LLVM_Promise promise, list<Trait> traits = [Pure], Type type = LLVM_Ints>
    : LLVM_Def<mnemonic, doc, [SameOperandsAndResultType]<Trait> # promise.traits # traits,
               !con((ins type:$lhs, type:$rhs), promise.args), (outs type:$res),
               promise.before # " $lhs `,` $rhs " # promise.after # " attr-dict `:` type($res)">;
class LLVM_FloatBinary<string mnemonic, string doc> : LLVM_Binary<mnemonic, doc, LLVM_Fastmath, [Pure], LLVM_Floats>;
defvar LLVM_mayTrap = [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]<Trait>;

def LLVM_AddOp : LLVM_Binary<"add", "Adds integers", LLVM_NoOverflow, [Commutative, Pure]> {
  let description = [{
    Adds, wrapping around. With `overflow<nsw>` or `overflow<nuw>`, signed or unsigned overflow gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.add %a, %b : i32
    ```
  }];
}

def LLVM_SubOp : LLVM_Binary<"sub", "Subtracts integers", LLVM_NoOverflow> {
  let description = [{
    Takes `rhs` from `lhs`, wrapping around. With `overflow<nsw>` or `overflow<nuw>`, signed or unsigned overflow gives
    poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.sub %a, %b : i32
    ```
  }];
}

def LLVM_MulOp : LLVM_Binary<"mul", "Multiplies integers", LLVM_NoOverflow, [Commutative, Pure]> {
  let description = [{
    Multiplies, keeping the low bits. With `overflow<nsw>` or `overflow<nuw>`, signed or unsigned overflow gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.mul %a, %b : i32
    ```
  }];
}

def LLVM_UDivOp : LLVM_Binary<"udiv", "Divides unsigned integers", LLVM_Exact, LLVM_mayTrap> {
  let description = [{
    Divides and rounds down. A zero divisor is undefined behaviour. With `exact`, a remainder gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.udiv %a, %b : i32
    ```
  }];
}

def LLVM_SDivOp : LLVM_Binary<"sdiv", "Divides signed integers", LLVM_Exact, LLVM_mayTrap> {
  let description = [{
    Divides and rounds toward zero. A zero divisor, or the least integer by -1, is undefined behaviour. With `exact`, a
    remainder gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.sdiv %a, %b : i32
    ```
  }];
}

def LLVM_URemOp : LLVM_Binary<"urem", "The remainder of unsigned division", LLVM_NoPromise, LLVM_mayTrap> {
  let description = [{
    What `llvm.udiv` leaves over. A zero divisor is undefined behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.urem %a, %b : i32
    ```
  }];
}

def LLVM_SRemOp : LLVM_Binary<"srem", "The remainder of signed division", LLVM_NoPromise, LLVM_mayTrap> {
  let description = [{
    What `llvm.sdiv` leaves over; it has the sign of `lhs`. A zero divisor, or the least integer by -1, is undefined
    behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.srem %a, %b : i32
    ```
  }];
}

def LLVM_AndOp : LLVM_Binary<"and", "Bitwise and", LLVM_NoPromise> {
  let description = [{
    Keeps the bits that are set in both operands.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.and %a, %b : i32
    ```
  }];
}

def LLVM_OrOp : LLVM_Binary<"or", "Bitwise or", LLVM_Disjoint> {
  let description = [{
    Keeps the bits that are set in either operand. With `disjoint`, a bit that is set in both gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.or %a, %b : i32
    ```
  }];
  let hasFolder = 1;
}

def LLVM_XOrOp : LLVM_Binary<"xor", "Bitwise exclusive or", LLVM_NoPromise> {
  let description = [{
    Keeps the bits that are set in just one operand.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.xor %a, %b : i32
    ```
  }];
}

def LLVM_ShlOp : LLVM_Binary<"shl", "Shifts left", LLVM_NoOverflow> {
  let description = [{
    Moves the bits of `lhs` up by `rhs` places. An amount of the width or more gives poison, as does an overflow that
    the flags rule out.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.shl %a, %b : i32
    ```
  }];
  let hasFolder = 1;
}

def LLVM_LShrOp : LLVM_Binary<"lshr", "Shifts right, filling with zeros", LLVM_Exact> {
  let description = [{
    Moves the bits of `lhs` down by `rhs` places, as an unsigned number. An amount of the width or more gives poison;
    with `exact`, so does losing a set bit.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.lshr %a, %b : i32
    ```
  }];
}

def LLVM_AShrOp : LLVM_Binary<"ashr", "Shifts right, filling with the sign", LLVM_Exact> {
  let description = [{
    Moves the bits of `lhs` down by `rhs` places, as a signed number. An amount of the width or more gives poison; with
    `exact`, so does losing a set bit.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.ashr %a, %b : i32
    ```
  }];
}

def LLVM_FAddOp : LLVM_FloatBinary<"fadd", "Adds floats"> {
  let description = [{
    Adds, rounding to the nearest float. `fastmathFlags` allow rewrites that may change the result.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.fadd %x, %y : f32
    ```
  }];
}

def LLVM_FSubOp : LLVM_FloatBinary<"fsub", "Subtracts floats"> {
  let description = [{
    Takes `rhs` from `lhs`, rounding to the nearest float.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.fsub %x, %y : f32
    ```
  }];
}

def LLVM_FMulOp : LLVM_FloatBinary<"fmul", "Multiplies floats"> {
  let description = [{
    Multiplies, rounding to the nearest float.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.fmul %x, %y : f32
    ```
  }];
}

def LLVM_FDivOp : LLVM_FloatBinary<"fdiv", "Divides floats"> {
  let description = [{
    Divides `lhs` by `rhs`, rounding to the nearest float. A zero divisor gives an infinity or NaN, and does not trap.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.fdiv %x, %y : f32
    ```
  }];
}

def LLVM_FRemOp : LLVM_FloatBinary<"frem", "The remainder of dividing floats"> {
  let description = [{
    Computes C's `fmod`: the result has the sign of `lhs`.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.frem %x, %y : f32
    ```
  }];
}

def LLVM_FNegOp : LLVM_Def<"fneg", "Flips a float's sign", [Pure, SameOperandsAndResultType, FastmathFlagsInterface],
    !con((ins LLVM_Floats:$operand), LLVM_fastmathArgs), (outs LLVM_Floats:$res),
    !strconcat("$operand ", LLVM_typeOnly)> {
  let description = [{
    Changes only the sign bit, also of a zero or a NaN.

    ```mlir
    // Given %x: f32
    %negated = llvm.fneg %x : f32
    ```
  }];
}

defvar LLVM_i1 = "::mlir::IntegerType::get($_self.getContext(), 1)";
class LLVM_Compare<string mnemonic, string doc, Attr kind, Type type, LLVM_Promise promise>
    : LLVM_Def<mnemonic, doc, promise.traits # [Pure, SameTypeOperands,
          TypesMatchWith<"result type has i1 element type and same shape as operands", "lhs", "res",
                         !strconcat("::llvm::isa<VectorType>($_self) ? ::llvm::cast<VectorType>($_self)",
                                    ".cloneWith(std::nullopt, ", LLVM_i1, ") : ", LLVM_i1)>]<Trait>,
               !con((ins kind:$predicate, type:$lhs, type:$rhs), promise.args), (outs LLVM_Bools:$res)> {
  let hasCustomAssemblyFormat = 1;
}

def LLVM_ICmpOp : LLVM_Compare<"icmp", "Compares integers or pointers", ICmpPredicate,
                               AnyTypeOf<[LLVM_Ints, LLVM_Pointers]>, LLVM_NoPromise> {
  let description = [{
    Tests `eq`, `ne`, a signed order such as `slt` or an unsigned one such as `ult`. Vectors give an `i1` for each lane.

    ```mlir
    // Given %a: i32, %b: i32
    %less = llvm.icmp "slt" %a, %b : i32
    ```
  }];
  let hasFolder = 1;
}

def LLVM_FCmpOp : LLVM_Compare<"fcmp", "Compares floats", FCmpPredicate, LLVM_Floats, LLVM_Fastmath> {
  let description = [{
    Tests a relation between floats. When either is NaN, predicates that start with `o` are false and those that start
    with `u` are true.

    ```mlir
    // Given %x: f32, %y: f32
    %less = llvm.fcmp "olt" %x, %y : f32
    ```
  }];
}

def LLVM_SelectOp : LLVM_Def<"select", "Chooses one of two values",
    [Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>, FastmathFlagsInterface, SelectLikeOpInterface],
    !con((ins LLVM_Bools:$condition, LLVM_Type:$trueValue, LLVM_Type:$falseValue), LLVM_fastmathArgs), LLVM_anyResult,
    "operands attr-dict `:` type($condition) `,` type($res)"> {
  let description = [{
    Gives `trueValue` if the condition holds and `falseValue` if not, with no branch. A vector of conditions picks lane
    by lane.

    ```mlir
    // Given %cond: i1, %a: i32, %b: i32
    %picked = llvm.select %cond, %a, %b : i1, i32
    ```
  }];
}

def LLVM_FreezeOp : LLVM_Def<"freeze", "Turns poison into some fixed value", [Pure, SameOperandsAndResultType],
    (ins LLVM_Type:$val), LLVM_anyResult, "$val attr-dict `:` type($val)"> {
  let description = [{
    Passes an ordinary value through. For poison or `undef` it picks some value, which all uses then see.

    ```mlir
    // Given %a: i32
    %safe = llvm.freeze %a : i32
    ```
  }];
}

//--- Casts.

class LLVM_Cast<string mnemonic, string doc, Type from, Type to, LLVM_Promise promise = LLVM_NoPromise>
    : LLVM_Def<mnemonic, doc, [Pure]<Trait> # promise.traits, !con((ins from:$arg), promise.args), (outs to:$res),
               promise.before # " $arg " # promise.after # " attr-dict `:` type($arg) `to` type($res)">;

let hasVerifier = 1 in {
  def LLVM_BitcastOp
      : LLVM_Cast<"bitcast", "The same bits as another type", LLVM_AnyNonAggregate, LLVM_AnyNonAggregate> {
    let description = [{
      Changes the type and none of the bits, so both must be equally wide. A pointer casts only to a pointer of its
      address space.

      ```mlir
      // Given %x: f32
      %bits = llvm.bitcast %x : f32 to i32
      ```
    }];
    let hasFolder = 1;
  }

  def LLVM_SExtOp : LLVM_Cast<"sext", "Widens a signed integer", LLVM_Ints, LLVM_Ints> {
    let description = [{
      Fills the new high bits with the sign bit. The result must be strictly wider.

      ```mlir
      // Given %a: i32
      %wide = llvm.sext %a : i32 to i64
      ```
    }];
  }

  def LLVM_ZExtOp : LLVM_Cast<"zext", "Widens an unsigned integer", LLVM_Ints, LLVM_Ints, LLVM_NonNegative> {
    let description = [{
      Fills the new high bits with zeros. The result must be strictly wider. With `nneg`, a negative operand gives
      poison.

      ```mlir
      // Given %a: i32
      %wide = llvm.zext %a : i32 to i64
      ```
    }];
    let hasFolder = 1;
  }

  def LLVM_IntToPtrOp
      : LLVM_Cast<"inttoptr", "An integer as a pointer", LLVM_Ints, LLVM_Pointers, LLVM_Dereferenceable> {
    let description = [{
      Makes a pointer of an address, which is first cut or zero-extended to the pointer's width.

      ```mlir
      // Given %long: i64
      %pointer = llvm.inttoptr %long : i64 to !llvm.ptr
      ```
    }];
  }
}

def LLVM_PtrToIntOp : LLVM_Cast<"ptrtoint", "A pointer as an integer", LLVM_Pointers, LLVM_Ints> {
  let description = [{
    Gives a pointer's address, cut or zero-extended to the result's width.

    ```mlir
    // Given %p: !llvm.ptr
    %address = llvm.ptrtoint %p : !llvm.ptr to i64
    ```
  }];
}

def LLVM_AddrSpaceCastOp
    : LLVM_Cast<"addrspacecast", "A pointer in another address space", LLVM_Pointers, LLVM_Pointers> {
  let description = [{
    Gives a pointer to the same place in another address space. The target decides whether the bits change.

    ```mlir
    // Given %p: !llvm.ptr
    %global = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
    ```
  }];
  let hasFolder = 1;
}

def LLVM_TruncOp : LLVM_Cast<"trunc", "Drops an integer's high bits", LLVM_Ints, LLVM_Ints, LLVM_NoOverflow> {
  let description = [{
    Keeps the low bits. With `overflow<nsw>` or `overflow<nuw>`, changing the signed or unsigned value gives poison.

    ```mlir
    // Given %long: i64
    %low = llvm.trunc %long : i64 to i32
    ```
  }];
}

def LLVM_SIToFPOp : LLVM_Cast<"sitofp", "A signed integer as a float", LLVM_Ints, LLVM_Floats> {
  let description = [{
    Gives the float nearest to an integer that is read as signed.

    ```mlir
    // Given %a: i32
    %float = llvm.sitofp %a : i32 to f32
    ```
  }];
}

def LLVM_UIToFPOp : LLVM_Cast<"uitofp", "An unsigned integer as a float", LLVM_Ints, LLVM_Floats, LLVM_NonNegative> {
  let description = [{
    Gives the float nearest to an integer that is read as unsigned. With `nneg`, a set top bit gives poison.

    ```mlir
    // Given %a: i32
    %float = llvm.uitofp %a : i32 to f32
    ```
  }];
}

def LLVM_FPToSIOp : LLVM_Cast<"fptosi", "A float as a signed integer", LLVM_Floats, LLVM_Ints> {
  let description = [{
    Rounds toward zero. A NaN, or a whole part outside the signed range, gives poison.

    ```mlir
    // Given %x: f32
    %whole = llvm.fptosi %x : f32 to i32
    ```
  }];
}

def LLVM_FPToUIOp : LLVM_Cast<"fptoui", "A float as an unsigned integer", LLVM_Floats, LLVM_Ints> {
  let description = [{
    Rounds toward zero. A NaN, or a whole part outside the unsigned range, gives poison.

    ```mlir
    // Given %x: f32
    %whole = llvm.fptoui %x : f32 to i32
    ```
  }];
}

def LLVM_FPExtOp : LLVM_Cast<"fpext", "Widens a float", LLVM_Floats, LLVM_Floats> {
  let description = [{
    Gives the same number in a larger float type.

    ```mlir
    // Given %x: f32
    %wide = llvm.fpext %x : f32 to f64
    ```
  }];
}

def LLVM_FPTruncOp : LLVM_Cast<"fptrunc", "Narrows a float", LLVM_Floats, LLVM_Floats> {
  let description = [{
    Rounds to the nearest number of a smaller float type. One that is too large becomes an infinity.

    ```mlir
    // Given %double: f64
    %narrow = llvm.fptrunc %double : f64 to f32
    ```
  }];
}

//--- Vectors and aggregates.

def LLVM_ExtractElementOp : LLVM_Def<"extractelement", "One lane of a vector",
    [Pure, TypesMatchWith<"result type matches vector element type", "vector", "res", LLVM_laneType>],
    (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position), LLVM_anyResult,
    "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"> {
  let description = [{
    Reads the lane at a position that may be computed. One past the end gives poison.

    ```mlir
    // Given %xs: vector<4xf32>, %a: i32
    %lane = llvm.extractelement %xs[%a : i32] : vector<4xf32>
    ```
  }];
}

def LLVM_InsertElementOp : LLVM_Def<"insertelement", "A vector with one lane replaced",
    [Pure, TypesMatchWith<"argument type matches vector element type", "vector", "value", LLVM_laneType>,
     AllTypesMatch<["res", "vector"]>],
    (ins LLVM_AnyVector:$vector, LLVM_PrimitiveType:$value, AnySignlessInteger:$position), (outs LLVM_AnyVector:$res),
    "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"> {
  let description = [{
    Gives a copy of the vector with `value` at a position that may be computed. One past the end gives poison.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>, %a: i32
    %changed = llvm.insertelement %x, %xs[%a : i32] : vector<4xf32>
    ```
  }];
}

class LLVM_FieldFormat<string part> : StrFunc<"$container `` $position attr-dict `:` type($container) "
    # "custom<InsertExtractValueElementType>(type($" # part # "), ref(type($container)), ref($position))">;

let hasVerifier = 1 in {
  def LLVM_ShuffleVectorOp
      : LLVM_Def<"shufflevector", "Chosen lanes of two vectors", [Pure, AllTypesMatch<["v1", "v2"]>],
      (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask), (outs LLVM_AnyVector:$res),
      "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))"> {
    let description = [{
      Gives a lane for each entry of the mask, which numbers the lanes of `v1` and then those of `v2`. An entry of -1
      gives a poison lane.

      ```mlir
      // Given %xs: vector<4xf32>, %ys: vector<4xf32>
      %mixed = llvm.shufflevector %xs, %ys [0, 4, 1, 5] : vector<4xf32>
      ```
    }];
    let hasFolder = 1;
  }

  def LLVM_ExtractValueOp : LLVM_Def<"extractvalue", "One field of a struct or array", [Pure],
      (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position), LLVM_anyResult, LLVM_FieldFormat<"res">.result> {
    let description = [{
      Reads the part at a constant position, which has an index for each level of nesting.

      ```mlir
      // Given %pair: !llvm.struct<(i32, f32)>
      %second = llvm.extractvalue %pair[1] : !llvm.struct<(i32, f32)>
      ```
    }];
    let hasFolder = 1;
  }

  def LLVM_InsertValueOp : LLVM_Def<"insertvalue", "A struct or array with one field replaced",
      [Pure, AllTypesMatch<["container", "res"]>],
      (ins LLVM_AnyAggregate:$container, LLVM_PrimitiveType:$value, DenseI64ArrayAttr:$position),
      (outs LLVM_AnyAggregate:$res), "$value `,` " # LLVM_FieldFormat<"value">.result> {
    let description = [{
      Gives a copy of the aggregate with `value` at a constant position, which has an index for each level of nesting.

      ```mlir
      // Given %x: f32, %pair: !llvm.struct<(i32, f32)>
      %changed = llvm.insertvalue %x, %pair[1] : !llvm.struct<(i32, f32)>
      ```
    }];
  }
}

//--- Memory.

defvar LLVM_Alignment = OptionalAttr<I64Attr>;
defvar LLVM_Ordering = DefaultValuedAttr<AtomicOrdering, "AtomicOrdering::not_atomic">;
defvar LLVM_volatile = " (`volatile` $volatile_^)? ";
defvar LLVM_syncscope = " (`syncscope` `(` $syncscope^ `)`)? ";
defvar LLVM_atomic = !strconcat(" (`atomic`", LLVM_syncscope, "$ordering^)? ");
defvar LLVM_ownEffects = [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]<Trait>;

def LLVM_AtomicRMWType : AnyTypeOf<[LLVM_AnyFloat, LLVM_AnyPointer, AnySignlessInteger, LLVM_AnyFixedVector]>;
def LLVM_AtomicCmpXchgType : AnyTypeOf<[AnySignlessInteger, LLVM_AnyPointer]>;

let hasVerifier = 1 in {
  let hasCustomAssemblyFormat = 1 in
  def LLVM_AllocaOp : LLVM_Def<"alloca", "Reserves memory on the stack", [],
      (ins AnySignlessInteger:$arraySize, LLVM_Alignment:$alignment, TypeAttr:$elem_type, UnitAttr:$inalloca),
      (outs Res<LLVM_AnyPointer, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res)> {
    let description = [{
      Gives the address of uninitialised room for `arraySize` elements, which lasts until the function returns.

      ```mlir
      // Given %count: i32
      %buffer = llvm.alloca %count x f32 {alignment = 16 : i64} : (i32) -> !llvm.ptr
      ```
    }];
  }

  def LLVM_GEPOp : LLVM_Def<"getelementptr", "The address of an element or field", [Pure],
      (ins LLVM_Pointers:$base, Variadic<LLVM_Ints>:$dynamicIndices, DenseI32ArrayAttr:$rawConstantIndices,
           TypeAttr:$elem_type, GEPNoWrapFlagsProp:$noWrapFlags), (outs LLVM_Pointers:$res), [{
        ($noWrapFlags^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` attr-dict
        `:` functional-type(operands, results) `,` $elem_type
      }]> {
    let description = [{
      Computes an address and reads no memory. The first index steps over whole values of `elem_type`, and each later
      one goes into it; an index into a struct must be constant. With `inbounds`, leaving the object gives poison.

      ```mlir
      // Given %p: !llvm.ptr, %long: i64
      %field = llvm.getelementptr %p[%long, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
      ```
    }];
    let hasFolder = 1;
  }

  def LLVM_LoadOp : LLVM_Def<"load", "Reads memory",
      LLVM_accessTraits # LLVM_ownEffects # [DereferenceableOpInterface]<Trait>,
      !con((ins LLVM_AnyPointer:$addr, LLVM_Alignment:$alignment, UnitAttr:$volatile_, UnitAttr:$nontemporal,
                UnitAttr:$invariant, UnitAttr:$invariantGroup, LLVM_Ordering:$ordering,
                OptionalAttr<StrAttr>:$syncscope),
           LLVM_Dereferenceable.args, LLVM_accessArgs), (outs LLVM_LoadableType:$res),
      !strconcat(LLVM_volatile, "$addr", LLVM_atomic,
      "(`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? ",
      "(`dereferenceable` `` $dereferenceable^)? attr-dict `:` qualified(type($addr)) `->` type($res)")> {
    let description = [{
      Reads a value of the result type at an address. With no `alignment`, the type's own is assumed; an `atomic` load
      must state one.

      ```mlir
      // Given %p: !llvm.ptr
      %value = llvm.load %p : !llvm.ptr -> f32
      ```
    }];
  }

  def LLVM_StoreOp : LLVM_Def<"store", "Writes memory", LLVM_accessTraits # LLVM_ownEffects,
      !con((ins LLVM_LoadableType:$value, LLVM_AnyPointer:$addr, LLVM_Alignment:$alignment, UnitAttr:$volatile_,
                UnitAttr:$nontemporal, UnitAttr:$invariantGroup, LLVM_Ordering:$ordering,
                OptionalAttr<StrAttr>:$syncscope), LLVM_accessArgs), (outs),
      !strconcat(LLVM_volatile, "$value `,` $addr", LLVM_atomic,
      "(`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))")> {
    let description = [{
      Writes a value at an address. With no `alignment`, the type's own is assumed; an `atomic` store must state one.

      ```mlir
      // Given %x: f32, %p: !llvm.ptr
      llvm.store %x, %p : f32, !llvm.ptr
      ```
    }];
  }

  def LLVM_AtomicRMWOp : LLVM_Def<"atomicrmw", "Updates memory in one step, and gives the old value",
      LLVM_accessTraits # [TypesMatchWith<"result #0 and operand #1 have the same type", "val", "res",
      "$_self">]<Trait>,
      !con((ins AtomicBinOp:$bin_op, LLVM_AnyPointer:$ptr, LLVM_AtomicRMWType:$val, AtomicOrdering:$ordering,
                OptionalAttr<StrAttr>:$syncscope, LLVM_Alignment:$alignment, UnitAttr:$volatile_), LLVM_accessArgs),
      (outs LLVM_AtomicRMWType:$res),
      !strconcat(LLVM_volatile, "$bin_op $ptr `,` $val", LLVM_syncscope,
      "$ordering attr-dict `:` qualified(type($ptr)) `,` type($val)")> {
    let description = [{
      Combines `val` into memory by an operation such as `add` or `xchg`, with no other thread in between. The ordering
      must be at least `monotonic`.

      ```mlir
      // Given %p: !llvm.ptr, %a: i32
      %old = llvm.atomicrmw add %p, %a monotonic : !llvm.ptr, i32
      ```
    }];
  }

  def LLVM_AtomicCmpXchgOp : LLVM_Def<"cmpxchg", "Writes memory in one step if it holds an expected value",
      LLVM_accessTraits # [
        TypesMatchWith<"operand #1 and operand #2 have the same type", "val", "cmp", "$_self">,
        TypesMatchWith<"result #0 has an LLVM struct type consisting of the type of operand #2 and a bool", "val",
        "res",
                       !strconcat("LLVMStructType::get($_self.getContext(), nullptr, {$_self, ", LLVM_i1,
                       "}, false)")>]<Trait>,
      !con((ins LLVM_AnyPointer:$ptr, LLVM_AtomicCmpXchgType:$cmp, LLVM_AtomicCmpXchgType:$val,
                AtomicOrdering:$success_ordering, AtomicOrdering:$failure_ordering, OptionalAttr<StrAttr>:$syncscope,
                LLVM_Alignment:$alignment, UnitAttr:$weak, UnitAttr:$volatile_), LLVM_accessArgs),
      (outs LLVM_AnyStruct:$res),
      !strconcat("(`weak` $weak^)?", LLVM_volatile, "$ptr `,` $cmp `,` $val", LLVM_syncscope,
      "$success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)")> {
    let description = [{
      Stores `val` if memory holds `cmp`, and gives a struct of the old value and whether it stored. The orderings are
      for success and for failure. A `weak` one may fail even when the values are equal.

      ```mlir
      // Given %p: !llvm.ptr, %a: i32, %b: i32
      %outcome = llvm.cmpxchg %p, %a, %b acq_rel monotonic : !llvm.ptr, i32
      ```
    }];
  }

  def LLVM_FenceOp : LLVM_Def<"fence", "Orders memory accesses between threads", [],
      (ins AtomicOrdering:$ordering, OptionalAttr<StrAttr>:$syncscope), (outs),
      LLVM_syncscope # "$ordering attr-dict"> {
    let description = [{
      Keeps accesses from moving across it, as its ordering says: `acquire`, `release`, `acq_rel` or `seq_cst`.

      ```mlir
      llvm.fence seq_cst
      ```
    }];
  }
}

//--- Calls.

defvar LLVM_CConv = DefaultValuedAttr<CConv, "cconv::CConv::C">;
defvar LLVM_TailCall = DefaultValuedAttr<TailCallKind, "tailcallkind::TailCallKind::None">;
defvar LLVM_Weights = OptionalAttr<DenseI32ArrayAttr>;
// Without `callee`, the first operand is the function's address.
defvar LLVM_calleeArgs = (ins OptionalAttr<TypeAttrOf<LLVM_FunctionType>>:$var_callee_type,
                              OptionalAttr<FlatSymbolRefAttr>:$callee, Variadic<LLVM_Type>:$callee_operands);

let hasVerifier = 1, hasCustomAssemblyFormat = 1 in {
  def LLVM_CallOp : LLVM_Def<"call", "Calls a function, by name or by address",
      LLVM_accessTraits # [AttrSizedOperandSegments, FastmathFlagsInterface, DeclareOpInterfaceMethods<CallOpInterface>,
                           DeclareOpInterfaceMethods<SymbolUserOpInterface>]<Trait>,
      !con(LLVM_calleeArgs, LLVM_fastmathArgs,
           (ins LLVM_CConv:$CConv, LLVM_TailCall:$TailCallKind, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
                UnitAttr:$convergent, UnitAttr:$no_unwind, UnitAttr:$will_return),
           LLVM_bundleArgs, LLVM_parameterArgs,
           (ins UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint), LLVM_accessArgs),
      (outs Optional<LLVM_Type>:$result)> {
    let description = [{
      Calls the named `llvm.func`, or with no name the address in its first operand. It has at most one result. A call
      of a variadic function gives that function's type in `vararg(...)`.

      ```mlir
      llvm.func @sqrtf(f32) -> f32
      llvm.func @root(%x: f32) -> f32 {
        %root = llvm.call @sqrtf(%x) : (f32) -> f32
        llvm.return %root : f32
      }
      ```
    }];
  }

  def LLVM_InvokeOp : LLVM_Def<"invoke", "Calls a function, then goes to one block, or to another if it throws",
      [AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>,
       DeclareOpInterfaceMethods<CallOpInterface>, WeightedBranchOpInterface, Terminator],
      !con(LLVM_calleeArgs, LLVM_parameterArgs,
           (ins Variadic<LLVM_Type>:$normalDestOperands, Variadic<LLVM_Type>:$unwindDestOperands,
                LLVM_Weights:$branch_weights, LLVM_CConv:$CConv), LLVM_bundleArgs),
      (outs Optional<LLVM_Type>:$result)> {
    let description = [{
      A call that ends its block. If the callee unwinds, control goes to the second block, which must start with
      `llvm.landingpad`.

      ```mlir
      llvm.func @__gxx_personality_v0(...) -> i32
      llvm.func @risky()
      llvm.func @guarded() attributes {personality = @__gxx_personality_v0} {
        llvm.invoke @risky() to ^done unwind ^failed : () -> ()
      ^done:
        llvm.return
      ^failed:
        %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
        llvm.resume %exception : !llvm.struct<(ptr, i32)>
      }
      ```
    }];
    let successors = (successor AnySuccessor:$normalDest, AnySuccessor:$unwindDest);
  }

  def LLVM_LandingpadOp : LLVM_Def<"landingpad", "Receives an exception; an array is a filter, a pointer a catch", [],
      (ins UnitAttr:$cleanup, Variadic<LLVM_Type>:$clauses), LLVM_anyResult> {
    let description = [{
      Starts the block to which an `llvm.invoke` unwinds, and gives the exception. It needs a clause or `cleanup`, and
      its function needs a `personality`.

      ```mlir
      llvm.func @__gxx_personality_v0(...) -> i32
      llvm.func @risky()
      llvm.func @guarded() attributes {personality = @__gxx_personality_v0} {
        llvm.invoke @risky() to ^done unwind ^failed : () -> ()
      ^done:
        llvm.return
      ^failed:
        %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
        llvm.resume %exception : !llvm.struct<(ptr, i32)>
      }
      ```
    }];
  }

  def LLVM_CallIntrinsicOp : LLVM_Def<"call_intrinsic", "Calls an intrinsic that has no op",
      [ArgAndResultAttrsOpInterface, AttrSizedOperandSegments, FastmathFlagsInterface],
      !con((ins StrAttr:$intrin, Variadic<LLVM_Type>:$args), LLVM_fastmathArgs, LLVM_bundleArgs, LLVM_parameterArgs),
      (outs Optional<LLVM_Type>:$results)> {
    let description = [{
      Calls an LLVM intrinsic by its name, which must start with `llvm.`. It needs no declaration.

      ```mlir
      %cycles = llvm.call_intrinsic "llvm.readcyclecounter"() : () -> i64
      ```
    }];
  }
}

let hasVerifier = 1 in
def LLVM_InlineAsmOp : LLVM_Def<"inline_asm", "Runs assembly code", LLVM_ownEffects,
    (ins Variadic<LLVM_Type>:$operands, StrAttr:$asm_string, StrAttr:$constraints, UnitAttr:$has_side_effects,
         UnitAttr:$is_align_stack, LLVM_TailCall:$tail_call_kind, OptionalAttr<AsmATTOrIntel>:$asm_dialect,
         OptionalAttr<ArrayAttr>:$operand_attrs), (outs Optional<LLVM_Type>:$res), [{
      (`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
      (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)?
      attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)
    }]> {
  let description = [{
    Holds assembly text, and a string of constraints that binds the result and operands to `$0`, `$1` and so on. Without
    `has_side_effects`, it may be removed when its result is unused.

    ```mlir
    // Given %a: i32
    %swapped = llvm.inline_asm "bswap $0", "=r,0" %a : (i32) -> i32
    ```
  }];
}

def LLVM_VaArgOp
    : LLVM_Def<"va_arg", "Takes the next variadic argument", [], (ins LLVM_AnyPointer:$arg), LLVM_anyResult,
    "$arg attr-dict `:` functional-type($arg, $res)"> {
  let description = [{
    Reads an argument of the result type from a list that `llvm.intr.vastart` set up, and moves the list past it.

    ```mlir
    // Given %p: !llvm.ptr
    %next = llvm.va_arg %p : (!llvm.ptr) -> i32
    ```
  }];
}

//--- Terminators.

class LLVM_Target<string block, string values>
    : StrFunc<" $" # block # " (`(` $" # values # "^ `:` type($" # values # ") `)`)? ">;
class LLVM_Branch<string mnemonic, string doc, list<Trait> traits, dag inputs, dag targets, string format>
    : LLVM_Def<mnemonic, doc, traits # [DeclareOpInterfaceMethods<BranchOpInterface>, Pure, Terminator]<Trait>, inputs,
               (outs), format # " attr-dict"> {
  let successors = targets;
}

def LLVM_BrOp : LLVM_Branch<"br", "Goes to a block", [],
    (ins Variadic<LLVM_Type>:$destOperands, OptionalAttr<LoopAnnotationAttr>:$loop_annotation),
    (successor AnySuccessor:$dest), LLVM_Target<"dest", "destOperands">.result> {
  let description = [{
    Goes on at another block, whose arguments take the operands. Block arguments stand for LLVM's `phi` nodes.

    ```mlir
    llvm.func @same(%a: i32) -> i32 {
      llvm.br ^exit(%a : i32)
    ^exit(%result: i32):
      llvm.return %result : i32
    }
    ```
  }];
}

let hasVerifier = 1 in
def LLVM_CondBrOp : LLVM_Branch<"cond_br", "Goes to one of two blocks",
    [AttrSizedOperandSegments, WeightedBranchOpInterface],
    (ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands, Variadic<LLVM_Type>:$falseDestOperands,
         LLVM_Weights:$branch_weights, OptionalAttr<LoopAnnotationAttr>:$loop_annotation),
    (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest),
    "$condition (`weights` `(` $branch_weights^ `)`)? `,`" # LLVM_Target<"trueDest", "trueDestOperands">.result # "`,`"
    # LLVM_Target<"falseDest", "falseDestOperands">.result> {
  let description = [{
    Goes to the first block if the condition is true, and to the second if not. `weights` says how likely each is.

    ```mlir
    llvm.func @pick(%cond: i1, %a: i32, %b: i32) -> i32 {
      llvm.cond_br %cond, ^yes, ^no
    ^yes:
      llvm.return %a : i32
    ^no:
      llvm.return %b : i32
    }
    ```
  }];
}

let hasVerifier = 1 in
def LLVM_SwitchOp : LLVM_Branch<"switch", "Goes to the block of the case that equals a value",
    [AttrSizedOperandSegments, WeightedBranchOpInterface],
    (ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
         VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
         OptionalAttr<AnyIntElementsAttr>:$case_values,
         DenseI32ArrayAttr:$case_operand_segments, LLVM_Weights:$branch_weights),
    (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations),
    "$value `:` type($value) `,`" # LLVM_Target<"defaultDestination", "defaultOperands">.result
    # "custom<SwitchOpCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands))"> {
  let description = [{
    Compares an integer with each constant case. If none is equal, it goes to the block that stands before the list.

    ```mlir
    llvm.func @pick(%key: i32, %a: i32, %b: i32) -> i32 {
      llvm.switch %key : i32, ^other [
        7: ^seven
      ]
    ^seven:
      llvm.return %a : i32
    ^other:
      llvm.return %b : i32
    }
    ```
  }];
}

def LLVM_IndirectBrOp : LLVM_Branch<"indirectbr", "Goes to the block at an address", [SameVariadicOperandSize],
    (ins LLVM_AnyPointer:$addr, VariadicOfVariadic<AnyType, "indbr_operand_segments">:$succOperands,
         DenseI32ArrayAttr:$indbr_operand_segments), (successor VariadicSuccessor<AnySuccessor>:$destinations),
    "$addr `:` type($addr) `,` custom<IndirectBrTargets>($destinations, $succOperands, type($succOperands))"> {
  let description = [{
    Jumps to an address that `llvm.blockaddress` gave. The list must hold every block that it can be.

    ```mlir
    llvm.func @jump() {
      %target = llvm.blockaddress <function = @jump, tag = <id = 1>> : !llvm.ptr
      llvm.indirectbr %target : !llvm.ptr, [^there]
    ^there:
      llvm.blocktag <id = 1>
      llvm.return
    }
    ```
  }];
}

let hasVerifier = 1 in
def LLVM_ReturnOp : LLVM_Def<"return", "Leaves a function, or gives a global its value", [Pure, ReturnLike, Terminator],
    (ins Optional<LLVM_Type>:$arg), (outs), "attr-dict ($arg^ `:` type($arg))?"> {
  let description = [{
    Ends a function, with an operand of its result type unless that is void. It also ends the region of a global or an
    alias.

    ```mlir
    llvm.func @same(%a: i32) -> i32 {
      llvm.return %a : i32
    }
    ```
  }];
}

def LLVM_ResumeOp : LLVM_Def<"resume", "Passes an exception on", [Terminator], (ins LLVM_Type:$value), (outs),
    "$value attr-dict `:` type($value)"> {
  let description = [{
    Goes on unwinding into the caller, with a value of the type that the function's `llvm.landingpad` ops give.

    ```mlir
    llvm.func @__gxx_personality_v0(...) -> i32
    llvm.func @risky()
    llvm.func @guarded() attributes {personality = @__gxx_personality_v0} {
      llvm.invoke @risky() to ^done unwind ^failed : () -> ()
    ^done:
      llvm.return
    ^failed:
      %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
      llvm.resume %exception : !llvm.struct<(ptr, i32)>
    }
    ```
  }];
}

def LLVM_UnreachableOp : LLVM_Def<"unreachable", "Is never run", [Terminator], (ins), (outs), "attr-dict"> {
  let description = [{
    Ends a block whose end is never reached, as after a call that does not return. To get here is undefined behaviour.

    ```mlir
    llvm.func @abort()
    llvm.func @fail() {
      llvm.call @abort() : () -> ()
      llvm.unreachable
    }
    ```
  }];
}

include "mlir/Dialect/LLVMIR/LLVMSymbolOps.td"

#endif // LLVMIR_OPS
