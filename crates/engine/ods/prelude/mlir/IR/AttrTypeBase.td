// The classes with which a dialect defines its own types and attributes.

#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/CommonTypeConstraints.td"
include "mlir/IR/DialectBase.td"
include "mlir/IR/Traits.td"

//--- Parameters. A plain string, naming a C++ type, is a parameter too.

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  // C++ for its value when the syntax leaves it out; empty if it is required.
  string defaultValue = "";

  // Syntax other than the usual one for `cppType`, and a sketch of it for documentation.
  string parser = ?;
  string printer = ?;
  string syntax = ?;

  // How C++ holds it.
  string cppStorageType = cppType;
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  string convertFromStorage = "$_self";
  code allocator = ?;
  code comparator = ?;
}
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;

class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = cppStorageType # "()";
}

class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
class StringRefParameter<string desc = "", string value = ""> : AttrOrTypeParameter<"::llvm::StringRef", desc> {
  let cppStorageType = "std::string";
  let defaultValue = value;
  let printer = "$_printer.printString($_self);";
}
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;

class ArrayRefParameter<string arrayOf, string desc = "">
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
  let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
}
class OptionalArrayRefParameter<string arrayOf, string desc = "">
    : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
  let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
}
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc>
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;

// The type that follows an attribute after a colon.
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type", string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !cond(!not(!empty(typeBuilder)) : typeBuilder,
                           !eq(derivedType, "::mlir::Type") : "::mlir::NoneType::get($_ctxt)",
                           true : "");
}

//--- Traits.

class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;

// The type has a part outside its key, set after it is made.
def MutableType : NativeTypeTrait<"IsMutable">;

//--- Extra `get` functions. Those with an inferred context take it from an argument.

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  string returnType = returnTypeStr;
  code body = bodyCode;
  bit hasInferredContextParam = 0;
}
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;

let hasInferredContextParam = 1 in
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : TypeBuilder<parameters, bodyCode, returnType>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

//--- Definitions. Each is also the constraint that accepts it.

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  string description = "";
  dag parameters = (ins);
  list<Trait> traits = defTraits;
  // Whether code checks the parameters further.
  bit genVerifyDecl = 0;

  // In IR it is `dialect.mnemonic`, then the format.
  string mnemonic = ?;
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
  // Whether it prints through an alias named after the mnemonic.
  bit genMnemonicAlias = 0;

  // Its C++ class and storage.
  string cppBaseClassName = baseCppClass;
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  bit genAccessors = 1;
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
  string storageNamespace = "detail";
  string storageClass = name # valueType # "Storage";
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName = dialect.name # "." # mnemonic;
  string cppClassName = name # "Type";
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  // A type without parameters has one instance, so formats need not spell it.
  let builderCall = !if(!empty(parameters), "$_builder.getType<" # cppType # ">()", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName = dialect.name # "." # mnemonic;
  string cppClassName = name # "Attr";
  string cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let storageType = dialect.cppNamespace # "::" # cppClassName;
  let returnType = dialect.cppNamespace # "::" # cppClassName;
  let convertFromStorage = "::llvm::cast<" # cppType # ">($_self)";
}

// An attribute that may stand in `loc(...)`.
class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, !listconcat(traits, [NativeAttrTrait<"IsLocation">]), "::mlir::LocationAttr">;

// An attribute that is a bracketed list of the C++ type `eltName`.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let constBuilderCall = "$_builder.getAttr<" # name # "Attr>($0)";
  let returnType = "::llvm::ArrayRef<" # eltName # ">";
  let convertFromStorage = "$_self.getValue()";
}

#endif // ATTRTYPEBASE_TD
