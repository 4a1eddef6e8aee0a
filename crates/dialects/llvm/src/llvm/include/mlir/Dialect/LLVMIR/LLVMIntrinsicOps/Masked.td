// Memory accesses under a mask. Part of `LLVMIntrinsicOps.td`.

def LLVM_MaskedLoadOp : LLVM_Intrinsic<"masked.load", [],
    (ins LLVM_Ptr:$data, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment,
    UnitAttr:$nontemporal),
    LLVM_vectorResult, !strconcat("operands", LLVM_signature)> {
  let description = [{
    Reads the lanes whose mask bit is set, and touches no memory for the others. Those come from `pass_thru`, or are
    poison without it.

    ```mlir
    // Given %p: !llvm.ptr, %mask: vector<4xi1>, %xs: vector<4xf32>
    %loaded = llvm.intr.masked.load %p, %mask, %xs {alignment = 4 : i32}
        : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    ```
  }];
}

def LLVM_MaskedStoreOp : LLVM_VoidIntrinsic<"masked.store",
    (ins LLVM_AnyVector:$value, LLVM_Ptr:$data, LLVM_Mask:$mask, I32Attr:$alignment),
    "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))"> {
  let description = [{
    Writes the lanes whose mask bit is set, and touches no memory for the others.

    ```mlir
    // Given %xs: vector<4xf32>, %p: !llvm.ptr, %mask: vector<4xi1>
    llvm.intr.masked.store %xs, %p, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    ```
  }];
}

let hasVerifier = 1 in {
  def LLVM_MaskedGatherOp : LLVM_Intrinsic<"masked.gather", [],
      (ins LLVM_PtrVector:$ptrs, LLVM_Mask:$mask, Variadic<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment),
      LLVM_vectorResult, !strconcat("operands", LLVM_signature)> {
    let description = [{
      Reads each lane whose mask bit is set from an address of its own. The others come from `pass_thru`, or are poison
      without it.

      ```mlir
      // Given %pointers: vector<4x!llvm.ptr>, %mask: vector<4xi1>, %xs: vector<4xf32>
      %gathered = llvm.intr.masked.gather %pointers, %mask, %xs {alignment = 4 : i32}
          : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
      ```
    }];
  }

  def LLVM_MaskedScatterOp : LLVM_VoidIntrinsic<"masked.scatter",
      (ins LLVM_AnyVector:$value, LLVM_PtrVector:$ptrs, LLVM_Mask:$mask, I32Attr:$alignment),
      "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)"> {
    let description = [{
      Writes each lane whose mask bit is set to an address of its own. Where addresses are equal, the highest lane wins.

      ```mlir
      // Given %xs: vector<4xf32>, %pointers: vector<4x!llvm.ptr>, %mask: vector<4xi1>
      llvm.intr.masked.scatter %xs, %pointers, %mask {alignment = 4 : i32}
          : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
      ```
    }];
  }
}

def LLVM_MaskedExpandLoadOp : LLVM_Intrinsic<"masked.expandload", [ArgAndResultAttrsOpInterface],
    !con((ins LLVM_Ptr:$ptr, LLVM_Mask:$mask, LLVM_AnyVector:$passthru), LLVM_parameterArgs)> {
  let description = [{
    Reads consecutive elements into the lanes whose mask bit is set. The others come from `passthru`.

    ```mlir
    // Given %p: !llvm.ptr, %mask: vector<4xi1>, %xs: vector<4xf32>
    %spread = "llvm.intr.masked.expandload"(%p, %mask, %xs)
        : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    ```
  }];
}

def LLVM_MaskedCompressStoreOp : LLVM_VoidIntrinsic<"masked.compressstore",
    !con((ins LLVM_AnyVector:$value, LLVM_Ptr:$ptr, LLVM_Mask:$mask), LLVM_parameterArgs), "",
    [ArgAndResultAttrsOpInterface]> {
  let description = [{
    Writes the lanes whose mask bit is set to consecutive elements, leaving no gaps.

    ```mlir
    // Given %xs: vector<4xf32>, %p: !llvm.ptr, %mask: vector<4xi1>
    "llvm.intr.masked.compressstore"(%xs, %p, %mask) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    ```
  }];
}
