// The builtin types. Dialects use them as constraints, so error messages quote their summaries.

#ifndef BUILTIN_TYPES
#define BUILTIN_TYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

// Builtin types have no mnemonic: the parser knows their syntax.
class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}

// A container that is its contents, rather than a reference to them.
def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

//--- Scalars.

def Builtin_Integer : Builtin_Type<"Integer", "integer", [VectorElementTypeInterface]> {
  let summary = "Integer type with arbitrary precision up to a fixed limit";
  let description = "`i32` has no sign of its own; `si32` is signed and `ui32` unsigned. The widest has 2^24-1 bits.";
  let parameters = (ins "unsigned":$width, "SignednessSemantics":$signedness);
  let genVerifyDecl = 1;
}
def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]> {
  let summary = "Integer-like type with unknown platform-dependent bit width";
  let description = "`index`, for sizes and subscripts. The data layout gives its width.";
}
def Builtin_Complex : Builtin_Type<"Complex", "complex"> {
  let summary = "Complex number with a parameterized element type";
  let description = "`complex<f32>`. The parts are integers or floats.";
  let parameters = (ins "Type":$elementType);
  let genVerifyDecl = 1;
}
def Builtin_None : Builtin_Type<"None", "none"> {
  let summary = "A unit type";
  let description = "`none`, whose values carry nothing.";
}

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic,
                   [DeclareTypeInterfaceMethods<FloatTypeInterface, ["getFloatSemantics"] # declaredInterfaceMethods>]>;
class Builtin_CachedFloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;

class _WideFloat<string name, string keyword, string noun, bit canWiden = 0>
    : Builtin_CachedFloatType<name, keyword, !if(canWiden, ["scaleElementBitwidth"], [])> {
  let summary = noun # " floating-point type";
  let description = "`" # keyword # "`.";
}
def Builtin_BFloat16 : _WideFloat<"BFloat16", "bf16", "bfloat16", true>;
def Builtin_Float16 : _WideFloat<"Float16", "f16", "16-bit", true>;
def Builtin_FloatTF32 : _WideFloat<"FloatTF32", "tf32", "TF32">;
def Builtin_Float32 : _WideFloat<"Float32", "f32", "32-bit", true>;
def Builtin_Float64 : _WideFloat<"Float64", "f64", "64-bit">;
def Builtin_Float80 : _WideFloat<"Float80", "f80", "80-bit">;
def Builtin_Float128 : _WideFloat<"Float128", "f128", "128-bit">;

// The format starts with the width in bits.
class _NarrowFloat<string format, string fields> : Builtin_FloatType<"Float" # format, "f" # format> {
  let summary = !substr(format, 0, 1) # "-bit floating point with " # fields;
  let description = "`f" # format # "`.";
}
def Builtin_Float4E2M1FN : _NarrowFloat<"4E2M1FN", "2-bit exponent and 1-bit mantissa">;
def Builtin_Float6E2M3FN : _NarrowFloat<"6E2M3FN", "2-bit exponent and 3-bit mantissa">;
def Builtin_Float6E3M2FN : _NarrowFloat<"6E3M2FN", "3-bit exponent and 2-bit mantissa">;
def Builtin_Float8E3M4 : _NarrowFloat<"8E3M4", "3 bits exponent and 4 bit mantissa">;
def Builtin_Float8E4M3 : _NarrowFloat<"8E4M3", "3 bit mantissa">;
def Builtin_Float8E4M3FN : _NarrowFloat<"8E4M3FN", "3 bit mantissa">;
def Builtin_Float8E4M3FNUZ : _NarrowFloat<"8E4M3FNUZ", "3 bit mantissa">;
def Builtin_Float8E4M3B11FNUZ : _NarrowFloat<"8E4M3B11FNUZ", "3 bit mantissa">;
def Builtin_Float8E5M2 : _NarrowFloat<"8E5M2", "2 bit mantissa">;
def Builtin_Float8E5M2FNUZ : _NarrowFloat<"8E5M2FNUZ", "2 bit mantissa">;
def Builtin_Float8E8M0FNU : _NarrowFloat<"8E8M0FNU", "8-bit exponent, no mantissa or sign">;

//--- Shaped types.

def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]> {
  let cppFunctionName = "isValidVectorTypeElementType";
}

let genVerifyDecl = 1 in {
  def Builtin_Vector : Builtin_Type<"Vector", "vector", [ShapedTypeInterface, ValueSemantics], "Type"> {
    let summary = "Multi-dimensional SIMD vector type";
    let description = "`vector<2x[4]xf32>`. A dimension in brackets is scaled by a factor that the machine sets.";
    let parameters = (ins ArrayRefParameter<"int64_t">:$shape, Builtin_VectorTypeElementType:$elementType,
                          ArrayRefParameter<"bool">:$scalableDims);
  }
  def Builtin_RankedTensor
      : Builtin_Type<"RankedTensor", "tensor", [ShapedTypeInterface, ValueSemantics], "TensorType"> {
    let summary = "Multi-dimensional array with a fixed number of dimensions";
    let description = "`tensor<?x4xf32>`, perhaps with an encoding after a comma. `?` is a size found at run time.";
    let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, "Attribute":$encoding);
  }
  def Builtin_UnrankedTensor
      : Builtin_Type<"UnrankedTensor", "unranked_tensor", [ShapedTypeInterface, ValueSemantics], "TensorType"> {
    let summary = "Multi-dimensional array with unknown dimensions";
    let description = "`tensor<*xf32>`.";
    let parameters = (ins "Type":$elementType);
  }
  def Builtin_MemRef : Builtin_Type<"MemRef", "memref", [PtrLikeTypeInterface, ShapedTypeInterface], "BaseMemRefType"> {
    let summary = "Shaped reference to a region of memory";
    let description = "`memref<?x4xf32, strided<[4, 1]>, 1>`. The layout and the memory space may be left out.";
    let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType,
                          "MemRefLayoutAttrInterface":$layout, "Attribute":$memorySpace);
  }
  def Builtin_UnrankedMemRef
      : Builtin_Type<"UnrankedMemRef", "unranked_memref", [PtrLikeTypeInterface, ShapedTypeInterface],
                     "BaseMemRefType"> {
    let summary = "Shaped reference, with unknown rank, to a region of memory";
    let description = "`memref<*xf32>`, perhaps with a memory space.";
    let parameters = (ins "Type":$elementType, "Attribute":$memorySpace);
  }
}

//--- The rest.

class Builtin_FunctionLike<string Name, string typeMnemonic> : Builtin_Type<Name, typeMnemonic> {
  let summary = "Map from a list of inputs to a list of results";
  let description = "`(i32, f32) -> i1`.";
  let parameters = (ins "ArrayRef<Type>":$inputs, "ArrayRef<Type>":$results);
}
def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;

def Builtin_Tuple : Builtin_Type<"Tuple", "tuple"> {
  let summary = "Fixed-sized collection of other types";
  let description = "`tuple<i32, f32>`.";
  let parameters = (ins "ArrayRef<Type>":$types);
}
def Builtin_Opaque : Builtin_Type<"Opaque", "opaque"> {
  let summary = "Type of a non-registered dialect";
  let description = "`!acme.thing<1>`, kept as the text that was read.";
  let parameters = (ins "StringAttr":$dialectNamespace, StringRefParameter<"">:$typeData);
  let genVerifyDecl = 1;
}

#endif // BUILTIN_TYPES
