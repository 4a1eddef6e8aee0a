// The stablehlo dialect, and its types, enums and attributes.

#ifndef STABLEHLO_DIALECT_STABLEHLO_ATTRS
#define STABLEHLO_DIALECT_STABLEHLO_ATTRS

include "stablehlo/dialect/Base.td"

def StableHLO_Dialect : Dialect {
  let name = "stablehlo";
  let cppNamespace = "::mlir::stablehlo";
  let summary = "The tensor operations in which JAX, PyTorch and TensorFlow export models";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

//--- Types.

def StableHLO_TokenType : TypeDef<StableHLO_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "A value with no content, which orders the ops that pass it on";
}

def StableHLO_FutureType : TypeDef<StableHLO_Dialect, "Future"> {
  let mnemonic = "future";
  let summary = "Results that are still being computed";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$types);
  let assemblyFormat = "`<` $types `>`";
}

//--- Enums.

class StableHLO_Enum<string name, string summary, list<string> names, int first = 0>
    : HLO_Enum<name, summary, names, "::mlir::stablehlo", first>;

def StableHLO_ComparisonDirection : StableHLO_Enum<"ComparisonDirection", "What a comparison asks", HLO_Directions>;
def StableHLO_ComparisonType : StableHLO_Enum<"ComparisonType", "The order that a comparison uses", HLO_Orders>;
def StableHLO_Precision : StableHLO_Enum<"Precision", "How exactly an operand is multiplied", HLO_Precisions>;
def StableHLO_FftType : StableHLO_Enum<"FftType", "A kind of Fourier transform", ["FFT", "IFFT", "RFFT", "IRFFT"]>;
def StableHLO_Transpose : StableHLO_Enum<"Transpose", "How a matrix is read",
                                         ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]>;
def StableHLO_RngDistribution : StableHLO_Enum<"RngDistribution", "A distribution", ["UNIFORM", "NORMAL"], 1>;
def StableHLO_RngAlgorithm : StableHLO_Enum<"RngAlgorithm", "A generator of bits", ["DEFAULT", "THREE_FRY", "PHILOX"]>;
def StableHLO_ResultAccuracyMode
    : StableHLO_Enum<"ResultAccuracyMode", "How accuracy is asked for", ["DEFAULT", "HIGHEST", "TOLERANCE"]>;

def StableHLO_ComparisonDirectionAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonDirection, "comparison_direction">;
def StableHLO_ComparisonTypeAttr : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonType, "comparison_type">;
def StableHLO_PrecisionAttr : EnumAttr<StableHLO_Dialect, StableHLO_Precision, "precision">;
def StableHLO_FftTypeAttr : EnumAttr<StableHLO_Dialect, StableHLO_FftType, "fft_type">;
def StableHLO_TransposeAttr : EnumAttr<StableHLO_Dialect, StableHLO_Transpose, "transpose">;
def StableHLO_RngDistributionAttr : EnumAttr<StableHLO_Dialect, StableHLO_RngDistribution, "rng_distribution">;
def StableHLO_RngAlgorithmAttr : EnumAttr<StableHLO_Dialect, StableHLO_RngAlgorithm, "rng_algorithm">;
def StableHLO_ResultAccuracyModeAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ResultAccuracyMode, "result_accuracy_mode"> {
  let assemblyFormat = "`<` $value `>`";
}

def StableHLO_PrecisionConfigAttr : TypedArrayAttrBase<StableHLO_PrecisionAttr, "Precision Config attribute">;

//--- Attributes.

class StableHLO_Attr<string name, string keyword, string doc, list<Trait> traits = []>
    : AttrDef<StableHLO_Dialect, name, traits> {
  let mnemonic = keyword;
  let summary = doc;
}

