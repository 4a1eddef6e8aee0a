// Accesses that no other thread can come between. Where `if` is false they are plain accesses.

#ifndef MLIRS_OPENACC_OPS_ATOMICS_TD
#define MLIRS_OPENACC_OPS_ATOMICS_TD

include "mlir/Dialect/OpenACC/OpenACCClauses.td"

class OpenACC_Atomic<string kind, string doc, dag own, string syntax, list<Trait> traits = []>
    : OpenACC_Op<"atomic." # kind, doc, traits, [OpenACC_If]> {
  let arguments = !con(own, clauseArguments);
  let assemblyFormat = clauseSyntax # syntax # " attr-dict";
}

def OpenACC_AtomicReadOp : OpenACC_Atomic<"read", "Reads `x` in one step, and stores the value to `v`",
    (ins OpenACC_PointerLikeType:$x, OpenACC_PointerLikeType:$v, TypeAttr:$element_type),
    "$v `=` $x `:` type($v) `,` type($x) `,` $element_type"> {
  let example = [{
    // Given %x: memref<i32>, %v: memref<i32>
    acc.atomic.read %v = %x : memref<i32>, memref<i32>, i32
  }];
  let hasVerifier = 1;
}

def OpenACC_AtomicWriteOp : OpenACC_Atomic<"write", "Stores a value to `x` in one step",
    (ins OpenACC_PointerLikeType:$x, AnyType:$expr), "$x `=` $expr `:` type($x) `,` type($expr)"> {
  let example = [{
    // Given %x: memref<i32>, %value: i32
    acc.atomic.write %x = %value : memref<i32>, i32
  }];
  let hasVerifier = 1;
}

def OpenACC_AtomicUpdateOp : OpenACC_Atomic<"update",
    "Replaces the value at `x`, in one step, by what its region makes of it",
    (ins Arg<OpenACC_PointerLikeType, "", [MemRead, MemWrite]>:$x), "$x `:` type($x) $region",
    [SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects]> {
  let example = [{
    // Given %x: memref<i32>, %more: i32
    acc.atomic.update %x : memref<i32> {
    ^bb0(%old: i32):
      %new = arith.addi %old, %more : i32
      acc.yield %new : i32
    }
  }];
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def OpenACC_AtomicCaptureOp : OpenACC_Atomic<"capture", "Makes one step of a read and a change of the same variable", (ins),
    "$region", [SingleBlockImplicitTerminator<"TerminatorOp">, RecursiveMemoryEffects]> {
  let example = [{
    // Given %x: memref<i32>, %old: memref<i32>, %new: i32
    acc.atomic.capture {
      acc.atomic.read %old = %x : memref<i32>, memref<i32>, i32
      acc.atomic.write %x = %new : memref<i32>, i32
    }
  }];
  let regions = (region SizedRegion<1>:$region);
  let hasRegionVerifier = 1;
}

#endif // MLIRS_OPENACC_OPS_ATOMICS_TD
