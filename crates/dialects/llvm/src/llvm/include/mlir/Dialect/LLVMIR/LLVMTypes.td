// The types of the `llvm` dialect. Within one, the others are written without `!llvm.`.

#ifndef LLVMTYPES_TD
#define LLVMTYPES_TD

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class LLVMType<string typeName, string typeMnemonic, list<Trait> traits = [], string doc = "">
    : TypeDef<LLVM_Dialect, typeName, traits> {
  let mnemonic = typeMnemonic;
  let summary = doc;
}

def LLVMVoidType : LLVMType<"LLVMVoid", "void", [], "The result of a function that returns nothing">;
def LLVMTokenType : LLVMType<"LLVMToken", "token", [], "A value whose origin must stay visible">;
def LLVMLabelType : LLVMType<"LLVMLabel", "label", [], "A block">;
def LLVMMetadataType : LLVMType<"LLVMMetadata", "metadata", [], "Metadata passed as a value">;
def LLVMX86AMXType : LLVMType<"LLVMX86AMX", "x86_amx", [], "An x86 tile register">;
def LLVMPPCFP128Type
    : LLVMType<"LLVMPPCFP128", "ppc_fp128", [FloatTypeInterface, VectorElementTypeInterface], "A pair of doubles">;

def LLVMPointerType
    : LLVMType<"LLVMPointer", "ptr", [DataLayoutTypeInterface, VectorElementTypeInterface], "An address"> {
  let description = "It has a `pointee` only in the form of LLVM 16 and earlier, `!llvm.ptr<i32>`.";
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace, OptionalParameter<"Type">:$pointee);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVMArrayType : LLVMType<"LLVMArray", "array", [DataLayoutTypeInterface], "A fixed number of values of one type"> {
  let parameters = (ins "Type":$elementType, "uint64_t":$numElements);
  let assemblyFormat = "`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`";
  let genVerifyDecl = 1;
}

def LLVMStructType
    : LLVMType<"LLVMStruct", "struct", [MutableType, DataLayoutTypeInterface], "Values of several types"> {
  let description = [{
    A literal struct is known by its fields. An identified struct is known by its name alone and gets its fields
    later, once, so they may mention the struct itself.
  }];
  let parameters = (ins OptionalParameter<"StringAttr">:$identifier, OptionalArrayRefParameter<"Type">:$literalFields,
                        OptionalParameter<"bool">:$literalPacking);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVMFunctionType : LLVMType<"LLVMFunction", "func", [], "A signature, with one result and perhaps `...`"> {
  let parameters = (ins "Type":$returnType, ArrayRefParameter<"Type">:$params, "bool":$varArg);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVMTargetExtType : LLVMType<"LLVMTargetExt", "target", [], "A type that only one target understands"> {
  let parameters = (ins StringRefParameter<>:$extTypeName, OptionalArrayRefParameter<"Type">:$typeParams,
                        OptionalArrayRefParameter<"unsigned">:$intParams);
  let hasCustomAssemblyFormat = 1;
}

def LLVMVectorType
    : LLVMType<"LLVMVector", "vec", [DataLayoutTypeInterface], "A vector as LLVM 20 and earlier wrote it"> {
  let parameters = (ins "Type":$elementType, "unsigned":$numElements, "bool":$scalable);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

#endif // LLVMTYPES_TD