let hasCustomAssemblyFormat = 1 in {

def StableHLO_ScatterDimensionNumbers
    : StableHLO_Attr<"ScatterDimensionNumbers", "scatter", "The role of each dimension in a scatter"> {
  let parameters = (ins HLO_Dims:$update_window_dims, HLO_Dims:$inserted_window_dims, HLO_Dims:$input_batching_dims,
                        HLO_Dims:$scatter_indices_batching_dims, HLO_Dims:$scatter_dims_to_operand_dims,
                        "int64_t":$index_vector_dim);
}

def StableHLO_GatherDimensionNumbers
    : StableHLO_Attr<"GatherDimensionNumbers", "gather", "The role of each dimension in a gather"> {
  let parameters = (ins HLO_Dims:$offset_dims, HLO_Dims:$collapsed_slice_dims, HLO_Dims:$operand_batching_dims,
                        HLO_Dims:$start_indices_batching_dims, HLO_Dims:$start_index_map, "int64_t":$index_vector_dim);
}

def StableHLO_DotDimensionNumbers
    : StableHLO_Attr<"DotDimensionNumbers", "dot", "The dimensions that a product keeps in step, and sums over"> {
  let parameters = (ins HLO_Dims:$lhs_batching_dimensions, HLO_Dims:$rhs_batching_dimensions,
                        HLO_Dims:$lhs_contracting_dimensions, HLO_Dims:$rhs_contracting_dimensions);
}

def StableHLO_ConvDimensionNumbers
    : StableHLO_Attr<"ConvDimensionNumbers", "conv", "The layouts of a convolution's input, kernel and output"> {
  let parameters = (ins
    "int64_t":$input_batch_dimension, "int64_t":$input_feature_dimension, HLO_Dims:$input_spatial_dimensions,
    "int64_t":$kernel_input_feature_dimension, "int64_t":$kernel_output_feature_dimension,
    HLO_Dims:$kernel_spatial_dimensions,
    "int64_t":$output_batch_dimension, "int64_t":$output_feature_dimension, HLO_Dims:$output_spatial_dimensions);
}

def StableHLO_OutputOperandAlias
    : StableHLO_Attr<"OutputOperandAlias", "output_operand_alias", "A result that shares an operand's memory"> {
  let parameters = (ins HLO_Dims:$output_tuple_indices, "int64_t":$operand_index, HLO_Dims:$operand_tuple_indices);
}

def StableHLO_TypeExtensions
    : StableHLO_Attr<"TypeExtensions", "bounds", "An upper bound on each dynamic size of a tensor, or `?`"> {
  let parameters = (ins HLO_Dims:$bounds);
}

def StableHLO_ResultAccuracyAttr
    : StableHLO_Attr<"ResultAccuracy", "result_accuracy", "The error that an elementwise function may have"> {
  let parameters = (ins APFloatParameter<"">:$atol, APFloatParameter<"">:$rtol, "int64_t":$ulps,
                        StableHLO_ResultAccuracyModeAttr:$mode);
  let genVerifyDecl = 1;
}

def StableHLO_Mesh : StableHLO_Attr<"Mesh", "mesh", "Devices arranged along named axes"> {
  let parameters = (ins "::mlir::ArrayAttr":$axes, OptionalParameter<"::mlir::DenseIntElementsAttr">:$device_ids);
}

} // hasCustomAssemblyFormat

def StableHLO_LongTypeExtensions
    : StableHLO_Attr<"LongTypeExtensions", "type_extensions", "The older way to write `#stablehlo.bounds`">;

def StableHLO_ChannelHandle : StableHLO_Attr<"ChannelHandle", "channel_handle", "A channel between devices"> {
  let parameters = (ins "int64_t":$handle, "int64_t":$type);
  let assemblyFormat = "`<` struct(params) `>`";
}

def StableHLO_DotAlgorithm
    : StableHLO_Attr<"DotAlgorithm", "dot_algorithm", "The types and steps in which a product is computed"> {
  let parameters = (ins "::mlir::Type":$lhs_precision_type, "::mlir::Type":$rhs_precision_type,
                        "::mlir::Type":$accumulation_type, "int64_t":$lhs_component_count,
                        "int64_t":$rhs_component_count, "int64_t":$num_primitive_operations,
                        "bool":$allow_imprecise_accumulation);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def StableHLO_SubAxisInfo : StableHLO_Attr<"SubAxisInfo", "sub_axis_info", "A factor of a mesh's axis"> {
  let parameters = (ins "int64_t":$pre_size, "int64_t":$size);
  let assemblyFormat = "`(` $pre_size `)` `` $size";
}

def StableHLO_AxisRef : StableHLO_Attr<"AxisRef", "axis_ref", "An axis of a mesh, or a factor of one"> {
  let parameters = (ins StringRefParameter<>:$name, OptionalParameter<"SubAxisInfoAttr">:$sub_axis_info);
  let assemblyFormat = "`<` struct(params) `>`";
}

def StableHLO_MeshAxis : StableHLO_Attr<"MeshAxis", "mesh_axis", "The name and size of a mesh's axis"> {
  let parameters = (ins StringRefParameter<>:$name, "int64_t":$size);
  let assemblyFormat = "`<` struct(params) `>`";
}

def StableHLO_ReplicaGroupMeshAxes : StableHLO_Attr<"ReplicaGroupMeshAxes", "replica_group_mesh_axes",
                                                    "The groups of devices that differ along some axes of a mesh"> {
  let parameters = (ins "::mlir::Attribute":$mesh, "::mlir::ArrayAttr":$axes);
  let assemblyFormat = "`<` struct(params) `>`";
}

def StableHLO_ReplicaGroups : AnyAttrOf<[I64ElementsAttr, StableHLO_ReplicaGroupMeshAxes]>;

#endif // STABLEHLO_DIALECT_STABLEHLO_ATTRS
