// Compiled device code, and what is known of the kernels in it.

#ifndef GPU_COMPILATION_ATTRS
#define GPU_COMPILATION_ATTRS

include "mlir/Dialect/GPU/IR/CompilationAttrInterfaces.td"
include "mlir/Dialect/GPU/IR/GPUBase.td"

def GPU_CompilationTargetEnum : GPU_I32Enum<"CompilationTarget", "GPU compilation format", [
  I32EnumAttrCase<"Offload", 1, "offload">, I32EnumAttrCase<"Assembly", 2, "assembly">,
  I32EnumAttrCase<"Binary", 3, "bin">, I32EnumAttrCase<"Fatbin", 4, "fatbin">]>;

let genVerifyDecl = 1 in {
  def GPU_KernelMetadataAttr : GPU_Attr<"KernelMetadata", "kernel_metadata"> {
    let summary = "The name and signature of a compiled kernel";
    let parameters = (ins "StringAttr":$name, "Type":$function_type, OptionalParameter<"ArrayAttr">:$arg_attrs,
                          OptionalParameter<"DictionaryAttr">:$metadata);
    let assemblyFormat = "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`";
  }

  def GPU_KernelTableAttr : GPU_Attr<"KernelTable", "kernel_table"> {
    let summary = "The kernels of an object, which reading sorts by name";
    let parameters = (ins OptionalArrayRefParameter<"KernelMetadataAttr">:$kernel_table);
    let assemblyFormat = "`<` custom<SortedKernels>($kernel_table) `>`";
  }

  def GPU_ObjectAttr : GPU_Attr<"Object", "object"> {
    let summary = "The code of a module for one target";
    let parameters = (ins "Attribute":$target,
                          DefaultValuedParameter<"CompilationTarget", "CompilationTarget::Fatbin">:$format,
                          "StringAttr":$object, OptionalParameter<"DictionaryAttr">:$properties,
                          OptionalParameter<"KernelTableAttr">:$kernels);
    let assemblyFormat = [{
      `<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)?
      custom<Object>($format, $object) `>`
    }];
  }

  def GPU_SelectObjectAttr : GPU_Attr<"SelectObject", "select_object", [OffloadingTranslationAttrTrait]> {
    let summary = "Picks one object of a binary, by position or by target; with neither, the first";
    let parameters = (ins OptionalParameter<"Attribute">:$target);
    let assemblyFormat = "(`<` $target^ `>`)?";
  }
}

def GPUObjectArrayAttr : TypedArrayAttrBase<GPU_ObjectAttr, "an array of GPU object attributes">;

#endif // GPU_COMPILATION_ATTRS
