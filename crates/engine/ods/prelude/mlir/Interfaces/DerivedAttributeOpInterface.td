// Attributes that are computed rather than stored.

#ifndef MLIR_DERIVEDATTRIBUTEOPINTERFACE
#define MLIR_DERIVEDATTRIBUTEOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def DerivedAttributeOpInterface : _OpInterface<"DerivedAttributeOpInterface", "An op that has a `DerivedAttr`."> {
  let methods = [
    _StaticRequired<"isDerivedAttribute", "bool", "Whether this names one.", (ins "::mlir::StringRef":$name)>,
    _Required<"materializeDerivedAttributes", "::mlir::DictionaryAttr", "Computes them all.">,
  ];
}

#endif // MLIR_DERIVEDATTRIBUTEOPINTERFACE
