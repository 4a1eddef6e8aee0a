// The tosa dialect, its attributes, and the base of its ops.

#ifndef TOSA_OP_BASE
#define TOSA_OP_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tosa_Dialect : Dialect {
  let name = "tosa";
  let cppNamespace = "::mlir::tosa";
  let summary = "The Tensor Operator Set Architecture: whole-tensor operators of neural networks";
  let dependentDialects = ["tensor::TensorDialect", "quant::QuantDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class Tosa_Op<string mnemonic, list<Trait> traits = []> : Op<Tosa_Dialect, mnemonic, traits>;

class Tosa_Attr<string name, string keyword> : AttrDef<Tosa_Dialect, name> {
  let mnemonic = keyword;
}

class Tosa_ZeroPoints<string name, string keyword, dag points> : Tosa_Attr<name # "OpQuantization", keyword> {
  let summary = "Zero points, as ops held them before they became operands";
  let parameters = points;
  let assemblyFormat = "`<` struct(params) `>`";
}

def Tosa_UnaryOpQuantizationAttr : Tosa_ZeroPoints<"Unary", "unary_quant", (ins "int64_t":$input_zp, "int64_t":$output_zp)>;
def Tosa_ConvOpQuantizationAttr : Tosa_ZeroPoints<"Conv", "conv_quant", (ins "int64_t":$input_zp, "int64_t":$weight_zp)>;
def Tosa_MatMulOpQuantizationAttr : Tosa_ZeroPoints<"MatMul", "matmul_quant", (ins "int64_t":$a_zp, "int64_t":$b_zp)>;
def Tosa_PadOpQuantizationAttr : Tosa_ZeroPoints<"Pad", "pad_quant", (ins "int64_t":$input_zp)>;

class Tosa_Enum<string name, string phrase, list<I32EnumAttrCase> cases> : I32EnumAttr<name, phrase, cases> {
  let cppNamespace = "::mlir::tosa";
  let genSpecializedAttr = 0;
}

// An enum whose cases are numbered from `first` on.
class Tosa_CountedEnum<string name, string phrase, int first, list<string> names>
    : Tosa_Enum<name, phrase, !foreach(at, !range(names), I32EnumAttrCase<names[at], !add(first, at)>)>;

def Tosa_Profile : Tosa_CountedEnum<"Profile", "supported TOSA profiles", 0, ["none", "pro_int", "pro_fp"]>;
def Tosa_Extension : Tosa_CountedEnum<"ProfileExtension", "supported TOSA extensions", 0,
    ["none", "int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow", "doubleround",
     "inexactround", "dynamic", "mxfp", "int64", "shape"]>;
def Tosa_Level
    : Tosa_Enum<"Level", "supported TOSA levels", [I32EnumAttrCase<"none", 0>, I32EnumAttrCase<"eightK", 1, "8k">]>;
def Tosa_Version : Tosa_Enum<"SpecificationVersion", "TOSA specification version",
    [I32EnumAttrCase<"Release1", 0, "1.0">, I32EnumAttrCase<"Draft1Point1", 1, "1.1.draft">]>;
def Tosa_ResizeMode
    : Tosa_CountedEnum<"ResizeMode", "Supported resize/upsampling strategies", 1, ["NEAREST_NEIGHBOR", "BILINEAR"]>;
def Tosa_NanPropagationMode
    : Tosa_CountedEnum<"NanPropagationMode", "Supported NaN propagation strategies", 1, ["PROPAGATE", "IGNORE"]>;
def Tosa_RoundingMode
    : Tosa_CountedEnum<"RoundingMode", "Supported rounding modes", 1, ["SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"]>;
def Tosa_BlockSize : Tosa_CountedEnum<"BlockSize", "Block size for the block_scaled formats", 32, ["BLOCK_SIZE_32"]>;

class Tosa_EnumAttr<Tosa_Enum cases, string keyword> : EnumAttr<Tosa_Dialect, cases, keyword> {
  let assemblyFormat = "`<` $value `>`";
}

def Tosa_ProfileAttr : Tosa_EnumAttr<Tosa_Profile, "prof">;
def Tosa_ExtensionAttr : Tosa_EnumAttr<Tosa_Extension, "ext">;
def Tosa_LevelAttr : Tosa_EnumAttr<Tosa_Level, "level">;
def Tosa_SpecificationVersion : Tosa_EnumAttr<Tosa_Version, "specification_version">;
def Tosa_ResizeModeAttr : Tosa_EnumAttr<Tosa_ResizeMode, "resize_mode">;
def Tosa_NanPropagationModeAttr : Tosa_EnumAttr<Tosa_NanPropagationMode, "nan_mode">;
def Tosa_RoundingModeAttr : Tosa_EnumAttr<Tosa_RoundingMode, "rounding_mode">;
def Tosa_BlockSizeAttr : Tosa_EnumAttr<Tosa_BlockSize, "block_size">;

def Tosa_TargetEnv : Tosa_Attr<"TargetEnv", "target_env"> {
  let summary = "What the device that a module is meant for supports";
  let parameters = (ins "::mlir::tosa::SpecificationVersion":$specification_version, "::mlir::tosa::Level":$level,
                        ArrayRefParameter<"::mlir::tosa::Profile">:$profiles,
                        ArrayRefParameter<"::mlir::tosa::ProfileExtension">:$extensions);
  let assemblyFormat = [{
    `<` `specification_version` `=` $specification_version `,` `level` `=` $level `,`
    `profiles` `=` `[` $profiles `]` `,` `extensions` `=` `[` $extensions `]` `>`
  }];
}

#endif // TOSA_OP_BASE
