// The types of `fir`, and constraints on them. Summaries are the words by which errors name a type.

#ifndef MLIRS_FIRTYPES_TD
#define MLIRS_FIRTYPES_TD

include "flang/Optimizer/Dialect/FIRDialect.td"
include "mlir/Dialect/OpenACC/OpenACCTypeInterfaces.td"
include "mlir/Dialect/OpenMP/OpenMPTypeInterfaces.td"

class FIR_Type<string name, string typeMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : TypeDef<FIROpsDialect, name, traits, baseCppClass> {
  let mnemonic = typeMnemonic;
}
class fir_Named<string name, string typeMnemonic, string doc, list<Trait> traits = []>
    : FIR_Type<name, typeMnemonic, traits> {
  let summary = doc;
}

// A type with one parameter, in angle brackets.
class fir_Wrapper<string name, string typeMnemonic, string doc, string type, string parameter,
                  list<Trait> traits = []> : fir_Named<name, typeMnemonic, doc, traits> {
  let parameters = !dag(ins, [type], [parameter]);
  let assemblyFormat = "`<` $" # parameter # " `>`";
}

//--- Intrinsic types, by KIND.

def fir_IntegerType : fir_Wrapper<"Integer", "int", "FIR integer type", "unsigned", "fKind">;
def fir_UnsignedType : fir_Wrapper<"Unsigned", "unsigned", "FIR unsigned type", "unsigned", "fKind">;
def fir_LogicalType : fir_Wrapper<"Logical", "logical", "FIR logical type", "unsigned", "fKind">;
def fir_CharacterType : fir_Named<"Character", "char", "FIR character type"> {
  let description = "`!fir.char<KIND,LEN>`. The length is 1 if it is left out, and `?` if only known at run time.";
  let parameters = (ins "unsigned":$fKind, "int64_t":$len);
  let hasCustomAssemblyFormat = 1;
}

//--- Aggregates.

def fir_SequenceType : fir_Named<"Sequence", "array", "FIR array type"> {
  let description = "`!fir.array<10x?xf32>`, in column-major order. With no extents, written `*:`, the rank is assumed.";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "mlir::Type":$eleTy,
                        OptionalParameter<"mlir::AffineMapAttr">:$layoutMap);
  let hasCustomAssemblyFormat = 1;
}
def fir_RecordType : fir_Named<"Record", "type", "FIR derived type", [MutableType]> {
  let description = "`!fir.type<name(len:i32){field:f32}>`. The name alone identifies it, so it can refer to itself.";
  let parameters = (ins StringRefParameter<>:$name);
  let hasCustomAssemblyFormat = 1;
}
def fir_VectorType : fir_Named<"Vector", "vector", "FIR vector type"> {
  let parameters = (ins "uint64_t":$len, "mlir::Type":$eleTy);
  let assemblyFormat = "`<` $len `` `:` `` $eleTy `>`";
}

//--- Addresses and descriptors.

// What the clauses of `omp` and `acc` ask of a variable's type.
defvar fir_Address = [OpenACC_PointerLikeTypeInterface, OpenMP_PointerLikeTypeInterface]<Trait>;
defvar fir_Mappable = [OpenACC_MappableTypeInterface]<Trait>;
defvar fir_MappableAddress = !listconcat(fir_Address, fir_Mappable);

class fir_MaybeVolatile<string name, string typeMnemonic, string doc, list<Trait> traits>
    : fir_Named<name, typeMnemonic, doc, traits> {
  let description = "`, volatile` may follow the element type.";
  let parameters = (ins "mlir::Type":$eleTy, "bool":$isVolatile);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}
def fir_ReferenceType : fir_MaybeVolatile<"Reference", "ref", "Reference to an entity type", fir_MappableAddress>;
def fir_BoxType : fir_MaybeVolatile<"Box", "box", "The type of a Fortran descriptor", fir_Mappable>;
def fir_ClassType : fir_MaybeVolatile<"Class", "class", "Class type", fir_Mappable>;

def fir_HeapType : fir_Wrapper<"Heap", "heap", "Reference to an ALLOCATABLE attribute type", "mlir::Type", "eleTy",
    fir_MappableAddress>;
def fir_PointerType : fir_Wrapper<"Pointer", "ptr", "Reference to a POINTER attribute type", "mlir::Type", "eleTy",
    fir_MappableAddress>;
def fir_BoxProcType : fir_Wrapper<"BoxProc", "boxproc", "procedure descriptor", "mlir::Type", "eleTy">;
def fir_TypeDescType : fir_Wrapper<"TypeDesc", "tdesc", "FIR Type descriptor type", "mlir::Type", "ofTy">;
def fir_LLVMPointerType : fir_Wrapper<"LLVMPointer", "llvm_ptr", "pointer to anything", "mlir::Type", "eleTy", fir_Address>;
def fir_BoxCharType : fir_Wrapper<"BoxChar", "boxchar", "CHARACTER type descriptor.", "unsigned", "kind">;

