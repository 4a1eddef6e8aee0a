// Attributes that hand the rounds of an `scf.forall` to the units of a GPU.

#ifndef GPU_DEVICE_MAPPING_ATTR
#define GPU_DEVICE_MAPPING_ATTR

include "mlir/Dialect/GPU/IR/GPUBase.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"

def MappingIdEnum : I64EnumAttr<"MappingId", "Mapping ids for loop mapping", !listconcat(
    [I64EnumAttrCase<"DimX", 0, "x">, I64EnumAttrCase<"DimY", 1, "y">, I64EnumAttrCase<"DimZ", 2, "z">],
    !foreach(index, !range(10), I64EnumAttrCase<"LinearDim" # index, !add(index, 3), "linear_dim_" # index>))> {
  let cppNamespace = "::mlir::gpu";
  let genSpecializedAttr = 0;
}

let assemblyFormat = "`<` params `>`" in {
  class GPU_UnitMapping<string name, string unit>
      : GPU_Attr<"GPU" # name # "Mapping", unit, [DeviceMappingAttrInterface]> {
    let summary = "Gives each round of one dimension of a loop to a " # unit;
    let parameters = !dag(ins, [EnumParameter<MappingIdEnum>], [unit]);
  }

  def GPUBlockMappingAttr : GPU_UnitMapping<"Block", "block">;
  def GPUWarpgroupMappingAttr : GPU_UnitMapping<"Warpgroup", "warpgroup">;
  def GPUWarpMappingAttr : GPU_UnitMapping<"Warp", "warp">;
  def GPUThreadMappingAttr : GPU_UnitMapping<"Thread", "thread">;
  def GPULaneMappingAttr : GPU_UnitMapping<"Lane", "lane">;

  def GPUMappingMaskAttr : GPU_Attr<"GPUMappingMask", "mask", [DeviceMaskingAttrInterface]> {
    let summary = "Has a bit set for each unit that takes part in a loop";
    let parameters = (ins "uint64_t":$mask);
  }

  def GPUMemorySpaceMappingAttr : GPU_Attr<"GPUMemorySpaceMapping", "memory_space", [DeviceMappingAttrInterface]> {
    let summary = "Names the memory that a promoted operand goes to";
    let parameters = (ins EnumParameter<GPU_AddressSpaceEnum>:$address_space);
  }
}

#endif // GPU_DEVICE_MAPPING_ATTR
