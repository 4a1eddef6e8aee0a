// Properties: plain values, rather than attributes, that an op holds.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"
include "mlir/IR/Utils.td"
include "mlirs/Predicates.td"

// mlirs works out a property's syntax from its class and `storageType`, and its encoding from the calls on
// `$_writer` and `$_reader`. The code fields are here so that a dialect can set them; the prelude fills them
// with no more than those calls and a hint of the syntax.
class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  string defaultValue = "";
  // The default as `storageType`, where that differs from the interface type.
  string storageTypeValueOverride = "";
  // The property that this one wraps.
  Property baseProperty = ?;

  code parser = _native;
  code printer = "$_printer << $_storage";
  // Empty unless the first token tells whether the property is there.
  code optionalParser = "";

  code convertFromStorage = "$_storage";
  code assignToStorage = "$_storage = $_value";
  code convertToAttribute = _native;
  code convertFromAttribute = _native;
  code readFromMlirBytecode = _native;
  code writeToMlirBytecode = _native;
  code hashProperty = "";
}

// For a property that is encoded as its attribute.
defvar readMlirBytecodeUsingConvertFromAttribute = "$_reader.readAttribute(attr); convertFromAttribute($_storage, attr);";
defvar writeMlirBytecodeWithConvertToAttribute = "$_writer.writeAttribute(convertToAttribute($_storage));";

//--- Scalars.

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)> {
  let optionalParser = _native;
  let printer = "$_printer.printInteger($_storage)";
  let readFromMlirBytecode = "$_reader.readVarInt($_storage);";
  let writeToMlirBytecode = "$_writer.writeVarInt($_storage);";
}
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;

class _cls_BoolProp : IntProp<"bool", "boolean"> {
  let printer = [{/* "true" or "false" */}];
  let readFromMlirBytecode = "$_reader.readBool($_storage);";
  let writeToMlirBytecode = "$_writer.writeOwnedBool($_storage);";
}
def BoolProp : _cls_BoolProp;

class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> {
  let optionalParser = _native;
  let printer = "$_printer.printString($_storage)";
  let readFromMlirBytecode = "$_reader.readString($_storage);";
  let writeToMlirBytecode = "$_writer.writeOwnedString($_storage);";
  let convertFromStorage = "::llvm::StringRef{$_storage}";
}
def StringProp : _cls_StringProp;

// A flag that an optional group shows by being there.
class _cls_UnitProp : Property<"bool", "unit property"> {
  let defaultValue = "false";
  let optionalParser = _native;
  let printer = [{/* "unit" or "unit_absent" */}];
  let readFromMlirBytecode = "$_reader.readBool($_storage);";
  let writeToMlirBytecode = "$_writer.writeOwnedBool($_storage);";
}
def UnitProp : _cls_UnitProp;

//--- Wrappers.

class _WrappingProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p;
  let predicate = p.predicate;
  let description = p.description;
  let defaultValue = p.defaultValue;
  let storageTypeValueOverride = p.storageTypeValueOverride;
  let parser = p.parser;
  let printer = p.printer;
  let optionalParser = p.optionalParser;
  let convertFromStorage = p.convertFromStorage;
  let assignToStorage = p.assignToStorage;
  let convertToAttribute = p.convertToAttribute;
  let convertFromAttribute = p.convertFromAttribute;
  let readFromMlirBytecode = p.readFromMlirBytecode;
  let writeToMlirBytecode = p.writeToMlirBytecode;
  let hashProperty = p.hashProperty;
}

class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : _WrappingProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappingProp<p> {
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
  let summary = !if(!empty(newSummary), p.summary, newSummary);
}
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

//--- Containers.

// Written `[a, b]`.
class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               !if(!empty(newSummary), "array of " # elem.summary, newSummary),
               "::llvm::ArrayRef<" # elem.storageType # ">"> {
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
                      Concat<"::llvm::all_of($_self, [](" # elem.interfaceType # " item) { return (",
                             _Of<"item", elem.predicate>, "); })">);
  let optionalParser = _native;
  let parser = "/* a list of */ " # elem.parser;
  let printer = "/* a list of */ " # elem.printer;
  let readFromMlirBytecode = "$_reader.readVarInt(count); for (each) " # elem.readFromMlirBytecode;
  let writeToMlirBytecode = "$_writer.writeVarInt(count); for (each) " # elem.writeToMlirBytecode;
}
// The same, but a dense array in the generic form.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

// Written `none` when absent. When present it is bare, if that cannot be misread, or else `some<value>`.
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">"> {
  defvar isBare = !and(canDelegateParsing, !empty(p.defaultValue), !not(!empty(p.optionalParser)));
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[CPred<"!$_self.has_value()">, _Of<"(*($_self))", p.predicate>]>);
  let optionalParser = _native;
  let parser = "/* none, or */ " # p.parser;
  // The loader tells the two spellings apart by looking for "some<" here.
  let printer = !if(isBare, [{/* "none" or */ }], [{/* "none" or "some<" */ }]) # p.printer;
  let readFromMlirBytecode = "$_reader.readBool(present); if (present) " # p.readFromMlirBytecode;
  let writeToMlirBytecode = "$_writer.writeOwnedBool(present); if (present) " # p.writeToMlirBytecode;
}

//--- Earlier names.

class _Renamed<string name> : Deprecated<"use " # name>;
def I32Property : IntProp<"int32_t">, _Renamed<"I32Prop">;
def I64Property : IntProp<"int64_t">, _Renamed<"I64Prop">;
def BoolProperty : _cls_BoolProp, _Renamed<"BoolProp">;
def StringProperty : _cls_StringProp, _Renamed<"StringProp">;
def UnitProperty : _cls_UnitProp, _Renamed<"UnitProp">;
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>, _Renamed<"IntProp">;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, _Renamed<"DefaultValuedProp">;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, _Renamed<"ConfinedProp">;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, _Renamed<"ArrayProp">;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, _Renamed<"IntArrayProp">;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, _Renamed<"OptionalProp">;

#endif // PROPERTIES
