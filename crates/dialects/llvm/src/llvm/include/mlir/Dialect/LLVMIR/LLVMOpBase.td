// Constraints and op classes for the `llvm` dialect, and for the dialects of targets that build on it.

#ifndef LLVMIR_OP_BASE
#define LLVMIR_OP_BASE

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//--- Constraints on types. Their summaries are the words that errors use.

class LLVM_Is<string kind> : CPred<"::llvm::isa<::mlir::LLVM::LLVM" # kind # "Type>($_self)">;
// A test that the dialect defines in Rust.
class LLVM_Test<string name> : CPred<"::mlir::LLVM::" # name # "($_self)">;

def LLVM_Type : DialectType<LLVM_Dialect, LLVM_Test<"isCompatibleOuterType">, "LLVM dialect-compatible type">;
def LLVM_PrimitiveType
    : Type<And<[LLVM_Type.predicate, Neg<LLVM_Is<"Void">>, Neg<LLVM_Is<"Function">>]>, "primitive LLVM type">;
def LLVM_LoadableType
    : Type<LLVM_Test<"isLoadableType">, "LLVM type with size">;
def LLVM_AnyFloat : Type<LLVM_Test<"isCompatibleFloatingPointType">, "floating point LLVM type">;
def LLVM_TokenType : Type<LLVM_Is<"Token">, "LLVM token type">,
                     BuildableType<"$_builder.getType<::mlir::LLVM::LLVMTokenType>()">;
def LLVM_FunctionType : Type<LLVM_Is<"Function">, "LLVM function type", "::mlir::LLVM::LLVMFunctionType">;
def LLVM_AnyTargetExt : Type<LLVM_Is<"TargetExt">, "LLVM target extension type">;
def LLVM_NonLoadableTargetExtType : Type<And<[LLVM_Is<"TargetExt">, Neg<LLVM_Test<"isLoadableType">>]>>;

def LLVM_AnyPointer : Type<LLVM_Is<"Pointer">, "LLVM pointer type", "::mlir::LLVM::LLVMPointerType">;
class LLVM_PointerInAddressSpace<int addressSpace>
    : Type<And<[LLVM_Is<"Pointer">,
                CPred<"::llvm::cast<::mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == " # addressSpace>]>,
           "LLVM pointer in address space " # addressSpace, "::mlir::LLVM::LLVMPointerType"> {
  let builderCall = "$_builder.getType<::mlir::LLVM::LLVMPointerType>(" # addressSpace # ")";
}
def LLVM_DefaultPointer : LLVM_PointerInAddressSpace<0>;

def LLVM_AnyStruct : Type<LLVM_Is<"Struct">, "LLVM structure type">;
def LLVM_OpaqueStruct : Type<LLVM_Test<"isOpaqueStructType">>;
def LLVM_AnyAggregate : Type<Or<[LLVM_Is<"Struct">, LLVM_Is<"Array">]>, "LLVM aggregate type">;
def LLVM_AnyNonAggregate
    : Type<And<[LLVM_Type.predicate, Neg<LLVM_AnyAggregate.predicate>]>, "LLVM-compatible non-aggregate type">;

class LLVM_Vector<Pred test, string what> : Type<test, "LLVM dialect-compatible " # what, "::mlir::VectorType">;
def LLVM_AnyVector : LLVM_Vector<LLVM_Test<"isCompatibleVectorType">, "vector type">;
def LLVM_AnyFixedVector : LLVM_Vector<Neg<LLVM_Test<"isScalableVectorType">>, "fixed-length vector type">;
def LLVM_AnyScalableVector : LLVM_Vector<LLVM_Test<"isScalableVectorType">, "scalable vector type">;
defvar LLVM_laneType = "::llvm::cast<::mlir::VectorType>($_self).getElementType()";
class LLVM_VectorOf<Type element>
    : LLVM_Vector<And<[LLVM_AnyVector.predicate, SubstLeaves<"$_self", LLVM_laneType, element.predicate>]>,
                  "vector of " # element.summary>;
