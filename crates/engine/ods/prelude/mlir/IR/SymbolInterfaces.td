// Symbols: ops that are referred to by name.

#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

// The op's one block is a scope, in which no two symbols share a name.
def SymbolTable : NativeOpTrait<"SymbolTable">;

def Symbol
    : _OpInterface<"SymbolOpInterface", "An op named by `sym_name`, and seen as far as `sym_visibility` allows."> {
  let verify = _native;
  let methods = [
    InterfaceMethod<"Its name.", "::mlir::StringAttr", "getNameAttr", (ins), _native, _native>,
    _Defaulted<"setName", "void", "Renames it, leaving its uses alone.", (ins "::mlir::StringAttr":$name)>,
    _Defaulted<"getVisibility", "mlir::SymbolTable::Visibility", "From where it may be used.">,
    _Defaulted<"isNested", "bool", "Whether enclosing tables may use it, but nothing outside the IR.">,
    _Defaulted<"isPrivate", "bool", "Whether only its own table may use it.">,
    _Defaulted<"isPublic", "bool", "Whether it may have uses outside the IR.">,
    _Defaulted<"setVisibility", "void", "Changes its visibility.", (ins "mlir::SymbolTable::Visibility":$vis)>,
    _Defaulted<"setNested", "void", "Makes it nested.">,
    _Defaulted<"setPrivate", "void", "Makes it private.">,
    _Defaulted<"setPublic", "void", "Makes it public.">,
    _Defaulted<"getSymbolUses", "::std::optional<::mlir::SymbolTable::UseRange>",
               "Its uses inside `from`, if all can be known.", (ins "::mlir::Operation *":$from)>,
    _Defaulted<"symbolKnownUseEmpty", "bool", "Whether `from` certainly does not use it.",
               (ins "::mlir::Operation *":$from)>,
    _Defaulted<"replaceAllSymbolUses", "::llvm::LogicalResult", "Points its uses inside `from` at another name.",
               (ins "::mlir::StringAttr":$newSymbol, "::mlir::Operation *":$from)>,
    _Defaulted<"isOptionalSymbol", "bool", "Whether the op may go without a name.">,
    _Defaulted<"canDiscardOnUseEmpty", "bool", "Whether it may be erased once unused.">,
    _Defaulted<"isDeclaration", "bool", "Whether it is defined elsewhere.">,
  ];
}

def SymbolUserOpInterface : _OpInterface<"SymbolUserOpInterface", "An op that refers to symbols."> {
  let methods = [
    _Required<"verifySymbolUses", "::llvm::LogicalResult", "Checks the symbols that it names.",
              (ins "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

def SymbolUserAttrInterface : _AttrInterface<"SymbolUserAttrInterface", "An attribute that refers to symbols."> {
  let methods = [
    _Required<"verifySymbolUses", "::llvm::LogicalResult", "Checks the symbols that it names, looking from `op`.",
              (ins "::mlir::Operation *":$op, "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

#endif // MLIR_IR_SYMBOLINTERFACES
