// What a type declares so that clauses can name variables of it.

#ifndef MLIRS_OPENACC_OPENACCTYPEINTERFACES_TD
#define MLIRS_OPENACC_OPENACCTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::acc" in {
  def OpenACC_PointerLikeTypeInterface : TypeInterface<"PointerLikeType"> {
    let description = "An address. If the type has exactly one type as a parameter, that is what it points to.";
  }
  def OpenACC_MappableTypeInterface : TypeInterface<"MappableType"> {
    let description = "A variable that knows its own size and layout, so that making it private needs no recipe.";
  }
}

#endif // MLIRS_OPENACC_OPENACCTYPEINTERFACES_TD
