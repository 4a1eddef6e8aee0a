// Enums, and the attributes, parameters and properties that hold them.

#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"
include "mlirs/EnumCases.td"

//--- Enums on their own.

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string summary = summaryValue;
  string description = "One of " # !interleave(!foreach(case, cases, "`" # case.str # "`"), ", ") # ".";

  // The names by which C++ snippets reach it.
  string underlyingType = "uint" # width # "_t";
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string stringToSymbolFnName = "symbolize" # name;
  string underlyingToSymbolFnName = "symbolize" # name;
  string maxEnumValFnName = "getMaxEnumValFor" # name;
}

// `given`, or else a list of the values.
class _EnumSummary<string given, string type, list<EnumCase> cases>
    : StrFunc<!if(!empty(given),
                  "allowed " # type # " cases: " # !interleave(!foreach(case, cases, case.value), ", "), given)>;

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _EnumSummary<summary, "i" # width, cases>.result, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;

// Makes an enum a set of flags.
class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _Union<cases>.mask;
  // What is printed between flags.
  string separator = "|";
  assert !or(!ne(!find(separator, "|"), -1), !ne(!find(separator, ","), -1)),
         "separator must contain '|' or ',' for parameter parsing";
  // Whether a group's name replaces the names of its flags.
  bit printBitEnumPrimaryGroups = 0;
  // Whether several flags print as one string.
  bit printBitEnumQuoted = 0;
}
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases> {
  let symbolToStringFnRetType = "std::string";
}
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 8>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 16>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 32>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 64>;

//--- Enums that are also constraints on an integer attribute.

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  // Whether the attribute has a class of its own. Turn this off to wrap the enum in an `EnumAttr`.
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  // The enum's syntax as a parameter.
  string parameterParser = ?;
  string parameterPrinter = ?;

  defvar own = cppNamespace # "::" # specializedAttrClassName;
  let valueType = baseAttrClass.valueType;
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # own # ">($_self)">, baseAttrClass.predicate);
  let storageType = !if(genSpecializedAttr, own, baseAttrClass.storageType);
  let returnType = !if(genSpecializedAttr, cppNamespace # "::" # className, baseAttrClass.returnType);
  let constBuilderCall =
      !if(genSpecializedAttr, own # "::get($_builder.getContext(), $0)", baseAttrClass.constBuilderCall);
}

// mlirs has this syntax built in.
defvar _enumParser = "/* parseKeywordOrString; otherwise it is expected to be one of: the cases */";

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[SignlessIntegerAttrBase<intType, "">.predicate, Or<!foreach(case, cases, case.predicate)>]>;
}
class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases, IntEnumAttrBase<intType, cases, _EnumSummary<summary, intType.summary, cases>.result>> {
  let parameterParser = _enumParser;
  let parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
}
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, summary, cases>;

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[SignlessIntegerAttrBase<intType, "">.predicate,
                       CPred<"!(" # _As<"IntegerAttr">.result # ".getValue().getZExtValue() & (~("
                             # !interleave(!foreach(case, cases, case.value # "u"), "|") # ")))">]>;
}
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases> {
  string parseSeparatorFn = !if(!eq(!find(separator, "|"), -1), "parseOptionalComma", "parseOptionalVerticalBar");
  let printBitEnumQuoted = 1;
  let symbolToStringFnRetType = "std::string";
  let parameterParser = _enumParser;
  let parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
}
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, summary, cases>;

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

//--- An enum as a parameter, and as the only parameter of a dialect's attribute.

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppNamespace # "::" # enumInfo.className, "an enum of type " # enumInfo.className> {
  let parser = !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterParser, ?);
  let printer = !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = enumInfo.cppNamespace # "::" # enumInfo.className;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppNamespace # "::" # cppClassName # "::get($_builder.getContext(), $0)";
}

//--- An enum as a property. It is an integer attribute in the generic form.

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let description = enum.description;
  let optionalParser = _native;
  let readFromMlirBytecode = "$_reader.readVarInt($_storage);";
  let writeToMlirBytecode = "$_writer.writeVarInt($_storage);";
  let predicate = !if(!isa<BitEnumBase>(enum),
      CPred<"(static_cast<" # enum.underlyingType # ">($_self) & ~" # !cast<BitEnumBase>(enum).validBits # ") == 0">,
      Or<!foreach(case, enum.enumerants, CPred<"$_self == " # enum.cppType # "::" # case.symbol>)>);
}

// The generic form also accepts `attributeForm`, and prints it if `storeInCustomAttribute` is set.
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  bit storeInCustomAttribute = 0;
}

// Written `name<value>`.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> {
  string mnemonic = name;
}

//--- One value of an enum, spelt as in IR. Flags are joined by `|`.

// C++ for the case, or the cases, that `text` spells.
class _CaseValue<EnumInfo info, string text> {
  defvar bar = !if(!isa<BitEnumBase>(info), !find(text, "|"), -1);
  defvar first = !if(!lt(bar, 0), text, !substr(text, 0, bar));
  defvar symbols = !foreach(found, !filter(each, info.enumerants, !eq(each.str, first)), found.symbol);
  assert !not(!empty(symbols)), "failed to find enum-case '" # first # "'";
  string value = info.cppType # "::" # !if(!empty(symbols), "", !head(symbols))
                 # !if(!lt(bar, 0), "", "|" # _CaseValue<info, !substr(text, !add(bar, 1))>.value);
}
class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, _CaseValue<enumInfo, case>.value>;
class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute,
                           !if(!isa<EnumInfo>(attribute), !cast<EnumInfo>(attribute), !cast<EnumAttr>(attribute).enum),
                           case>;

#endif // ENUMATTR_TD
