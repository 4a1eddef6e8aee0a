// Interfaces that choose the names which the printer uses.

#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def OpAsmOpInterface : _OpInterface<"OpAsmOpInterface", "An op that names its values and blocks."> {
  let methods = [
    _Defaulted<"getAsmResultNames", "void", "Names its results.", (ins "::mlir::OpAsmSetValueNameFn":$setNameFn)>,
    _Defaulted<"getAsmBlockArgumentNames", "void", "Names the block arguments of a region.",
               (ins "::mlir::Region&":$region, "::mlir::OpAsmSetValueNameFn":$setNameFn)>,
    _Defaulted<"getAsmBlockNames", "void", "Names its blocks.", (ins "::mlir::OpAsmSetBlockNameFn":$setNameFn)>,
    _StaticDefaulted<"getDefaultDialect", "::llvm::StringRef", "The dialect whose prefix its regions leave out.">,
  ];
}

defvar _getAlias =
    _Defaulted<"getAlias", "::mlir::OpAsmAliasResult", "Suggests an alias for it.", (ins "::llvm::raw_ostream&":$os)>;

def OpAsmTypeInterface : _TypeInterface<"OpAsmTypeInterface", "A type that names itself and its values."> {
  let methods = [
    _Defaulted<"getAsmName", "void", "Names a value of this type.", (ins "::mlir::OpAsmSetNameFn":$setNameFn)>,
    _getAlias,
  ];
}

def OpAsmAttrInterface : _AttrInterface<"OpAsmAttrInterface", "An attribute that names itself."> {
  let methods = [_getAlias];
}

// A parameter that is the key of a blob in the file's metadata.
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc> {
  let parser = "$_parser.parseResourceHandle<" # handleType # ">()";
  let printer = "$_printer.printResourceHandle($_self)";
}

#endif // MLIR_IR_OPASMINTERFACE_TD
