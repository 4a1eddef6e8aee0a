// What may stand for the target of a module, and for the way that a binary is launched.

#ifndef GPU_COMPILATIONATTRINTERFACES
#define GPU_COMPILATIONATTRINTERFACES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::gpu" in {
  def GPUTargetAttrInterface : AttrInterface<"TargetAttrInterface"> {
    let description = "A device that a `gpu.module` can be compiled for.";
  }

  def GPUTargetAttrVerifyInterface : AttrInterface<"TargetAttrVerifyInterface"> {
    let description = "A target that cannot run every op.";
  }

  def OffloadingTranslationAttrTrait : NativeTrait<"OffloadingTranslationAttrTrait", "">;
}

def GPUTargetAttr : Attr<CPred<"::mlir::gpu::isTarget($_self)">, "GPU target attribute">;
def GPUTargetArrayAttr : TypedArrayAttrBase<GPUTargetAttr, "array of GPU target attributes">;
def GPUNonEmptyTargetArrayAttr : ConfinedAttr<GPUTargetArrayAttr, [ArrayMinCount<1>]>;

def OffloadingTranslationAttr : ConfinedAttr<AnyAttr, [
  AttrConstraint<CPred<"::mlir::gpu::isOffloadingHandler($_self)">,
                 "with the `OffloadingTranslationAttrTrait` trait.">]>;

#endif // GPU_COMPILATIONATTRINTERFACES
