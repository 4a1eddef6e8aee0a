// The types of `acc`, and constraints on others. Summaries are how errors name a type.

#ifndef MLIRS_OPENACC_OPENACCOPSTYPES_TD
#define MLIRS_OPENACC_OPENACCOPSTYPES_TD

include "mlir/Dialect/OpenACC/OpenACCBase.td"
include "mlir/Dialect/OpenACC/OpenACCTypeInterfaces.td"

def OpenACC_DataBoundsType : TypeDef<OpenACC_Dialect, "DataBounds"> {
  let mnemonic = "data_bounds_ty";
  let summary = "Type for representing acc data clause bounds information";
}
def OpenACC_DeclareTokenType : TypeDef<OpenACC_Dialect, "DeclareToken"> {
  let mnemonic = "declare_token";
  let summary = "declare token type";
}

def OpenACC_Number : AnyTypeOf<[AnyInteger, Index]>;
def OpenACC_PointerLikeType : TypeAlias<OpenACC_PointerLikeTypeInterface, "pointer-like type">;
def OpenACC_AnyPointerOrMappableType
    : Type<Or<[OpenACC_PointerLikeTypeInterface.predicate, OpenACC_MappableTypeInterface.predicate]>,
           "any pointer or mappable">;

#endif // MLIRS_OPENACC_OPENACCOPSTYPES_TD
