// The attributes of `cuf`.

#ifndef MLIRS_CUF_ATTRIBUTES_CUFATTR_TD
#define MLIRS_CUF_ATTRIBUTES_CUFATTR_TD

include "flang/Optimizer/Dialect/CUF/CUFDialect.td"

class cuf_Attr<string name> : AttrDef<CUFDialect, name>;

// An enum whose cases, each a symbol and its spelling, are numbered from zero.
class cuf_Enum<string name, string doc, list<list<string>> cases>
    : I32EnumAttr<name, doc, !foreach(i, !range(cases), I32EnumAttrCase<cases[i][0], i, cases[i][1]>)> {
  let cppNamespace = "::cuf";
  let genSpecializedAttr = 0;
}
class cuf_EnumAttr<EnumInfo info, string name> : EnumAttr<CUFDialect, info, name> {
  let assemblyFormat = "`` `<` $value `>`";
}

def cuf_DataAttribute : cuf_Enum<"DataAttribute", "CUDA Fortran variable attributes", [
  ["Constant", "constant"], ["Device", "device"], ["Managed", "managed"], ["Pinned", "pinned"], ["Shared", "shared"],
  ["Unified", "unified"]]>;
def cuf_DataAttributeAttr : cuf_EnumAttr<cuf_DataAttribute, "cuda">;

def cuf_ProcAttribute : cuf_Enum<"ProcAttribute", "CUDA Fortran procedure attributes", [
  ["Host", "host"], ["Device", "device"], ["HostDevice", "host_device"], ["Global", "global"],
  ["GridGlobal", "grid_global"]]>;
def cuf_ProcAttributeAttr : cuf_EnumAttr<cuf_ProcAttribute, "cuda_proc">;

def cuf_DataTransferKind : cuf_Enum<"DataTransferKind", "CUDA Fortran data transfer kind", [
  ["DeviceHost", "device_host"], ["HostDevice", "host_device"], ["DeviceDevice", "device_device"]]>;
def cuf_DataTransferKindAttr : cuf_EnumAttr<cuf_DataTransferKind, "cuda_transfer">;

let assemblyFormat = "`<` struct(params) `>`" in {
  def cuf_LaunchBoundsAttr : cuf_Attr<"LaunchBounds"> {
    let mnemonic = "launch_bounds";
    let summary = "A kernel's most threads per block, fewest blocks per multiprocessor, and largest cluster.";
    let parameters = (ins "mlir::IntegerAttr":$maxTPB, "mlir::IntegerAttr":$minBPM,
                          OptionalParameter<"mlir::IntegerAttr">:$upperBoundClusterSize);
  }
  def cuf_ClusterDimsAttr : cuf_Attr<"ClusterDims"> {
    let mnemonic = "cluster_dims";
    let summary = "The size of a kernel's clusters, in blocks.";
    let parameters = (ins "mlir::IntegerAttr":$x, "mlir::IntegerAttr":$y, "mlir::IntegerAttr":$z);
  }
}

#endif // MLIRS_CUF_ATTRIBUTES_CUFATTR_TD
