// The ops of `cuf`.

#ifndef MLIRS_CUF_CUFOPS_TD
#define MLIRS_CUF_CUFOPS_TD

include "flang/Optimizer/Dialect/CUF/Attributes/CUFAttr.td"
include "flang/Optimizer/Dialect/FIRAttr.td"
include "flang/Optimizer/Dialect/FIRTypes.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

class cuf_Op<string mnemonic, string doc, list<Trait> traits = []> : Op<CUFDialect, mnemonic, traits> {
  let summary = doc;
}

//--- Memory.

defvar cuf_allocated = (ins TypeAttr:$in_type, OptionalAttr<StrAttr>:$uniq_name, OptionalAttr<StrAttr>:$bindc_name,
                            Variadic<AnyIntegerType>:$typeparams, Variadic<AnyIntegerType>:$shape);
defvar cuf_allocatedFormat = "$in_type (`(` $typeparams^ `:` type($typeparams) `)`)? (`,` $shape^ `:` type($shape))? ";

// `name(%value : type)`, if the operand `name` is there.
class cuf_Clause<string name> : StrFunc<"(`" # name # "` `(` $" # name # "^ `:` type($" # name # ") `)`)? ">;
defvar cuf_status = (ins Arg<fir_ReferenceType, "", [MemRead, MemWrite]>:$box,
                         Arg<Optional<AnyRefOrBoxType>, "", [MemWrite]>:$errmsg);
defvar cuf_statusFlags = (ins UnitAttr:$hasStat, UnitAttr:$hasDoubleDescriptor, UnitAttr:$pointer);

