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
  def cuf_AllocOp : cuf_Op<"alloc", "Allocates a local variable that the device can reach.", [AttrSizedOperandSegments]> {
    let arguments = !con(cuf_allocated, (ins cuf_DataAttributeAttr:$data_attr));
    let results = (outs Res<fir_ReferenceType, "", [MemAlloc]>:$ptr);
    let assemblyFormat = cuf_allocatedFormat # "attr-dict `->` qualified(type($ptr))";
  }
  def cuf_FreeOp : cuf_Op<"free", "Releases what `cuf.alloc` gave.", [MemoryEffects<[MemFree]>]> {
    let arguments = (ins Arg<AnyReferenceLike, "", [MemFree]>:$devptr, cuf_DataAttributeAttr:$data_attr);
    let assemblyFormat = "$devptr `:` qualified(type($devptr)) attr-dict";
  }
  def cuf_AllocateOp : cuf_Op<"allocate", "An ALLOCATE statement on device data.",
                              [AttrSizedOperandSegments, MemoryEffects<[MemAlloc]>]> {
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
    let arguments = !con(cuf_status, (ins cuf_DataAttributeAttr:$data_attr), cuf_statusFlags);
    let results = (outs AnyIntegerType:$stat);
    let assemblyFormat = "$box `:` qualified(type($box)) " # cuf_Clause<"errmsg">.result # "attr-dict `->` type($stat)";
  }
  def cuf_DataTransferOp : cuf_Op<"data_transfer", "An assignment to, from or within device memory."> {
    let arguments = (ins Arg<AnyType, "", [MemRead]>:$src, Arg<AnyRefOrBoxType, "", [MemWrite]>:$dst,
                         Optional<AnyShapeOrShiftType>:$shape, cuf_DataTransferKindAttr:$transfer_kind);
    let assemblyFormat = "$src `to` $dst (`,` $shape^ `:` type($shape))? attr-dict `:` type($src) `,` type($dst)";
  }
}

def cuf_SharedMemoryOp : cuf_Op<"shared_memory", "The address of a variable that a block's threads share.",
                                [AttrSizedOperandSegments, Pure]> {
  let arguments = !con(cuf_allocated,
                       (ins Optional<AnyIntegerType>:$offset, OptionalAttr<I64Attr>:$alignment, UnitAttr:$isStatic));
  let results = (outs fir_ReferenceType:$ptr);
  let assemblyFormat = !strconcat("(`[` $offset^ `:` type($offset) `]`)? ", cuf_allocatedFormat,
                         "(`align` $alignment^)? attr-dict `->` qualified(type($ptr))");
}
def cuf_SyncDescriptorOp : cuf_Op<"sync_descriptor", "Copies a global's descriptor from the host to the device."> {
  let arguments = (ins SymbolRefAttr:$globalName);
  let assemblyFormat = "$globalName attr-dict";
}
def cuf_DeviceAddressOp : cuf_Op<"device_address", "Where the device keeps its copy of a global."> {
  let arguments = (ins SymbolRefAttr:$hostSymbol);
  let results = (outs fir_ReferenceType:$addr);
  let assemblyFormat = "$hostSymbol attr-dict `->` type($addr)";
}

//--- Kernels.

def cuf_RegisterModuleOp : cuf_Op<"register_module", "Makes a module of device code known to the runtime."> {
  let arguments = (ins SymbolRefAttr:$name);
  let results = (outs LLVM_AnyPointer:$modulePtr);
  let assemblyFormat = "$name attr-dict `->` type($modulePtr)";
}

def cuf_AsyncToken : fir_Tested<"async token type", "::cuf::isAsyncToken">;

let hasVerifier = 1 in {
  def cuf_RegisterKernelOp : cuf_Op<"register_kernel", "Makes a kernel of a registered module known to the runtime."> {
    let arguments = (ins SymbolRefAttr:$name, LLVM_AnyPointer:$modulePtr);
    let assemblyFormat = "$name `(` $modulePtr `:` type($modulePtr) `)` attr-dict";
  }
  def cuf_KernelLaunchOp : cuf_Op<"kernel_launch", "A call with chevrons.", [CallOpInterface, AttrSizedOperandSegments]> {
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
    let arguments = (ins AnyTypeOf<[fir_ReferenceType, LLVM_AnyPointer]>:$stream);
    let results = (outs cuf_AsyncToken:$token);
    let assemblyFormat = "$stream attr-dict `:` type($stream)";
  }
}

#endif // MLIRS_CUF_CUFOPS_TD