class LLVM_ScalarOrVectorOf<Type element> : AnyTypeOf<[element, LLVM_VectorOf<element>]>;

//--- Groups of properties.

defvar LLVM_accessGroupArgs = (ins OptionalAttr<LLVM_AccessGroupArrayAttr>:$access_groups);
defvar LLVM_aliasArgs = (ins OptionalAttr<LLVM_AliasScopeArrayAttr>:$alias_scopes,
                             OptionalAttr<LLVM_AliasScopeArrayAttr>:$noalias_scopes,
                             OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa);
defvar LLVM_parameterArgs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
defvar LLVM_bundleArgs = (ins VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
                              DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags);

//--- Ops. Fields that hold C++ for translating to LLVM IR are empty: they exist because other dialects set them.

class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []> : Op<dialect, mnemonic, traits> {
  string llvmBuilder = "";
  string mlirBuilder = "";
  list<int> llvmArgIndices = [];
}
class LLVM_Op<string mnemonic, list<Trait> traits = []> : LLVM_OpBase<LLVM_Dialect, mnemonic, traits>;

class LLVM_MemOpPatterns {
  code setAlignmentCode = "";
  code setVolatileCode = "";
  code setSyncScopeCode = "";
  code setOrderingCode = "";
  code setNonTemporalMetadataCode = "";
  code setInvariantGroupCode = "";
  code setAccessGroupsMetadataCode = "";
  code setAliasAnalysisMetadataCode = "";
}
class LLVM_MemAccessOpBase<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic, [AccessGroupOpInterface, AliasAnalysisOpInterface]<Trait> # traits>, LLVM_MemOpPatterns {
  dag aliasAttrs = !con(LLVM_accessGroupArgs, LLVM_aliasArgs);
}

// A call of an intrinsic. Several results are one struct. `baseArgs` has the properties that the `requires` flags ask
// for.
class LLVM_IntrOpBase<Dialect dialect, string opName, string enumName, list<int> overloadedResults,
                      list<int> overloadedOperands, list<Trait> traits, int numResults, bit requiresAccessGroup = 0,
                      bit requiresAliasAnalysis = 0, bit requiresFastmath = 0, bit requiresArgAndResultAttrs = 0,
                      bit requiresOpBundles = 0, list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_OpBase<dialect, opName, !listconcat(
          !if(requiresAccessGroup, [AccessGroupOpInterface]<Trait>, []),
          !if(requiresAliasAnalysis, [AliasAnalysisOpInterface]<Trait>, []),
          !if(requiresFastmath, [FastmathFlagsInterface]<Trait>, []),
          !if(requiresArgAndResultAttrs, [ArgAndResultAttrsOpInterface]<Trait>, []), traits)>,
      LLVM_MemOpPatterns, Results<!if(numResults, (outs LLVM_Type:$res), (outs))> {
  dag baseArgs = !con(!if(requiresAccessGroup, LLVM_accessGroupArgs, (ins)),
                      !if(requiresAliasAnalysis, LLVM_aliasArgs, (ins)),
                      !if(requiresArgAndResultAttrs, LLVM_parameterArgs, (ins)),
                      !if(requiresOpBundles, LLVM_bundleArgs, (ins)));
  string llvmEnumName = enumName;
  list<list<int>> llvmOverloads = [overloadedResults, overloadedOperands];
  list<int> llvmImmediatePositions = immArgPositions;
  list<string> llvmImmediateNames = immArgAttrNames;
  string baseLlvmBuilder = "";
  string baseLlvmBuilderArgAndResultAttrs = "";
  string baseLlvmBuilderCoda = "";
  string baseMlirBuilder = "";
  string baseMlirBuilderArgAndResultAttrs = "";
  string baseMlirBuilderCoda = "";
  string setRangeRetAttrCode = "";
  string importRangeRetAttrCode = "";
}

#endif // LLVMIR_OP_BASE