let hasVerifier = 1 in {
  def cuf_AllocOp
      : cuf_Op<"alloc", "Allocates a local variable that the device can reach.", [AttrSizedOperandSegments]> {
    let description = [{
      Reserves memory for a variable of a host procedure whose `data_attr` is `device`, `managed`, `unified` or
      `pinned`. It lasts until `cuf.free`.

      ```mlir
      %local = cuf.alloc !fir.array<8xf32> {data_attr = #cuf.cuda<device>} -> !fir.ref<!fir.array<8xf32>>
      ```
    }];
    let arguments = !con(cuf_allocated, (ins cuf_DataAttributeAttr:$data_attr));
    let results = (outs Res<fir_ReferenceType, "", [MemAlloc]>:$ptr);
    let assemblyFormat = cuf_allocatedFormat # "attr-dict `->` qualified(type($ptr))";
  }

  def cuf_FreeOp : cuf_Op<"free", "Releases what `cuf.alloc` gave.", [MemoryEffects<[MemFree]>]> {
    let description = [{
      Frees a local variable's memory as its procedure ends. `data_attr` must be the one that it was allocated with.

      ```mlir
      // Given %device: !fir.ref<!fir.array<8xf32>>
      cuf.free %device : !fir.ref<!fir.array<8xf32>> {data_attr = #cuf.cuda<device>}
      ```
    }];
    let arguments = (ins Arg<AnyReferenceLike, "", [MemFree]>:$devptr, cuf_DataAttributeAttr:$data_attr);
    let assemblyFormat = "$devptr `:` qualified(type($devptr)) attr-dict";
  }

  def cuf_AllocateOp : cuf_Op<"allocate", "An ALLOCATE statement on device data.",
                              [AttrSizedOperandSegments, MemoryEffects<[MemAlloc]>]> {
    let description = [{
      Allocates the data of the descriptor at `box`, and gives a status that is zero on success. `hasStat` says that the
      program handles failure itself, which `errmsg` requires. `stream` and `pinned` exclude each other.

      ```mlir
      // Given %allocatable: !fir.ref<!fir.box<!fir.heap<f32>>>
      %status = cuf.allocate %allocatable : !fir.ref<!fir.box<!fir.heap<f32>>>
          {data_attr = #cuf.cuda<device>} -> i32
      ```
    }];
    let arguments = !con(cuf_status,
        (ins Optional<fir_ReferenceType>:$stream, Arg<Optional<AnyRefOrBoxType>, "", [MemWrite]>:$pinned,
             Arg<Optional<AnyRefOrBoxType>, "", [MemRead]>:$source, OptionalAttr<cuf_DataAttributeAttr>:$data_attr),
        cuf_statusFlags, (ins UnitAttr:$device_source));
    let results = (outs AnyIntegerType:$stat);
    let assemblyFormat = "$box `:` qualified(type($box)) "
        # !interleave(!foreach(name, ["source", "errmsg", "stream", "pinned"], cuf_Clause<name>.result), "")
        # "attr-dict `->` type($stat)";
  }

  def cuf_DeallocateOp : cuf_Op<"deallocate", "A DEALLOCATE statement on device data.", [MemoryEffects<[MemFree]>]> {
    let description = [{
      Frees the data of the descriptor at `box`, and gives a status that is zero on success. `hasStat` says that the
      program handles failure itself, which `errmsg` requires.

      ```mlir
      // Given %allocatable: !fir.ref<!fir.box<!fir.heap<f32>>>
      %status = cuf.deallocate %allocatable : !fir.ref<!fir.box<!fir.heap<f32>>>
          {data_attr = #cuf.cuda<device>} -> i32
      ```
    }];
    let arguments = !con(cuf_status, (ins cuf_DataAttributeAttr:$data_attr), cuf_statusFlags);
    let results = (outs AnyIntegerType:$stat);
    let assemblyFormat = "$box `:` qualified(type($box)) " # cuf_Clause<"errmsg">.result # "attr-dict `->` type($stat)";
  }

  def cuf_DataTransferOp : cuf_Op<"data_transfer", "An assignment to, from or within device memory."> {
    let description = [{
      Copies `src` to `dst` in the direction that `transfer_kind` gives. A `shape` gives the extents of an array that
      has no descriptor.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %device: !fir.ref<!fir.array<8xf32>>
      cuf.data_transfer %array to %device {transfer_kind = #cuf.cuda_transfer<host_device>}
          : !fir.ref<!fir.array<8xf32>>, !fir.ref<!fir.array<8xf32>>
      ```
    }];
    let arguments = (ins Arg<AnyType, "", [MemRead]>:$src, Arg<AnyRefOrBoxType, "", [MemWrite]>:$dst,
                         Optional<AnyShapeOrShiftType>:$shape, cuf_DataTransferKindAttr:$transfer_kind);
    let assemblyFormat = "$src `to` $dst (`,` $shape^ `:` type($shape))? attr-dict `:` type($src) `,` type($dst)";
  }
}

def cuf_SharedMemoryOp : cuf_Op<"shared_memory", "The address of a variable that a block's threads share.",
                                [AttrSizedOperandSegments, Pure]> {
  let description = [{
    Stands in device code for a variable with the SHARED attribute. A later pass sets `offset`, its place in the block's
    shared memory.

    ```mlir
    %tile = cuf.shared_memory !fir.array<32xf32> {bindc_name = "tile"} -> !fir.ref<!fir.array<32xf32>>
    ```
  }];
  let arguments = !con(cuf_allocated,
                       (ins Optional<AnyIntegerType>:$offset, OptionalAttr<I64Attr>:$alignment, UnitAttr:$isStatic));
  let results = (outs fir_ReferenceType:$ptr);
  let assemblyFormat = !strconcat("(`[` $offset^ `:` type($offset) `]`)? ", cuf_allocatedFormat,
                         "(`align` $alignment^)? attr-dict `->` qualified(type($ptr))");
}

def cuf_SyncDescriptorOp : cuf_Op<"sync_descriptor", "Copies a global's descriptor from the host to the device."> {
  let description = [{
    Brings the device's copy of a module variable's descriptor up to date, after the host has allocated or associated
    it.

    ```mlir
    fir.global @samples {data_attr = #cuf.cuda<device>} : !fir.box<!fir.heap<f32>>
    cuf.sync_descriptor @samples
    ```
  }];
  let arguments = (ins SymbolRefAttr:$globalName);
  let assemblyFormat = "$globalName attr-dict";
}

def cuf_DeviceAddressOp : cuf_Op<"device_address", "Where the device keeps its copy of a global."> {
  let description = [{
    Gives host code the device address that belongs to a global, for transfers and kernel arguments.

    ```mlir
    fir.global @limit {data_attr = #cuf.cuda<device>} : i32
    %address = cuf.device_address @limit -> !fir.ref<i32>
    ```
  }];
  let arguments = (ins SymbolRefAttr:$hostSymbol);
  let results = (outs fir_ReferenceType:$addr);
  let assemblyFormat = "$hostSymbol attr-dict `->` type($addr)";
}

//--- Kernels.

def cuf_RegisterModuleOp : cuf_Op<"register_module", "Makes a module of device code known to the runtime."> {
  let description = [{
    Registers the named GPU module as the program starts, and gives the handle that `cuf.register_kernel` takes.

    ```mlir
    %handle = cuf.register_module @device_code -> !llvm.ptr
    ```
  }];
  let arguments = (ins SymbolRefAttr:$name);
  let results = (outs LLVM_AnyPointer:$modulePtr);
  let assemblyFormat = "$name attr-dict `->` type($modulePtr)";
}

def cuf_AsyncToken : fir_Tested<"async token type", "::cuf::isAsyncToken">;

let hasVerifier = 1 in {
  def cuf_RegisterKernelOp : cuf_Op<"register_kernel", "Makes a kernel of a registered module known to the runtime."> {
    let description = [{
      Registers a kernel, so that the host can launch it. The name has two parts: the GPU module, and the kernel in it.

      ```mlir
      gpu.module @device_code {
        gpu.func @scale() kernel {
          gpu.return
        }
      }
      func.func @register(%module: !llvm.ptr) {
        cuf.register_kernel @device_code::@scale(%module : !llvm.ptr)
        return
      }
      ```
    }];
    let arguments = (ins SymbolRefAttr:$name, LLVM_AnyPointer:$modulePtr);
    let assemblyFormat = "$name `(` $modulePtr `:` type($modulePtr) `)` attr-dict";
  }

  def cuf_KernelLaunchOp
      : cuf_Op<"kernel_launch", "A call with chevrons.", [CallOpInterface, AttrSizedOperandSegments]> {
    let description = [{
      Starts a kernel on a grid of blocks of threads, each with three sizes. The bytes of dynamic shared memory and a
      stream may follow. It does not wait for the kernel to end.

      ```mlir
      func.func private @scale(!fir.ref<f32>)
      func.func @launch(%blocks: i32, %threads: i32, %one: i32, %cell: !fir.ref<f32>) {
        cuf.kernel_launch @scale<<<%blocks, %one, %one, %threads, %one, %one>>>(%cell) : (!fir.ref<f32>)
        return
      }
      ```
    }];
    let arguments = (ins SymbolRefAttr:$callee, I32:$grid_x, I32:$grid_y, I32:$grid_z, I32:$block_x, I32:$block_y,
                         I32:$block_z, Optional<I32>:$bytes, Optional<fir_ReferenceType>:$stream, Variadic<AnyType>:$args,
                         OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
    let assemblyFormat = [{
      $callee `<` `<` `<` $grid_x `,` $grid_y `,` $grid_z `,` $block_x `,` $block_y `,` $block_z
      (`,` $bytes^ (`,` $stream^ `:` type($stream))?)? `>` `>` `>` `` `(` $args `)` (`:` `(` type($args)^ `)`)? attr-dict
    }];
  }

  def cuf_KernelOp : cuf_Op<"kernel", "A loop nest that runs on the device. No grid or block sizes means `*`.",
                            [AttrSizedOperandSegments, LoopLikeOpInterface]> {
    let description = [{
      The loops under a `!$cuf kernel do` directive, whose iterations are spread over the device's threads. Upper bounds
      are included. `reduce` lists the variables into which iterations combine values.

      ```mlir
      // Given %threads: i32, %lo: index, %hi: index, %step: index, %device: !fir.ref<!fir.array<8xf32>>, %x: f32
      cuf.kernel<<<*, %threads>>> (%k : index) = (%lo : index) to (%hi : index) step (%step : index) {
        %element = hlfir.designate %device (%k) : (!fir.ref<!fir.array<8xf32>>, index) -> !fir.ref<f32>
        fir.store %x to %element : !fir.ref<f32>
        "fir.end"() : () -> ()
      }
      ```
    }];
    let arguments = (ins Variadic<I32>:$grid, Variadic<I32>:$block, Optional<fir_ReferenceType>:$stream,
                         Variadic<Index>:$lowerbound, Variadic<Index>:$upperbound, Variadic<Index>:$step,
                         OptionalAttr<I64Attr>:$n, Variadic<AnyType>:$reduceOperands, OptionalAttr<ArrayAttr>:$reduceAttrs);
    let regions = (region AnyRegion:$region);
    let assemblyFormat = [{
      `<` `<` `<` custom<CUFKernelValues>($grid, type($grid)) `,` custom<CUFKernelValues>($block, type($block))
      (`,` `stream` `=` $stream^ `:` qualified(type($stream)))? `>` `>` `>`
      (`reduce` `(` $reduceOperands^ `:` type($reduceOperands) `:` $reduceAttrs `)`)?
      custom<CUFKernelLoopControl>($region, $lowerbound, type($lowerbound), $upperbound, type($upperbound),
                                   $step, type($step))
      attr-dict
    }];
  }

  def cuf_StreamCastOp : cuf_Op<"stream_cast", "A CUDA stream as a `!gpu.async.token`.",
                                [NoMemoryEffect, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
    let description = [{
      Lets ops of the `gpu` dialect run on a CUDA Fortran stream. The operand is the address of the stream's 64-bit
      handle.

      ```mlir
      // Given %stream: !fir.ref<i64>
      %token = cuf.stream_cast %stream : !fir.ref<i64>
      ```
    }];
    let arguments = (ins AnyTypeOf<[fir_ReferenceType, LLVM_AnyPointer]>:$stream);
    let results = (outs cuf_AsyncToken:$token);
    let assemblyFormat = "$stream attr-dict `:` type($stream)";
  }
}

#endif // MLIRS_CUF_CUFOPS_TD
