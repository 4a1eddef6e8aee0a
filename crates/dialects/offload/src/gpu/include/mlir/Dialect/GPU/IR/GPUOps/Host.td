// What the host does around a launch: memory, copies and waiting.

def GPU_WaitOp : GPU_AsyncOp<"wait", (ins), (outs), "attr-dict">,
    GPU_Doc<"Waits for tokens",
      "Holds the host until the tokens are ready. With `async` it holds nothing, and joins them into one token.", "",
      ["%start = gpu.wait async", "gpu.wait [%start]"]> {
  let hasCanonicalizer = 1;
}

def GPU_AllocOp : GPU_AsyncOp<"alloc",
      (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, UnitAttr:$hostShared),
      (outs Res<AnyMemRef, "", [MemAllocAt<0, FullEffect>]>:$memref),
      "(` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict "
      "`:` type($memref)", [AttrSizedOperandSegments]>,
    GPU_Doc<"Allocates device memory",
      "Takes a size for each `?`, as `memref.alloc` does. With `host_shared`, the host can use the memory too.",
      "%n: index", ["%buffer = gpu.alloc (%n) : memref<?xf32>"]> {
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def GPU_DeallocOp : GPU_AsyncOp<"dealloc", (ins Arg<AnyMemRef, "", [MemFreeAt<0, FullEffect>]>:$memref), (outs),
                                "$memref attr-dict `:` type($memref)">,
    GPU_Doc<"Frees device memory", "Gives back what `gpu.alloc` gave.",
      "%buffer: memref<8xf32>", ["gpu.dealloc %buffer : memref<8xf32>"]>;

defvar GPU_Destination = (ins Arg<AnyMemRef, "", [MemWriteAt<0, FullEffect>]>:$dst);

def GPU_MemcpyOp : GPU_AsyncOp<"memcpy",
      !con(GPU_Destination, (ins Arg<AnyMemRef, "", [MemReadAt<0, FullEffect>]>:$src)), (outs),
      "$dst `,` $src `:` type($dst) `,` type($src) attr-dict">,
    GPU_Doc<"Copies a buffer", "Copies the second buffer to the first. Each may be on the host or on the device.",
      "%to: memref<8xf32, 1>, %from: memref<8xf32>", ["gpu.memcpy %to, %from : memref<8xf32, 1>, memref<8xf32>"]> {
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def GPU_MemsetOp : GPU_AsyncOp<"memset", !con(GPU_Destination, (ins AnyType:$value)), (outs),
      "$dst `,` $value `:` type($dst) `,` type($value) attr-dict", [AllElementTypesMatch<["dst", "value"]>]>,
    GPU_Doc<"Fills a buffer", "Writes one value to every element.",
      "%buffer: memref<8xf32>, %x: f32", ["gpu.memset %buffer, %x : memref<8xf32>, f32"]> {
  let hasFolder = 1;
}

class GPU_RegistrationOp<string mnemonic, string brief, string words> : GPU_Op<mnemonic>,
    GPU_Doc<brief, words, "%buffer: memref<*xf32>", ["gpu." # mnemonic # " %buffer : memref<*xf32>"]> {
  let arguments = (ins AnyUnrankedMemRef:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def GPU_HostRegisterOp : GPU_RegistrationOp<"host_register", "Lets kernels use a host buffer",
  "Maps the buffer into the device's address space, so that it needs no copy.">;
def GPU_HostUnregisterOp : GPU_RegistrationOp<"host_unregister", "Takes a host buffer back from the device",
  "Undoes `gpu.host_register`.">;

def GPU_SetDefaultDeviceOp : GPU_Op<"set_default_device", [MemoryEffects<[MemWrite]>]>,
    GPU_Doc<"Chooses a device", "Later ops of this host thread use the device with that number.",
      "%device: i32", ["gpu.set_default_device %device"]> {
  let arguments = (ins I32:$devIndex);
  let assemblyFormat = "attr-dict $devIndex";
}