//--- Values that only describe other operands.

def fir_ShapeType : fir_Wrapper<"Shape", "shape", "shape of a multidimensional array object", "unsigned", "rank">;
def fir_ShapeShiftType
    : fir_Wrapper<"ShapeShift", "shapeshift", "shape and origin of a multidimensional array object", "unsigned", "rank">;
def fir_ShiftType : fir_Wrapper<"Shift", "shift", "lower bounds of a multidimensional array object", "unsigned", "rank">;
def fir_SliceType : fir_Wrapper<"Slice", "slice", "FIR slice", "unsigned", "rank">;
def fir_FieldType : fir_Named<"Field", "field", "position of a component">;
def fir_LenType : fir_Named<"Len", "len", "position of a LEN parameter">;
def fir_DummyScopeType : fir_Named<"DummyScope", "dscope", "Dummy scope type">;
def fir_VoidType : fir_Named<"Void", "void", "no value">;

//--- Constraints.

class fir_OneOf<string doc, list<TypeConstraint> choices> : Type<Or<!foreach(choice, choices, choice.predicate)>, doc>;
// `test` is defined in Rust.
class fir_Tested<string doc, string test> : Type<CPred<test # "($_self)">, doc>;

def fir_Type : fir_Tested<"FIR dialect type", "::fir::isa_fir_or_std_type">;
def AnyIntegerType : fir_OneOf<"any integer", [SignlessIntegerOrIndexLike, AnySignedInteger, AnyUnsignedInteger,
                                               fir_IntegerType, fir_UnsignedType]>;
def AnyLogicalLike : fir_OneOf<"any logical", [BoolLike, fir_LogicalType]>;
def AnyFirComplex : fir_Tested<"any floating point complex type", "::fir::isa_complex">;
def AnyCompositeLike : fir_OneOf<"any composite", [fir_RecordType, fir_SequenceType, AnyFirComplex, fir_VectorType,
                                                   AnyTuple, fir_CharacterType]>;

def FuncType : fir_OneOf<"function type", [FunctionType]>;
def AnyReferenceLike : fir_OneOf<"any reference", [fir_ReferenceType, fir_HeapType, fir_PointerType, fir_LLVMPointerType]>;
def AnyCodeOrDataRefLike : fir_OneOf<"any code or data reference", [AnyReferenceLike, FunctionType]>;
def AnyAddressableLike : fir_OneOf<"any addressable", [fir_ReferenceType, FunctionType]>;
def RefOrLLVMPtr : fir_OneOf<"fir.ref or fir.llvm_ptr", [fir_ReferenceType, fir_LLVMPointerType]>;

def BoxOrClassType : fir_OneOf<"box or class", [fir_BoxType, fir_ClassType]>;
def fir_BaseBoxType : fir_OneOf<"fir.box or fir.class type", [BoxOrClassType]>;
def AnyBoxLike : fir_OneOf<"any box", [BoxOrClassType, fir_BoxCharType, fir_BoxProcType]>;
def AnyBoxedArray : fir_Tested<"any boxed array", "::fir::isBoxedArray">;
def AnyRefOrBox : fir_OneOf<"any reference or box", [fir_ReferenceType, fir_HeapType, fir_PointerType, BoxOrClassType]>;
def AnyRefOrBoxType : fir_OneOf<"any legal ref or box type", [AnyRefOrBox]>;
def AnyRefOrBoxLike : fir_OneOf<"any reference or box like", [AnyCodeOrDataRefLike, AnyBoxLike]>;
def ArrayOrBoxOrRecord : fir_OneOf<"fir.box, fir.array or fir.type", [fir_SequenceType, BoxOrClassType, fir_RecordType]>;

def AnyShapeType : fir_OneOf<"any legal shape type", [fir_ShapeType, fir_ShapeShiftType]>;
def AnyShapeOrShiftType : fir_OneOf<"any legal shape or shift type", [AnyShapeType, fir_ShiftType]>;
def AnyComponentType : fir_OneOf<"coordinate type", [AnySignlessInteger, Index, fir_IntegerType, fir_FieldType]>;
def AnyCoordinateType : fir_OneOf<"coordinate type", [AnyComponentType, fir_LenType]>;

// Other names that dialects built on `fir` use.
def AnyIntegerLike : fir_OneOf<"any integer", [AnyIntegerType]>;
def AnyRealLike : fir_OneOf<"any real", [FloatLike]>;

#endif // MLIRS_FIRTYPES_TD
