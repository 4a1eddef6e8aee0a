// The record that declares a dialect.

#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  // The prefix of its ops, types and attributes in IR.
  string name = ?;
  string summary = ?;
  string description = ?;
  // Predicates name its classes through this namespace.
  string cppNamespace = name;
  list<string> dependentDialects = [];
  // Attributes that it may put on any op.
  dag discardableAttrs = (ins);

  // Whether types and attributes are told apart by their mnemonics.
  bit useDefaultTypePrinterParser = 0;
  bit useDefaultAttributePrinterParser = 0;
  // Whether declared attributes are stored, and printed, as properties: `<{...}>`.
  bit usePropertiesForAttributes = 1;
  bit isExtensible = 0;

  // Hooks that the dialect promises in code.
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit hasConstantMaterializer = 0;
  bit hasCanonicalizer = 0;
  bit hasOperationInterfaceFallback = 0;
  bit hasNonDefaultDestructor = 0;
  code extraClassDeclaration = "";
}

#endif // DIALECTBASE_TD
