// Sizes, alignments and other facts about the target.

#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def _LayoutArgs {
  dag location = (ins "::mlir::Location":$loc);
  dag query = (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params);
}

//--- The attributes that state the facts.

def DLTIQueryInterface : _AttrInterface<"DLTIQueryInterface", "An attribute that maps keys to facts."> {
  let methods = [
    _Required<"query", "::mlir::FailureOr<::mlir::Attribute>", "Looks up one key.",
              (ins "::mlir::DataLayoutEntryKey":$key)>,
  ];
}

def DataLayoutEntryInterface : _AttrInterface<"DataLayoutEntryInterface", "One fact."> {
  let methods = [
    _Required<"getKey", "::mlir::DataLayoutEntryKey", "What it is about: a type or a name.">,
    _Required<"getValue", "::mlir::Attribute", "What it says.">,
    _Defaulted<"verifyEntry", "::llvm::LogicalResult", "Checks it.", _LayoutArgs.location>,
  ];
}

defvar _getSpecForIdentifier = _Defaulted<"getSpecForIdentifier", "::mlir::DataLayoutEntryInterface",
                                          "The entry with this name.", (ins "::mlir::StringAttr":$identifier)>;

def DataLayoutSpecInterface
    : _AttrInterface<"DataLayoutSpecInterface", "The layout facts of one scope.", [DLTIQueryInterface]> {
  let methods = !listconcat(
    [_Required<"combineWith", "::mlir::DataLayoutSpecInterface", "Lays it over the specs of enclosing scopes.",
               (ins "::llvm::ArrayRef<::mlir::DataLayoutSpecInterface>":$specs)>,
     _Required<"getEntries", "::mlir::DataLayoutEntryListRef", "All its entries.">],
    !foreach(fact, ["Endianness", "DefaultMemorySpace", "AllocaMemorySpace", "ProgramMemorySpace", "GlobalMemorySpace",
                    "ManglingMode", "StackAlignment", "FunctionPointerAlignment", "LegalIntWidths"],
             _Required<"get" # fact # "Identifier", "::mlir::StringAttr", "The key of that fact.",
                       (ins "::mlir::MLIRContext *":$context)>),
    [_Defaulted<"getSpecForType", "::mlir::DataLayoutEntryList", "The entries about one kind of type.",
                (ins "::mlir::TypeID":$type)>,
     _getSpecForIdentifier,
     _Defaulted<"verifySpec", "::llvm::LogicalResult", "Checks it.", _LayoutArgs.location>]);
}

def TargetDeviceSpecInterface
    : _AttrInterface<"TargetDeviceSpecInterface", "The facts about one device.", [DLTIQueryInterface]> {
  let methods = [
    _Required<"getEntries", "::mlir::DataLayoutEntryListRef", "All its entries.">,
    _getSpecForIdentifier,
    _Defaulted<"verifyEntry", "::llvm::LogicalResult", "Checks it.", _LayoutArgs.location>,
  ];
}

def TargetSystemSpecInterface
    : _AttrInterface<"TargetSystemSpecInterface", "The devices of a system, by name.", [DLTIQueryInterface]> {
  let methods = [
    _Required<"getEntries", "::llvm::ArrayRef<DataLayoutEntryInterface>", "All its devices.">,
    _Required<"getDeviceSpecForDeviceID", "std::optional<::mlir::TargetDeviceSpecInterface>", "One device.",
              (ins "StringAttr":$deviceID)>,
    _Defaulted<"verifySpec", "::llvm::LogicalResult", "Checks it.", _LayoutArgs.location>,
  ];
}

//--- The ops and types that answer questions from them.

class _TypeQuery<string name, string result, string doc>
    : _StaticDefaulted<name, result, doc, !con((ins "::mlir::Type":$type), _LayoutArgs.query)>;
class _EntryQuery<string fact, string result = "::mlir::Attribute">
    : _StaticDefaulted<"get" # fact, result, "Reads that fact from its entry.",
                       (ins "::mlir::DataLayoutEntryInterface":$entry)>;

def DataLayoutOpInterface : _OpInterface<"DataLayoutOpInterface", "An op that sets the layout for the ops inside it."> {
  let dependentTraits = [IsolatedFromAbove];
  let verify = _native;
  let methods = [
    _Required<"getDataLayoutSpec", "::mlir::DataLayoutSpecInterface", "Its layout, if it has one.">,
    _Required<"getTargetSystemSpec", "::mlir::TargetSystemSpecInterface", "Its devices, if it lists them.">,
    _TypeQuery<"getTypeSize", "::llvm::TypeSize", "A type's size in bytes.">,
    _TypeQuery<"getTypeSizeInBits", "::llvm::TypeSize", "A type's size in bits.">,
    _TypeQuery<"getTypeABIAlignment", "uint64_t", "The alignment that a type needs.">,
    _TypeQuery<"getTypePreferredAlignment", "uint64_t", "The alignment that suits a type best.">,
    _TypeQuery<"getIndexBitwidth", "std::optional<uint64_t>", "The width of offsets from a pointer type.">,
    _EntryQuery<"Endianness">,
    _EntryQuery<"DefaultMemorySpace">,
    _EntryQuery<"AllocaMemorySpace">,
    _EntryQuery<"ManglingMode">,
    _EntryQuery<"ProgramMemorySpace">,
    _EntryQuery<"GlobalMemorySpace">,
    _EntryQuery<"StackAlignment", "uint64_t">,
    _EntryQuery<"FunctionPointerAlignment">,
    _EntryQuery<"LegalIntWidths">,
    _EntryQuery<"DevicePropertyValue", "std::optional<Attribute>">,
  ];
}

def DataLayoutTypeInterface : _TypeInterface<"DataLayoutTypeInterface", "A type that knows its own layout."> {
  let methods = [
    _Defaulted<"getTypeSize", "::llvm::TypeSize", "Its size in bytes.", _LayoutArgs.query>,
    _Required<"getTypeSizeInBits", "::llvm::TypeSize", "Its size in bits.", _LayoutArgs.query>,
    _Required<"getABIAlignment", "uint64_t", "The alignment that it needs.", _LayoutArgs.query>,
    _Defaulted<"getPreferredAlignment", "uint64_t", "The alignment that suits it best.", _LayoutArgs.query>,
    _Defaulted<"getIndexBitwidth", "std::optional<uint64_t>", "The width of offsets from it.", _LayoutArgs.query>,
    _Defaulted<"areCompatible", "bool", "Whether an inner scope may change its entries in this way.",
               (ins "::mlir::DataLayoutEntryListRef":$oldLayout, "::mlir::DataLayoutEntryListRef":$newLayout,
                    "::mlir::DataLayoutSpecInterface":$newSpec,
                    "const ::mlir::DataLayoutIdentifiedEntryMap&":$identified)>,
    _Defaulted<"verifyEntries", "::llvm::LogicalResult", "Checks the entries about it.",
               !con((ins "::mlir::DataLayoutEntryListRef":$entries), _LayoutArgs.location)>,
  ];
}

#endif // MLIR_DATALAYOUTINTERFACES
