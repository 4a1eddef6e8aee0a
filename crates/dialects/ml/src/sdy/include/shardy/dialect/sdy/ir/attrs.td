// The sdy dialect, and its attributes.

#ifndef SDY_ATTRS
#define SDY_ATTRS

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Sdy_Dialect : Dialect {
  let name = "sdy";
  let cppNamespace = "::mlir::sdy";
  let summary = "Shardy's notes on how tensors are spread over devices";
  let useDefaultAttributePrinterParser = 1;
}

class Sdy_Attr<string name, string keyword, string doc, dag parts> : AttrDef<Sdy_Dialect, name> {
  let mnemonic = keyword;
  let summary = doc;
  let parameters = parts;
  let hasCustomAssemblyFormat = 1;
}

class Sdy_List<string element> : ArrayRefParameter<element>;
defvar Sdy_Numbers = Sdy_List<"int64_t">;

//--- Meshes.

def Sdy_MeshAxis : Sdy_Attr<"MeshAxis", "mesh_axis", "The name and size of a mesh's axis",
                            (ins StringRefParameter<>:$name, "int64_t":$size)>;
def Sdy_Mesh : Sdy_Attr<"Mesh", "mesh", "Devices arranged along named axes",
                        (ins Sdy_List<"MeshAxisAttr">:$axes, Sdy_Numbers:$device_ids)>;
def Sdy_SubAxisInfo : Sdy_Attr<"SubAxisInfo", "sub_axis_info", "A factor of an axis",
                               (ins "int64_t":$pre_size, "int64_t":$size)>;
def Sdy_AxisRef : Sdy_Attr<"AxisRef", "axis_ref", "An axis of a mesh, or a factor of one",
                           (ins StringRefParameter<>:$name, OptionalParameter<"SubAxisInfoAttr">:$sub_axis_info)>;

defvar Sdy_Axes = Sdy_List<"AxisRefAttr">;

def Sdy_AxisRefList : Sdy_Attr<"AxisRefList", "axis_ref_list", "Some axes", (ins Sdy_Axes:$value)>;
def Sdy_ListOfAxisRefLists : Sdy_Attr<"ListOfAxisRefLists", "list_of_axis_ref_lists", "Some axes for each dimension",
                                      (ins Sdy_List<"AxisRefListAttr">:$value)>;
def Sdy_ManualAxes : Sdy_Attr<"ManualAxes", "manual_axes", "The names of the axes that a body handles itself",
                              (ins Sdy_List<"::mlir::Attribute">:$value)>;
def Sdy_AllToAllParam : Sdy_Attr<"AllToAllParam", "all_to_all_param", "Axes that move from one dimension to another",
                                 (ins Sdy_Axes:$axes, "int64_t":$src_dim, "int64_t":$tgt_dim)>;
def Sdy_AllToAllParamList : Sdy_Attr<"AllToAllParamList", "all_to_all_param_list", "Several moves of axes",
                                     (ins Sdy_List<"AllToAllParamAttr">:$value)>;

//--- Shardings.

def Sdy_DimensionSharding : Sdy_Attr<"DimensionSharding", "dimension_sharding", "The axes that split one dimension",
    (ins Sdy_Axes:$axes, "bool":$is_closed, OptionalParameter<"std::optional<int64_t>">:$priority)>;
def Sdy_TensorSharding : Sdy_Attr<"TensorSharding", "sharding", "How one tensor is spread over a mesh",
    (ins "::mlir::Attribute":$mesh_or_ref, Sdy_List<"DimensionShardingAttr">:$dim_shardings,
         Sdy_Axes:$replicated_axes, Sdy_Axes:$unreduced_axes)>;
def Sdy_TensorShardingPerValue : Sdy_Attr<"TensorShardingPerValue", "sharding_per_value", "A sharding for each value",
                                          (ins Sdy_List<"TensorShardingAttr">:$shardings)>;

//--- Rules, which name the factors that an op's dimensions are made of.

def Sdy_DimMapping : Sdy_Attr<"DimMapping", "dim_mapping", "The factors of a dimension", (ins Sdy_Numbers:$factor_indices)>;
def Sdy_TensorMapping : Sdy_Attr<"TensorMapping", "tensor_mapping", "The factors of each dimension of a tensor",
                                 (ins Sdy_List<"DimMappingAttr">:$dim_mappings)>;
def Sdy_OpShardingRule : Sdy_Attr<"OpShardingRule", "op_sharding_rule", "How an op may be split", (ins
    Sdy_Numbers:$factor_sizes, Sdy_List<"TensorMappingAttr">:$operand_mappings,
    Sdy_List<"TensorMappingAttr">:$result_mappings, Sdy_Numbers:$reduction_factors,
    Sdy_Numbers:$need_replication_factors, Sdy_Numbers:$permutation_factors,
    Sdy_Numbers:$blocked_propagation_factors, "bool":$is_custom_rule)>;

def Sdy_PropagationDirection : I32EnumAttr<"PropagationDirection", "Which way shardings may pass",
    [I32EnumAttrCase<"NONE", 0>, I32EnumAttrCase<"FORWARD", 1>, I32EnumAttrCase<"BACKWARD", 2>,
     I32EnumAttrCase<"BOTH", 3>]> {
  let cppNamespace = "::mlir::sdy";
}

#endif // SDY_ATTRS
