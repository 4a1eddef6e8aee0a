// The gpu dialect, its types, and its address spaces.

#ifndef GPU_BASE
#define GPU_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def GPU_Dialect : Dialect {
  let name = "gpu";
  let cppNamespace = "::mlir::gpu";
  let summary = "Kernels and their launches, for any make of GPU";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class GPU_Attr<string name, string keyword, list<Trait> traits = []> : AttrDef<GPU_Dialect, name, traits> {
  let mnemonic = keyword;
}

class GPU_I32Enum<string name, string doc, list<I32EnumAttrCase> cases> : I32EnumAttr<name, doc, cases> {
  let cppNamespace = "::mlir::gpu";
  let genSpecializedAttr = 0;
}

// Cases that count from zero, each spelled as it is named.
class GPU_Keywords<string name, string doc, list<string> words>
    : GPU_I32Enum<name, doc, !foreach(index, !range(words), I32EnumAttrCase<words[index], index>)>;

// Cases that count from zero, each spelled as its name in lower case.
class GPU_LowerCaseKeywords<string name, string doc, list<string> words>
    : GPU_I32Enum<name, doc, !foreach(index, !range(words),
                                      I32EnumAttrCase<!toupper(words[index]), index, words[index]>)>;

class GPU_I32EnumAttr<string keyword, GPU_I32Enum cases> : EnumAttr<GPU_Dialect, cases, keyword> {
  let assemblyFormat = "`<` $value `>`";
}

def GPU_AddressSpaceEnum : GPU_I32Enum<"AddressSpace", "GPU address space", [
  I32EnumAttrCase<"Global", 1, "global">, I32EnumAttrCase<"Workgroup", 2, "workgroup">,
  I32EnumAttrCase<"Private", 3, "private">]>;
def GPU_AddressSpaceAttr : GPU_I32EnumAttr<"address_space", GPU_AddressSpaceEnum>;

class GPU_Type<string name, string keyword, string doc> : TypeDef<GPU_Dialect, name> {
  let mnemonic = keyword;
  let summary = doc;
}

def GPU_AsyncToken : GPU_Type<"AsyncToken", "async.token", "async token type">;
def GPU_SparseDnTensorHandle : GPU_Type<"SparseDnTensorHandle", "sparse.dntensor_handle", "dense tensor handle type">;
def GPU_SparseSpMatHandle : GPU_Type<"SparseSpMatHandle", "sparse.spmat_handle", "sparse matrix handle type">;
def GPU_SparseSpGEMMOpHandle
    : GPU_Type<"SparseSpGEMMOpHandle", "sparse.spgemmop_handle", "SpGEMM operation handle type">;

def GPU_MMAMatrixType : GPU_Type<"MMAMatrix", "mma_matrix", "A matrix that the threads of a subgroup hold between them"> {
  let description = "`operand` is its part in `A * B + C`: `AOp`, `BOp` or `COp`.";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType,
                        StringRefParameter<>:$operand);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

// Ops name this constraint and not the definition, so that they spell the type in full.
def IsMMAMatrixTypePred : CPred<"::llvm::isa<::mlir::gpu::MMAMatrixType>($_self)">;
def GPU_MMAMatrix : DialectType<GPU_Dialect, IsMMAMatrixTypePred, "MMAMatrix type">;

defvar GPU_MMAElementOfSelf = "::llvm::cast<::mlir::gpu::MMAMatrixType>($_self).getElementType()";
class MMAMatrixOf<list<Type> elements>
    : ContainerType<AnyTypeOf<elements>, IsMMAMatrixTypePred, GPU_MMAElementOfSelf, "gpu.mma_matrix">;

defvar GPU_MMAStoredTypes = [I8, I32, F16, F32, F64];
def GPU_MMAMemRef : MemRefOf<!listconcat(GPU_MMAStoredTypes, [VectorOfRankAndType<[1], GPU_MMAStoredTypes>])>;

def GPU_AsyncOpInterface : OpInterface<"AsyncOpInterface"> {
  let cppNamespace = "::mlir::gpu";
  let description = [{
    An op that starts once the tokens in its first operand group are ready. If its last result is a token, the host
    goes on without waiting for it.
  }];
}

#endif // GPU_BASE
