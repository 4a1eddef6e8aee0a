// Attributes that assign the rounds of a parallel loop to the units of a device.

#ifndef MLIR_DEVICEMAPPINGINTERFACE
#define MLIR_DEVICEMAPPINGINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
    let description = "Ties one dimension of a loop to one dimension of a device.";
  }

  def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface"> {
    let description = "Says which units of a device take part.";
  }
}

def DeviceMappingArrayAttr : TypedArrayAttrBase<AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>,
                                                "Device Mapping array attribute">;

#endif // MLIR_DEVICEMAPPINGINTERFACE
