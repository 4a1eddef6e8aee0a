// The types of the `emitc` dialect.

#ifndef MLIR_DIALECT_EMITC_IR_EMITCTYPES
#define MLIR_DIALECT_EMITC_IR_EMITCTYPES

include "mlir/Dialect/EmitC/IR/EmitCBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class EmitC_Type<string name, string typeMnemonic, list<Trait> traits = []> : TypeDef<EmitC_Dialect, name, traits> {
  let mnemonic = typeMnemonic;
}

// C's own integer types of these names.
def EmitC_SizeT : EmitC_Type<"SizeT", "size_t"> { let summary = "EmitC unsigned size type"; }
def EmitC_SignedSizeT : EmitC_Type<"SignedSizeT", "ssize_t"> { let summary = "EmitC signed size type"; }
def EmitC_PtrDiffT : EmitC_Type<"PtrDiffT", "ptrdiff_t"> { let summary = "EmitC signed pointer diff type"; }

let genVerifyDecl = 1 in {
  def EmitC_PointerType : EmitC_Type<"Pointer", "ptr"> {
    let summary = "EmitC pointer type";
    let parameters = (ins "Type":$pointee);
    let assemblyFormat = "`<` qualified($pointee) `>`";
  }
  def EmitC_LValueType : EmitC_Type<"LValue", "lvalue"> {
    let summary = "EmitC lvalue type";
    let parameters = (ins "Type":$valueType);
    let assemblyFormat = "`<` qualified($valueType) `>`";
  }
  def EmitC_OpaqueType : EmitC_Type<"Opaque", "opaque"> {
    let summary = "EmitC opaque type";
    let parameters = (ins StringRefParameter<"its spelling in C">:$value);
    let assemblyFormat = "`<` $value `>`";
  }
  def EmitC_ArrayType : EmitC_Type<"Array", "array", [ShapedTypeInterface]> {
    let summary = "EmitC array type";
    let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType);
    let hasCustomAssemblyFormat = 1;
  }
}

class EmitC_LValueOf<list<Type> allowedTypes>
    : ContainerType<AnyTypeOf<allowedTypes>, EmitC_LValueType.predicate,
                    "::llvm::cast<::mlir::emitc::LValueType>($_self).getValueType()", "emitc.lvalue",
                    EmitC_LValueType.cppType>;

class _EmitCSupports<string kind, string noun>
    : Type<CPred<"emitc::isSupported" # kind # "Type($_self)">, noun # " supported by EmitC">;
def EmitCType : _EmitCSupports<"EmitC", "type">;
def EmitCIntegerType : _EmitCSupports<"Integer", "integer type">;
def EmitCFloatType : _EmitCSupports<"Float", "floating-point type">;

#endif // MLIR_DIALECT_EMITC_IR_EMITCTYPES
