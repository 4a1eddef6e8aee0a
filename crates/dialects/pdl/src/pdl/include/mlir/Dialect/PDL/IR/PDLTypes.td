// The types of the `pdl` dialect: handles to parts of the IR under rewrite.

#ifndef MLIR_DIALECT_PDL_IR_PDLTYPES
#define MLIR_DIALECT_PDL_IR_PDLTYPES

include "mlir/Dialect/PDL/IR/PDLDialect.td"
include "mlir/IR/AttrTypeBase.td"

class PDL_Type<string name, string typeMnemonic> : TypeDef<PDL_Dialect, name, [], "::mlir::pdl::PDLType"> {
  let mnemonic = typeMnemonic;
}
class _PDLHandle<string name, string target> : PDL_Type<name, !tolower(name)> { let summary = "PDL handle " # target; }

def PDL_Operation : _PDLHandle<"Operation", "to an `mlir::Operation *`">;
def PDL_Value : _PDLHandle<"Value", "for an `mlir::Value`">;
def PDL_Type : _PDLHandle<"Type", "to an `mlir::Type`">;
def PDL_Attribute : _PDLHandle<"Attribute", "to an `mlir::Attribute`">;
def PDL_Range : _PDLHandle<"Range", "to a range of a given sub-type"> {
  let parameters = (ins "Type":$elementType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def PDL_AnyType : Type<CPred<"::llvm::isa<::mlir::pdl::PDLType>($_self)">, "pdl type", "::mlir::pdl::PDLType">;
class PDL_RangeOf<Type positionalType>
    : ContainerType<positionalType, PDL_Range.predicate,
                    "::llvm::cast<::mlir::pdl::RangeType>($_self).getElementType()",
                    "range", PDL_Range.cppType>,
      BuildableType<"::mlir::pdl::RangeType::get(" # positionalType.builderCall # ")">;
class PDL_InstOrRangeOf<Type positionalType>
    : AnyTypeOf<[positionalType, PDL_RangeOf<positionalType>], "single element or range of " # positionalType.summary,
                PDL_AnyType.cppType>;

#endif // MLIR_DIALECT_PDL_IR_PDLTYPES
