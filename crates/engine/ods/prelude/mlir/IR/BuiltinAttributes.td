// The builtin attributes. Dialects use them as constraints, so error messages quote their summaries.

#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

// Builtin attributes have no mnemonic: the parser knows their syntax.
class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}

//--- One value.

def Builtin_UnitAttr : Builtin_Attr<"Unit", "unit"> {
  let summary = "An Attribute value of `unit` type";
  let description = "`unit`, or just a name in a dictionary.";
}
def Builtin_IntegerAttr : Builtin_Attr<"Integer", "integer", [TypedAttrInterface]> {
  let summary = "An Attribute containing a integer value";
  let description = "`7 : i32`. With no type it is an `i64`; `true` and `false` are `i1`.";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, APIntParameter<"">:$value);
  let genVerifyDecl = 1;
}
def Builtin_FloatAttr : Builtin_Attr<"Float", "float", [TypedAttrInterface]> {
  let summary = "An Attribute containing a floating-point value";
  let description = "`1.5 : f32`, or its bits in hexadecimal. With no type it is an `f64`.";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, APFloatParameter<"">:$value);
  let genVerifyDecl = 1;
}
def Builtin_StringAttr : Builtin_Attr<"String", "string", [TypedAttrInterface]> {
  let summary = "An Attribute containing a string";
  let description = [{`"text"`: any bytes, perhaps with a type.}];
  let parameters = (ins StringRefParameter<"">:$value, AttributeSelfTypeParameter<"">:$type);
}
def Builtin_TypeAttr : Builtin_Attr<"Type", "type"> {
  let summary = "An Attribute containing a Type";
  let description = "Any type, written where an attribute is expected.";
  let parameters = (ins "Type":$value);
}
def Builtin_SymbolRefAttr : Builtin_Attr<"SymbolRef", "symbol_ref"> {
  let summary = "An Attribute containing a symbolic reference to an Operation";
  let description = "`@f`, or `@library::@f` to look inside another symbol table.";
  let parameters = (ins "StringAttr":$rootReference, ArrayRefParameter<"FlatSymbolRefAttr">:$nestedReferences);
}
def Builtin_OpaqueAttr : Builtin_Attr<"Opaque", "opaque", [TypedAttrInterface]> {
  let summary = "An opaque representation of another Attribute";
  let description = "`#acme.thing<1>` of an unregistered dialect, kept as the text that was read.";
  let parameters = (ins "StringAttr":$dialectNamespace, StringRefParameter<"">:$attrData,
                        AttributeSelfTypeParameter<"">:$type);
  let genVerifyDecl = 1;
}

//--- Maps and layouts.

def Builtin_AffineMapAttr : Builtin_Attr<"AffineMap", "affine_map", [MemRefLayoutAttrInterface, OpAsmAttrInterface]> {
  let summary = "An Attribute containing an AffineMap object";
  let description = "`affine_map<(i)[n] -> (i + n)>`.";
  let parameters = (ins "AffineMap":$value);
}
def Builtin_IntegerSetAttr : Builtin_Attr<"IntegerSet", "integer_set", [OpAsmAttrInterface]> {
  let summary = "An Attribute containing an IntegerSet object";
  let description = "`affine_set<(i) : (i - 1 >= 0)>`.";
  let parameters = (ins "IntegerSet":$value);
}
def StridedLayoutAttr : Builtin_Attr<"StridedLayout", "strided_layout",
    [DeclareAttrInterfaceMethods<MemRefLayoutAttrInterface, ["verifyLayout", "getStridesAndOffset"]>]> {
  let summary = "An Attribute representing a strided layout of a shaped type";
  let description = "`strided<[?, 1], offset: 4>`, counted in elements.";
  let parameters = (ins "int64_t":$offset, ArrayRefParameter<"int64_t">:$strides);
  let genVerifyDecl = 1;
}

//--- Collections.

def Builtin_ArrayAttr : Builtin_Attr<"Array", "array"> {
  let summary = "A collection of other Attribute values";
  let description = [{`[1, "two"]`.}];
  let parameters = (ins ArrayRefParameter<"Attribute">:$value);
}
def Builtin_DictionaryAttr : Builtin_Attr<"Dictionary", "dictionary"> {
  let summary = "An dictionary of named Attribute values";
  let description = "`{a = 1, b}`, sorted by name. No name occurs twice.";
  let parameters = (ins ArrayRefParameter<"NamedAttribute">:$value);
}
def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char", "the packed elements">;
def Builtin_DenseArray : Builtin_Attr<"DenseArray", "dense_array", [BlobAttrInterface]> {
  let summary = "A dense array of integer or floating point elements.";
  let description = "`array<i32: 1, 2>`.";
  let parameters = (ins "Type":$elementType, "int64_t":$size, Builtin_DenseArrayRawDataParameter:$rawData);
  let genVerifyDecl = 1;
}

//--- Constants of a shaped type.

defvar _shapedSelfType = AttributeSelfTypeParameter<"", "ShapedType">;

def Builtin_DenseIntOrFPElementsAttr
    : Builtin_Attr<"DenseIntOrFPElements", "dense_int_or_fp_elements", [ElementsAttrInterface], "DenseElementsAttr"> {
  let summary = "An Attribute containing a dense multi-dimensional array of integer or floating-point values";
  let description = "`dense<[1, 2]> : tensor<2xi32>`. A single value stands for all.";
  let parameters = (ins _shapedSelfType:$type, "ArrayRef<char>":$rawData);
}
def Builtin_DenseStringElementsAttr
    : Builtin_Attr<"DenseStringElements", "dense_string_elements", [ElementsAttrInterface], "DenseElementsAttr"> {
  let summary = "An Attribute containing a dense multi-dimensional array of strings";
  let description = [{`dense<["a", "b"]> : tensor<2x!acme.string>`.}];
  let parameters = (ins _shapedSelfType:$type, "ArrayRef<StringRef>":$value);
}
def Builtin_DenseResourceElementsAttr
    : Builtin_Attr<"DenseResourceElements", "dense_resource_elements", [ElementsAttrInterface, BlobAttrInterface]> {
  let summary = "An Attribute containing a dense multi-dimensional array backed by a resource";
  let description = "`dense_resource<weights> : tensor<2xf32>`. The bytes are in the file's metadata.";
  let parameters = (ins _shapedSelfType:$type, ResourceHandleParameter<"DenseResourceElementsHandle">:$rawHandle);
}
def Builtin_SparseElementsAttr : Builtin_Attr<"SparseElements", "sparse_elements", [ElementsAttrInterface]> {
  let summary = "An opaque representation of a multi-dimensional array";
  let description = "`sparse<[[0, 1]], [7]> : tensor<2x2xi32>`: positions, then their values. The rest are zero.";
  let parameters = (ins _shapedSelfType:$type, "DenseIntElementsAttr":$indices, "DenseElementsAttr":$values);
  let genVerifyDecl = 1;
}

#endif // BUILTIN_ATTRIBUTES
