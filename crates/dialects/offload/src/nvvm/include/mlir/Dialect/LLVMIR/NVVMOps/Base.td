// The dialect, its target, and the classes that its ops are written with.

include "mlir/Dialect/GPU/IR/CompilationAttrInterfaces.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def NVVM_Dialect : Dialect {
  let name = "nvvm";
  let cppNamespace = "::mlir::NVVM";
  let summary = "The instructions and registers of NVIDIA's GPUs";
  let useDefaultAttributePrinterParser = 1;
}

class NVVM_Attr<string name, string keyword, list<Trait> traits = []> : AttrDef<NVVM_Dialect, name, traits> {
  let mnemonic = keyword;
}

def NVVM_TargetAttr : NVVM_Attr<"NVVMTarget", "target", [GPUTargetAttrInterface]> {
  let summary = "The NVIDIA chip that a `gpu.module` is for";
  let description = "Unless `verifyTarget` is false, an op that the chip lacks makes the module invalid.";
  let parameters = (ins DefaultValuedParameter<"int", "2">:$O,
                        StringRefParameter<"", "\"nvptx64-nvidia-cuda\"">:$triple,
                        StringRefParameter<"", "\"sm_50\"">:$chip, StringRefParameter<"", "\"\"">:$features,
                        OptionalParameter<"DictionaryAttr">:$flags, OptionalParameter<"ArrayAttr">:$link,
                        DefaultValuedParameter<"bool", "true">:$verifyTarget);
  let assemblyFormat = "(`<` struct($O, $triple, $chip, $features, $flags, $link, $verifyTarget)^ `>`)?";
  let genVerifyDecl = 1;
}

//--- Chips. `NVVM_Since<90>` is sm_90 or later; `NVVM_Only<[90]>` is sm_90a alone.

let cppNamespace = "::mlir::NVVM" in {
  foreach version = [30, 80, 90, 100] in
    def NVVM_SinceSM # version : OpInterface<"SinceSM" # version>;
  foreach version = [90, 100, 101, 103, 110] in
    def NVVM_OnSM # version : OpInterface<"OnSM" # version # "a">;
  def NVVM_OnListedChips : OpInterface<"OnListedChips">;
}

class NVVM_Since<int version> : TraitList<[!cast<Trait>("NVVM_SinceSM" # version)]>;
class NVVM_Only<list<int> versions> : TraitList<!listconcat(
    [NVVM_OnListedChips]<Trait>, !foreach(version, versions, !cast<Trait>("NVVM_OnSM" # version)))>;

//--- Enums. A case is named after its keyword, and counts from `first`.

class NVVM_Cases<string name, string doc, list<string> words, list<int> values = !range(words)>
    : I32EnumAttr<name, doc, !foreach(index, !range(words),
                                      I32EnumAttrCase<!toupper(!subst(".", "_", words[index])), values[index],
                                                      words[index]>)> {
  let cppNamespace = "::mlir::NVVM";
  let genSpecializedAttr = 0;
}

// `#nvvm.keyword<case>`
class NVVM_Enum<string name, string keyword, string doc, list<string> words, list<int> values = !range(words),
                list<Trait> traits = []>
    : EnumAttr<NVVM_Dialect, NVVM_Cases<name, doc, words, values>, keyword, traits> {
  let assemblyFormat = "`<` $value `>`";
}

// `#nvvm<keyword case>`
class NVVM_BareEnum<string name, string keyword, string doc, list<string> words, list<int> values = !range(words)>
    : EnumAttr<NVVM_Dialect, NVVM_Cases<name, doc, words, values>, keyword>;

def NVVMMemorySpaceAttr : NVVM_Enum<"NVVMMemorySpace", "memory_space", "NVVM Memory Space",
  ["generic", "global", "shared", "constant", "local", "tensor", "shared_cluster"], [0, 1, 3, 4, 5, 6, 7],
  [LLVM_LLVMAddrSpaceAttrInterface]>;
def MemScopeKindAttr : NVVM_Enum<"MemScopeKind", "mem_scope", "NVVM Memory Scope kind", ["cta", "cluster", "gpu", "sys"]>;
def CTAGroupKindAttr : NVVM_Enum<"CTAGroupKind", "cta_group", "NVVM CTA group kind", ["cta_1", "cta_2"]>;

//--- Types.

def LLVM_PointerGeneric : LLVM_PointerInAddressSpace<0>;
def LLVM_PointerGlobal : LLVM_PointerInAddressSpace<1>;
def LLVM_PointerShared : LLVM_PointerInAddressSpace<3>;
def LLVM_PointerConst : LLVM_PointerInAddressSpace<4>;
def LLVM_PointerLocal : LLVM_PointerInAddressSpace<5>;
def LLVM_PointerTensor : LLVM_PointerInAddressSpace<6>;
def LLVM_PointerSharedCluster : LLVM_PointerInAddressSpace<7>;
def NVVM_GenericOrShared : AnyTypeOf<[LLVM_PointerGeneric, LLVM_PointerShared]>;
def NVVM_SharedOrCluster : AnyTypeOf<[LLVM_PointerShared, LLVM_PointerSharedCluster]>;
def NVVM_Struct : Type<LLVM_AnyStruct.predicate, "LLVM struct type">;
def PtxPredicate : Optional<I1>;
def NVVM_Flag : DefaultValuedAttr<BoolAttr, "false">;
class NVVM_Vector<int length, Type element> : VectorOfLengthAndType<[length], [element]>;

//--- Ops.

// The values that examples may use. No name starts another.
defvar NVVM_ExampleValues = [
  ["%generic", "!llvm.ptr"], ["%global", "!llvm.ptr<1>"], ["%shared", "!llvm.ptr<3>"], ["%tensor", "!llvm.ptr<6>"],
  ["%remote", "!llvm.ptr<7>"], ["%flag", "i1"], ["%byte", "i8"], ["%short", "i16"], ["%n", "i32"], ["%mask", "i32"],
  ["%long", "i64"], ["%answer", "i128"], ["%x", "f32"], ["%double", "f64"], ["%halves", "vector<2xf16>"],
  ["%brains", "vector<2xbf16>"], ["%floats", "vector<4xf32>"], ["%pair", "vector<2xi8>"], ["%quad", "vector<4xi8>"],
  ["%words", "vector<2xi16>"], ["%sums", "!llvm.struct<(f32, f32, f32, f32)>"]];

class NVVM_Op<string mnemonic, list<Trait> traits = []> : LLVM_OpBase<NVVM_Dialect, mnemonic, traits>;

// `words` says what it does, and `example` is what may follow its name. With no `format`, its syntax is code.
class NVVM_Instruction<string mnemonic, string words, dag inputs, dag outputs, string format, string example,
                       list<Trait> traits = []> : NVVM_Op<mnemonic, traits> {
  defvar used = !filter(value, NVVM_ExampleValues, !ne(!find(example, value[0]), -1));
  defvar given = !interleave(!foreach(value, used, value[0] # ": " # value[1]), ", ");
  defvar stop = !find(words, ". ");
  let summary = !if(!eq(stop, -1), words, !substr(words, 0, stop));
  let description = words # ".\n\n```mlir\n" # !if(!empty(used), "", "// Given " # given # "\n")
                    # !if(!empty(outputs), "", "%result = ") # "nvvm." # mnemonic
                    # !if(!empty(example), "", " " # example) # "\n```";
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}

// An instruction with no operand, result or attribute.
class NVVM_BareInstruction<string mnemonic, string words, list<Trait> traits = []>
    : NVVM_Instruction<mnemonic, words, (ins), (outs), "attr-dict", "", traits>;
