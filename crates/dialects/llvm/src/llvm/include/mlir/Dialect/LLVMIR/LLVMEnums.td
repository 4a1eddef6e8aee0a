// The enums of the `llvm` dialect. Their summaries are the words that errors use.

#ifndef LLVMIR_ENUMS
#define LLVMIR_ENUMS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/EnumAttr.td"

class LLVM_EnumAttrCase<string cppSym, string irSym, string llvmSym, int val> : I64EnumAttrCase<cppSym, val, irSym> {
  string llvmEnumerant = llvmSym;
}
class LLVM_EnumAttr<string name, string llvmName, string description, list<LLVM_EnumAttrCase> cases,
                    list<LLVM_EnumAttrCase> unsupportedCases = []> : I64EnumAttr<name, description, cases> {
  string llvmClassName = llvmName;
  list<LLVM_EnumAttrCase> unsupported = unsupportedCases;
}
class LLVM_CEnumAttr<string name, string llvmNS, string description, list<LLVM_EnumAttrCase> cases>
    : LLVM_EnumAttr<name, llvmNS, description, cases>;

// Cases numbered upwards from `first`. A word is `text`, or `Symbol=text` if code names the case otherwise.
class LLVM_Cases<list<string> words, int first = 0> {
  list<I64EnumAttrCase> cases = !foreach(i, !range(words), I64EnumAttrCase<
      !substr(words[i], 0, !find(words[i] # "=", "=")), !add(first, i),
      !substr(words[i], !add(!find(words[i], "="), 1))>);
}
// Flags at the bits from `first` upwards.
class LLVM_Flags<list<string> words, int first = 0> {
  list<BitEnumAttrCaseBase> cases = !foreach(i, !range(words), I32BitEnumAttrCaseBit<words[i], !add(first, i)>);
}

// An enum that ops hold as a 64-bit integer.
class LLVM_Enum<string name, string summary, list<I64EnumAttrCase> cases> : I64EnumAttr<name, summary, cases> {
  let cppNamespace = "::mlir::LLVM";
}
// An enum that is only ever the parameter of an attribute.
class LLVM_ParameterEnum<string name, string summary, list<I64EnumAttrCase> cases, string namespace = "">
    : LLVM_Enum<name, summary, cases> {
  let cppNamespace = "::mlir::LLVM" # namespace;
  let genSpecializedAttr = 0;
}
// Accepts the attribute that wraps the enum `name`.
class LLVM_WrappedEnum<string name, string namespace, string getter, string summary>
    : DialectAttr<LLVM_Dialect, CPred<"::llvm::isa<::mlir::LLVM::" # name # "Attr>($_self)">, summary> {
  let storageType = "::mlir::LLVM::" # name # "Attr";
  let returnType = "::mlir::LLVM::" # namespace # "::" # name;
  let convertFromStorage = "$_self." # getter # "()";
  let constBuilderCall = storageType # "::get($_builder.getContext(), $0)";
}

//--- Instructions.

def ICmpPredicate : LLVM_Enum<"ICmpPredicate", "llvm.icmp comparison predicate",
    LLVM_Cases<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.cases>;
def FCmpPredicate : LLVM_Enum<"FCmpPredicate", "llvm.fcmp comparison predicate", LLVM_Cases<[
    "_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno",
    "_true"]>.cases>;
def AtomicBinOp : LLVM_Enum<"AtomicBinOp", "llvm.atomicrmw binary operations", LLVM_Cases<[
    "xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
    "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"]>.cases>;
def AtomicOrdering : LLVM_Enum<"AtomicOrdering", "Atomic ordering for LLVM's memory model", !listconcat(
    LLVM_Cases<["not_atomic", "unordered", "monotonic"]>.cases,
    LLVM_Cases<["acquire", "release", "acq_rel", "seq_cst"], 4>.cases)>;
def AsmATTOrIntel
    : LLVM_Enum<"AsmDialect", "ATT (0) or Intel (1) asm dialect", LLVM_Cases<["AD_ATT=att", "AD_Intel=intel"]>.cases>;
def RoundingModeAttr : LLVM_Enum<"RoundingMode", "LLVM Rounding Mode", !listconcat(
    LLVM_Cases<["TowardZero=towardzero", "NearestTiesToEven=tonearest", "TowardPositive=upward",
                "TowardNegative=downward", "NearestTiesToAway=tonearestaway"]>.cases,
    LLVM_Cases<["Dynamic=dynamic"], 7>.cases, LLVM_Cases<["Invalid=invalid"], -1>.cases)>;
def ValidRoundingModeAttr : ConfinedAttr<RoundingModeAttr, [IntMinValue<0>]>;
def FPExceptionBehaviorAttr : LLVM_Enum<"FPExceptionBehavior", "LLVM Exception Behavior",
    LLVM_Cases<["Ignore=ignore", "MayTrap=maytrap", "Strict=strict"]>.cases>;

let cppNamespace = "::mlir::LLVM", printBitEnumPrimaryGroups = 1 in {
  let separator = ", " in
  def IntegerOverflowFlags : I32BitEnum<"IntegerOverflowFlags", "LLVM integer overflow flags",
      [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>]>;

  let separator = ", ", genSpecializedAttr = 0 in
  def FastmathFlags : I32BitEnumAttr<"FastmathFlags", "LLVM fastmath flags", !listconcat(
      [I32BitEnumAttrCaseNone<"none">]<BitEnumAttrCaseBase>,
      LLVM_Flags<["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"]>.cases,
      [I32BitEnumAttrCase<"fast", 127>]<BitEnumAttrCaseBase>)>;

  def GEPNoWrapFlags : I32BitEnum<"GEPNoWrapFlags", "::mlir::LLVM::GEPNoWrapFlags", [
      I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">, I32BitEnumCaseBit<"nusw", 1>,
      I32BitEnumCaseBit<"nuw", 2>, I32BitEnumCase<"inbounds", 3>]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def LLVM_IntegerOverflowFlagsAttr : EnumAttr<LLVM_Dialect, IntegerOverflowFlags, "overflow">;
  def LLVM_FastmathFlagsAttr : EnumAttr<LLVM_Dialect, FastmathFlags, "fastmath">;
}
def LLVM_IntegerOverflowFlagsProp
    : NamedEnumPropWithAttrForm<IntegerOverflowFlags, "overflow", LLVM_IntegerOverflowFlagsAttr> {
  let defaultValue = "::mlir::LLVM::IntegerOverflowFlags::none";
}
def GEPNoWrapFlagsProp : EnumProp<GEPNoWrapFlags> { let defaultValue = "::mlir::LLVM::GEPNoWrapFlags::none"; }

//--- Functions and globals.

def CConvEnum : LLVM_ParameterEnum<"CConv", "Calling Conventions", !listconcat(
    LLVM_Cases<["C=ccc"]>.cases,
    LLVM_Cases<["Fast=fastcc", "Cold=coldcc", "GHC=cc_10", "HiPE=cc_11"], 8>.cases,
    LLVM_Cases<["AnyReg=anyregcc", "PreserveMost=preserve_mostcc", "PreserveAll=preserve_allcc", "Swift=swiftcc",
                "CXX_FAST_TLS=cxx_fast_tlscc", "Tail=tailcc", "CFGuard_Check=cfguard_checkcc",
                "SwiftTail=swifttailcc"], 13>.cases,
    LLVM_Cases<!foreach(name, ["X86_StdCall", "X86_FastCall", "ARM_APCS", "ARM_AAPCS", "ARM_AAPCS_VFP", "MSP430_INTR",
                               "X86_ThisCall", "PTX_Kernel", "PTX_Device"], name # "=" # !tolower(name) # "cc"),
                               64>.cases,
    LLVM_Cases<!foreach(name, ["SPIR_FUNC", "SPIR_KERNEL", "Intel_OCL_BI", "X86_64_SysV", "Win64", "X86_VectorCall",
                               "HHVM", "HHVM_C", "X86_INTR", "AVR_INTR", "AVR_SIGNAL", "AVR_BUILTIN", "AMDGPU_VS",
                               "AMDGPU_GS", "AMDGPU_PS", "AMDGPU_CS", "AMDGPU_KERNEL", "X86_RegCall", "AMDGPU_HS",
                               "MSP430_BUILTIN", "AMDGPU_LS", "AMDGPU_ES", "AArch64_VectorCall",
                               "AArch64_SVE_VectorCall"], name # "=" # !tolower(name) # "cc"), 75>.cases,
    LLVM_Cases<["WASM_EmscriptenInvoke=wasm_emscripten_invokecc", "AMDGPU_Gfx=amdgpu_gfxcc", "M68k_INTR=m68k_intrcc"],
               99>.cases), "::cconv">;
def CConv : LLVM_WrappedEnum<"CConv", "cconv", "getCallingConv", "LLVM Calling Convention specification">;

def TailCallKindEnum : LLVM_ParameterEnum<"TailCallKind", "Tail Call Kind",
    LLVM_Cases<["None=none", "Tail=tail", "MustTail=musttail", "NoTail=notail"]>.cases, "::tailcallkind">;
def TailCallKind
    : LLVM_WrappedEnum<"TailCallKind", "tailcallkind", "getTailCallKind", "LLVM Calling Convention specification">;

def LinkageEnum : LLVM_ParameterEnum<"Linkage", "LLVM linkage types", LLVM_Cases<[
    "External=external", "AvailableExternally=available_externally", "Linkonce=linkonce", "LinkonceODR=linkonce_odr",
    "Weak=weak", "WeakODR=weak_odr", "Appending=appending", "Internal=internal", "Private=private",
    "ExternWeak=extern_weak", "Common=common"]>.cases, "::linkage">;
def Linkage : LLVM_WrappedEnum<"Linkage", "linkage", "getLinkage", "LLVM Linkage specification">;

let cppNamespace = "::mlir::LLVM::comdat" in
def Comdat : LLVM_Enum<"Comdat", "LLVM Comdat Types", LLVM_Cases<[
    "Any=any", "ExactMatch=exactmatch", "Largest=largest", "NoDeduplicate=nodeduplicate", "SameSize=samesize"]>.cases>;
def UnnamedAddr : LLVM_Enum<"UnnamedAddr", "LLVM GlobalValue UnnamedAddr",
    LLVM_Cases<["None=", "Local=local_unnamed_addr", "Global=unnamed_addr"]>.cases>;
def Visibility : LLVM_Enum<"Visibility", "LLVM GlobalValue Visibility",
    LLVM_Cases<["Default=", "Hidden=hidden", "Protected=protected"]>.cases>;
def ModRefInfoEnum : LLVM_ParameterEnum<"ModRefInfo", "LLVM ModRefInfo",
    LLVM_Cases<["NoModRef=none", "Ref=read", "Mod=write", "ModRef=readwrite"]>.cases>;
def FramePointerKindEnum : LLVM_ParameterEnum<"FramePointerKind", "LLVM FramePointerKind", LLVM_Cases<[
    "None=none", "NonLeaf=non-leaf", "All=all", "Reserved=reserved", "NonLeafNoReserve=non-leaf-no-reserve"]>.cases,
    "::framePointerKind">;
def UWTableKindEnum : LLVM_ParameterEnum<"UWTableKind", "LLVM Unwind Behavior",
    LLVM_Cases<["None=none", "Sync=sync", "Async=async"]>.cases, "::uwtable">;

//--- Metadata.

def ModFlagBehaviorAttr : LLVM_ParameterEnum<"ModFlagBehavior", "LLVM Module Flag Behavior", LLVM_Cases<[
    "Error=error", "Warning=warning", "Require=require", "Override=override", "Append=append",
    "AppendUnique=append_unique", "Max=max", "Min=min"], 1>.cases>;
def LLVM_ProfileSummaryFormatKind : LLVM_ParameterEnum<"ProfileSummaryFormatKind", "LLVM ProfileSummary format kinds",
    LLVM_Cases<["SampleProfile", "InstrProf", "CSInstrProf"]>.cases>;
def LLVM_DIEmissionKind : LLVM_ParameterEnum<"DIEmissionKind", "LLVM debug emission kind",
    LLVM_Cases<["None", "Full", "LineTablesOnly", "DebugDirectivesOnly"]>.cases>;
def LLVM_DINameTableKind : LLVM_ParameterEnum<"DINameTableKind", "LLVM debug name table kind",
    LLVM_Cases<["Default", "GNU", "None", "Apple"]>.cases>;

let cppNamespace = "::mlir::LLVM", printBitEnumPrimaryGroups = 1, genSpecializedAttr = 0 in {
  def DIFlags : I32BitEnumAttr<"DIFlags", "LLVM DI flags", !listconcat(
      [I32BitEnumAttrCaseNone<"Zero">]<BitEnumAttrCaseBase>, LLVM_Flags<["Bit0", "Bit1"]>.cases,
      [I32BitEnumAttrCaseGroup<"Private", LLVM_Flags<["Bit0"]>.cases>,
       I32BitEnumAttrCaseGroup<"Protected", LLVM_Flags<["Bit1"], 1>.cases>,
       I32BitEnumAttrCaseGroup<"Public", LLVM_Flags<["Bit0", "Bit1"]>.cases>]<BitEnumAttrCaseBase>,
      LLVM_Flags<["FwdDecl", "AppleBlock", "ReservedBit4", "Virtual", "Artificial", "Explicit", "Prototyped",
                  "ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember", "LValueReference", "RValueReference",
                  "ExportSymbols", "SingleInheritance"], 2>.cases,
      // MLIR gives all three kinds of inheritance one bit.
      LLVM_Flags<["MultipleInheritance"], 16>.cases, LLVM_Flags<["VirtualInheritance"], 16>.cases,
      LLVM_Flags<["IntroducedVirtual", "BitField", "NoReturn"], 18>.cases,
      LLVM_Flags<["TypePassByValue", "TypePassByReference", "EnumClass", "Thunk", "NonTrivial", "BigEndian",
                  "LittleEndian", "AllCallsDescribed"], 22>.cases)>;
  def DISubprogramFlags : I32BitEnumAttr<"DISubprogramFlags", "LLVM DISubprogram flags", !listconcat(
      LLVM_Flags<["Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized", "Pure", "Elemental", "Recursive",
                  "MainSubprogram", "Deleted"]>.cases,
      LLVM_Flags<["ObjCDirect"], 11>.cases)>;
}

#endif // LLVMIR_ENUMS
