// Device code, and its launches.

def GPU_GPUModuleOp : GPU_Op<"module", !listconcat(
    [IsolatedFromAbove, DataLayoutOpInterface, HasDefaultDLTIDataLayout, NoRegionArguments, SymbolTable, Symbol],
    GraphRegionNoTerminator.traits)> {
  let summary = "Code that is compiled for a device";
  let description = [{
    Holds kernels, and the functions and globals that they use. Its targets, if it lists any, are the devices to compile
    it for.

    ```mlir
    gpu.module @kernels {
      gpu.func @nothing() kernel {
        gpu.return
      }
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<GPUNonEmptyTargetArrayAttr>:$targets,
                       OptionalAttr<OffloadingTranslationAttr>:$offloadingHandler);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion";
  let hasVerifier = 1;
}

def GPU_BinaryOp : GPU_Op<"binary", [Symbol]>,
    GPU_Doc<"A compiled module", "Holds an object for each target. The handler says which one a launch uses.", "",
      [[{gpu.binary @kernels [#gpu.object<#nvvm.target, assembly = "...">]}]]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<OffloadingTranslationAttr>:$offloadingHandler,
                       ConfinedAttr<GPUObjectArrayAttr, [ArrayMinCount<1>]>:$objects);
  let assemblyFormat = "$sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects";
}

def GPU_OptionalDimSizeHintAttr : ConfinedAttr<OptionalAttr<DenseI32ArrayAttr>, [
  AttrConstraint<DenseArrayCount<3>.predicate, "with 3 elements (if present)">]>;

def GPU_GPUFuncOp : GPU_Op<"func",
    [HasParent<"GPUModuleOp">, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove, AffineScope]> {
  let summary = "A function that runs on a device";
  let description = [{
    With `kernel`, the host can launch it, and it returns nothing. `workgroup` declares buffers that the threads of a
    block share, and `private` buffers that each thread has to itself; both become further arguments of the body. A
    `known_…_size` is a promise about every launch.

    ```mlir
    gpu.module @kernels {
      gpu.func @stage(%x: f32) workgroup(%tile: memref<32xf32, #gpu.address_space<workgroup>>) kernel {
        %i = gpu.thread_id x
        memref.store %x, %tile[%i] : memref<32xf32, #gpu.address_space<workgroup>>
        gpu.return
      }
    }
    ```
  }];
  let arguments = (ins TypeAttrOf<FunctionType>:$function_type, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, OptionalAttr<DictArrayAttr>:$workgroup_attrib_attrs,
                       OptionalAttr<DictArrayAttr>:$private_attrib_attrs,
                       GPU_OptionalDimSizeHintAttr:$known_block_size, GPU_OptionalDimSizeHintAttr:$known_grid_size,
                       GPU_OptionalDimSizeHintAttr:$known_cluster_size);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def GPU_ReturnOp : GPU_Op<"return", [HasParent<"GPUFuncOp">, Pure, Terminator]>,
    GPU_Doc<"Leaves a `gpu.func`", "Its operands must have the function's result types.", "",
      ["gpu.module @helpers {", "  gpu.func @same(%x: f32) -> f32 {", "    gpu.return %x : f32", "  }", "}"]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

class GPU_LaunchSizes<Type size> {
  dag operands = (ins size:$gridSizeX, size:$gridSizeY, size:$gridSizeZ,
                      size:$blockSizeX, size:$blockSizeY, size:$blockSizeZ,
                      Optional<size>:$clusterSizeX, Optional<size>:$clusterSizeY, Optional<size>:$clusterSizeZ,
                      Optional<I32>:$dynamicSharedMemorySize);
}

def LaunchIndx : AnyTypeOf<[Index, I32, I64]>;

def GPU_LaunchFuncOp : GPU_AsyncOp<"launch_func",
    !con((ins SymbolRefAttr:$kernel), GPU_LaunchSizes<LaunchIndx>.operands,
         (ins Variadic<AnyType>:$kernelOperands, Optional<AnyType>:$asyncObject)), (outs), [{
      (`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel
      (`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)?
      `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
      `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`
      custom<LaunchDimType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY),
                            type($clusterSizeZ))
      (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
      custom<LaunchFuncOperands>($kernelOperands, type($kernelOperands)) attr-dict
    }], [AttrSizedOperandSegments,
         AllTypesMatch<["gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ"]>]> {
  let summary = "Launches a kernel by name";
  let description = [{
    Runs a kernel of a `gpu.module` or `gpu.binary` once for each thread of each block. The module around the launch must
    be marked `gpu.container_module`.

    ```mlir
    module attributes {gpu.container_module} {
      gpu.module @kernels {
        gpu.func @use(%x: f32) kernel {
          gpu.return
        }
      }
      func.func @main(%n: index, %one: index, %x: f32) {
        gpu.launch_func @kernels::@use blocks in (%n, %one, %one) threads in (%n, %one, %one) args(%x : f32)
        return
      }
    }
    ```
  }];
  let hasVerifier = 1;
}

defvar GPU_LaunchExample = [
  "gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one)",
  "           threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %one) {",
  "  memref.store %x, %square[%bx, %tx] : memref<?x?xf32>",
  "  gpu.terminator",
  "}"];
defvar GPU_LaunchGiven = "%n: index, %one: index, %x: f32, %square: memref<?x?xf32>";

def GPU_LaunchOp : GPU_Op<"launch",
      [AffineScope, AutomaticAllocationScope, AttrSizedOperandSegments, GPU_AsyncOpInterface, RecursiveMemoryEffects]>,
    GPU_Doc<"Launches its region as a kernel",
      "Runs the body once for each thread of each block. The body's arguments are the ids of the block and the thread,\n"
      "the sizes of the grid and the block, the same two for a cluster if there is one, and then its buffers, as in\n"
      "`gpu.func`. `module` and `function` are the names that `--gpu-kernel-outlining` gives the kernel.",
      GPU_LaunchGiven, GPU_LaunchExample> {
  let arguments = !con((ins Variadic<GPU_AsyncToken>:$asyncDependencies), GPU_LaunchSizes<Index>.operands,
                       (ins OptionalAttr<FlatSymbolRefAttr>:$module, OptionalAttr<FlatSymbolRefAttr>:$function));
  let results = (outs Optional<GPU_AsyncToken>:$asyncToken);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def GPU_TerminatorOp : GPU_Op<"terminator", [HasParent<"LaunchOp">, Pure, Terminator]>,
    GPU_Doc<"Leaves a `gpu.launch`", "Ends the thread that reaches it.", GPU_LaunchGiven, GPU_LaunchExample> {
  let assemblyFormat = "attr-dict";
}

def GPU_DynamicSharedMemoryOp : GPU_Op<"dynamic_shared_memory", [Pure]>,
    GPU_Doc<"The workgroup memory that the launch sized",
      "Gives the `dynamic_shared_memory_size` bytes that the threads of a block share. `memref.view` carves them up.",
      "", ["%bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>"]> {
  let results = (outs MemRefRankOf<[I8], [1]>:$resultMemref);
  let assemblyFormat = "attr-dict `:` type($resultMemref)";
  let hasVerifier = 1;
}

def GPU_PrintfOp : GPU_Op<"printf", [MemoryEffects<[MemWrite]>]>,
    GPU_Doc<"Prints from a kernel", "Formats its operands as C's `printf` does.",
      "%i: i32", [[{gpu.printf "thread %d\n", %i : i32}]]> {
  let arguments = (ins StrAttr:$format, Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>:$args);
  let assemblyFormat = "$format attr-dict (`,` $args^ `:` type($args))?";
}
