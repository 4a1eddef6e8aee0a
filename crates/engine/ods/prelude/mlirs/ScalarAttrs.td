// Attributes that hold one value. Part of `mlir/IR/CommonAttrConstraints.td`.

#ifndef MLIRS_SCALAR_ATTRS_TD
#define MLIRS_SCALAR_ATTRS_TD

//--- Flags.

def UnitAttr : _Holding<"UnitAttr", "bool", "unit attribute"> {
  let valueType = NoneType;
  let isOptional = 1;
  let defaultValue = "false";
  let constBuilderCall = "(($0) ? $_builder.getUnitAttr() : nullptr)";
  let convertFromStorage = "$_self != nullptr";
}
def BoolAttr : _Holding<"BoolAttr", "bool", "bool attribute"> {
  let valueType = I1;
  let constBuilderCall = "$_builder.getBoolAttr($0)";
}

//--- Numbers.

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr> : Attr<condition, descr> {
  let storageType = "::mlir::" # attrKind;
  let valueType = attrValType;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}

// A number of the class `kind` whose type is `type`.
class _Number<Type type, string kind, string value, string summary>
    : TypedAttrBase<type, kind, And<[_Is<kind>, _Of<_As<kind>.result # ".getType()", type.predicate>]>, summary> {
  let returnType = value;
}
class _IntegerOf<Type type, string summary> : _Number<type, "IntegerAttr", "::llvm::APInt", summary>;

def APIntAttr : _Holding<"IntegerAttr", "::mlir::APInt", "arbitrary integer attribute">;
def IndexAttr : _IntegerOf<Index, "index attribute">;

class SignlessIntegerAttrBase<I attrValType, string descr> : _IntegerOf<attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _IntegerOf<attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _IntegerOf<attrValType, descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : _IntegerOf<attrValType, descr> {
  let constBuilderCall = ?;
}

// The same, read as the machine integer `retType`.
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr> {
  let returnType = retType;
  let convertFromStorage = "$_self.getValue().getZExtValue()";
}
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> {
  let returnType = retType;
  let convertFromStorage = "$_self.getValue().getSExtValue()";
}
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr> {
  let returnType = retType;
  let convertFromStorage = "$_self.getValue().getZExtValue()";
}

// I32Attr, SI32Attr, UI32Attr, AnyI32Attr and their like.
foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "uint" # width # "_t");
  def "I" # width # "Attr"
      : TypedSignlessIntegerAttrBase<!cast<I>("I" # width), unsigned, width # "-bit signless integer attribute">;
  def "SI" # width # "Attr"
      : TypedSignedIntegerAttrBase<!cast<SI>("SI" # width), signed, width # "-bit signed integer attribute">;
  def "UI" # width # "Attr"
      : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # width), unsigned, width # "-bit unsigned integer attribute">;
  def "AnyI" # width # "Attr" : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), width # "-bit integer attribute">;
}

class FloatAttrBase<F attrValType, string descr> : _Number<attrValType, "FloatAttr", "::llvm::APFloat", descr>;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

//--- Strings and symbols.

class StringBasedAttr<Pred condition, string descr> : Attr<condition, descr> {
  let storageType = "::mlir::StringAttr";
  let valueType = NoneType;
  let returnType = "::llvm::StringRef";
  let constBuilderCall = "$_builder.getStringAttr($0)";
}
def StrAttrPred : _Is<"StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred, _Of<_As<"StringAttr">.result # ".getType()", ty.predicate>]>,
                      "string attribute of " # ty.summary> {
  let valueType = ty;
}

// A string that formats write as `@name`.
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;

let valueType = NoneType, constBuilderCall = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)" in {
  def SymbolRefAttr : _Stored<"SymbolRefAttr", _Is<"SymbolRefAttr">, "symbol reference attribute">;
  def FlatSymbolRefAttr : _Holding<"FlatSymbolRefAttr", "::llvm::StringRef", "flat symbol reference attribute">;
}

//--- Types.

class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">> : Attr<?, summary> {
  defvar held = _As<"TypeAttr">.result # ".getValue()";
  let predicate = And<[_Is<"TypeAttr">, CPred<"::llvm::isa<" # retType # ">(" # held # ")">, _Of<held, typePred>]>;
  let storageType = "::mlir::TypeAttr";
  let valueType = NoneType;
  let returnType = retType;
  let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
}
let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
  class TypeAttrOf<Type ty> : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
}

//--- Affine maps, integer sets and locations.

def AffineMapAttr : _Holding<"AffineMapAttr", "::mlir::AffineMap", "AffineMap attribute"> {
  let valueType = Index;
  let constBuilderCall = "::mlir::AffineMapAttr::get($0)";
}
def IntegerSetAttr : _Holding<"IntegerSetAttr", "::mlir::IntegerSet", "IntegerSet attribute"> {
  let valueType = NoneType;
  let constBuilderCall = "::mlir::IntegerSetAttr::get($0)";
}
def LocationAttr : _Holding<"LocationAttr", "::mlir::Location", "location attribute"> {
  let convertFromStorage = "::mlir::Location($_self)";
  let constBuilderCall = "(::mlir::LocationAttr)$0";
}

#endif // MLIRS_SCALAR_ATTRS_TD
