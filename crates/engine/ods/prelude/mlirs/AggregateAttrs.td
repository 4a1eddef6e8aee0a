// Attributes that hold many values. Part of `mlir/IR/CommonAttrConstraints.td`.

#ifndef MLIRS_AGGREGATE_ATTRS_TD
#define MLIRS_AGGREGATE_ATTRS_TD

//--- Dictionaries: `{a = 1}`.

class DictionaryAttrBase<Pred condition, string summary> : _Stored<"DictionaryAttr", condition, summary> {
  let valueType = NoneType;
  let constBuilderCall = "$_builder.getDictionaryAttr($0)";
}
def DictionaryAttr : DictionaryAttrBase<_Is<"DictionaryAttr">, "dictionary of named attribute values">;

//--- Arrays of attributes: `[1, "a"]`.

class ArrayAttrBase<Pred condition, string summary> : _Stored<"ArrayAttr", condition, summary> {
  let valueType = NoneType;
  let constBuilderCall = "$_builder.getArrayAttr($0)";
}
def ArrayAttr : ArrayAttrBase<_Is<"ArrayAttr">, "array attribute">;

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[_Is<"ArrayAttr">,
                         Concat<"::llvm::all_of(" # _As<"ArrayAttr">.result
                                # ", [&](::mlir::Attribute attr) { return attr && (",
                                _Of<"attr", element.predicate>, "); })">]>,
                    summary> {
  Attr elementAttr = element;
}

// An array that the builder's `get<kind>ArrayAttr` makes from plain values.
class _ArrayOf<Attr element, string kind, string noun> : TypedArrayAttrBase<element, noun # " array attribute"> {
  let constBuilderCall = "$_builder.get" # kind # "ArrayAttr($0)";
}
def BoolArrayAttr : _ArrayOf<BoolAttr, "Bool", "1-bit boolean">;
def I32ArrayAttr : _ArrayOf<I32Attr, "I32", "32-bit integer">;
def I64ArrayAttr : _ArrayOf<I64Attr, "I64", "64-bit integer">;
def F32ArrayAttr : _ArrayOf<F32Attr, "F32", "32-bit float">;
def F64ArrayAttr : _ArrayOf<F64Attr, "F64", "64-bit float">;
def StrArrayAttr : _ArrayOf<StrAttr, "Str", "string">;
def TypeArrayAttr : _ArrayOf<TypeAttr, "Type", "type">;
def AffineMapArrayAttr : _ArrayOf<AffineMapAttr, "AffineMap", "AffineMap">;
def I64SmallVectorArrayAttr : _ArrayOf<I64Attr, "I64", "64-bit integer"> {
  let returnType = "::llvm::SmallVector<int64_t, 8>";
  let convertFromStorage = _native;
}

def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
let constBuilderCall = ? in {
  def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
  def FlatSymbolRefArrayAttr : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
}

//--- Constants of a shaped type: `dense<1> : tensor<2xi32>`.

class ElementsAttrBase<Pred condition, string summary> : _Stored<"ElementsAttr", condition, summary>;
def ElementsAttr : ElementsAttrBase<_Is<"ElementsAttr">, "constant vector/tensor attribute">;

class _Dense<string name, Pred condition, string summary> : ElementsAttrBase<condition, summary> {
  let storageType = "::mlir::" # name;
  let returnType = "::mlir::" # name;
}
class _ElementsAre<string name, string test> : _Where<name, "getType().getElementType()." # test>;
class _ShapeIs<string name, list<int> dims>
    : _Where<name, "getType().getShape() == ::mlir::ArrayRef<int64_t>({" # !interleave(dims, ", ") # "})">;

// C++ that makes a constant of the class `name` from `$0`.
class _MakeDense<string name, list<int> dims, Type element>
    : StrFunc<"::mlir::" # name # "::get(::mlir::RankedTensorType::get({" # !interleave(dims, ", ") # "}, "
              # element.builderCall # "), ::llvm::ArrayRef($0))">;

def StringElementsAttr : _Dense<"DenseElementsAttr", _Is<"DenseStringElementsAttr">, "string elements attribute">;

class IntElementsAttrBase<Pred condition, string summary>
    : _Dense<"DenseIntElementsAttr", And<[_Is<"DenseIntElementsAttr">, condition]>, summary>;
def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr
    : IntElementsAttrBase<_ElementsAre<"DenseIntElementsAttr", "isIndex()">, "index elements attribute">;

class IntElementsAttrOf<int width>
    : IntElementsAttrBase<_ElementsAre<"DenseIntElementsAttr", "isInteger(" # width # ")">,
                          width # "-bit integer elements attribute">;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;

class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<_ElementsAre<"DenseIntElementsAttr", "isSignlessInteger(" # width # ")">,
                          width # "-bit signless integer elements attribute"> {
  let constBuilderCall =
      "::llvm::cast<::mlir::DenseIntElementsAttr>(" # _MakeDense<"DenseElementsAttr", [], I<width>>.result # ")";
}
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;

class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, _ShapeIs<"DenseIntElementsAttr", dims>]>;
  let summary = width # "-bit signless int elements attribute of shape [" # !interleave(dims, ", ") # "]";
  let constBuilderCall = _MakeDense<"DenseIntElementsAttr", dims, I<width>>.result;
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;

class FloatElementsAttr<int width>
    : _Dense<"DenseElementsAttr",
             And<[_Is<"DenseFPElementsAttr">, _ElementsAre<"DenseElementsAttr", "isF" # width # "()">]>,
             width # "-bit float elements attribute"> {
  let constBuilderCall = _MakeDense<"DenseElementsAttr", [], F<width>>.result;
}
def F64ElementsAttr : FloatElementsAttr<64>;

class RankedFloatElementsAttr<int width, list<int> dims>
    : _Dense<"DenseFPElementsAttr", And<[FloatElementsAttr<width>.predicate, _ShapeIs<"DenseFPElementsAttr", dims>]>,
             width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]"> {
  let constBuilderCall =
      "::llvm::cast<::mlir::DenseFPElementsAttr>(" # _MakeDense<"DenseElementsAttr", dims, F<width>>.result # ")";
}
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;

//--- Arrays of numbers: `array<i32: 1, 2>`.

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _Dense<denseAttrName, _Is<denseAttrName>, summaryName # " dense array attribute"> {
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;
// DenseI8ArrayAttr to DenseI64ArrayAttr.
foreach width = [8, 16, 32, 64] in {
  defvar name = "DenseI" # width # "ArrayAttr";
  def name : DenseArrayAttrBase<name, "int" # width # "_t", "i" # width>;
}

#endif // MLIRS_AGGREGATE_ATTRS_TD
