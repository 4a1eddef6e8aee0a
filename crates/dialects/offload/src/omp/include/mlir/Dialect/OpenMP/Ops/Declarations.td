// How variables are made private, reduced and allocated.

#ifndef MLIRS_OPENMP_OPS_DECLARATIONS_TD
#define MLIRS_OPENMP_OPS_DECLARATIONS_TD

include "mlir/Dialect/OpenMP/OpenMPClauses.td"

def PrivateClauseOp : OpenMP_Op<"private", "Says how a `private` clause makes a thread's own copy of a variable",
    [IsolatedFromAbove]> {
  let details = "`init` and `copy` get the original and the copy; only a `firstprivate` one has `copy`.";
  let example = [{
    omp.private {type = firstprivate} @own : i32 copy {
    ^bb0(%original: !llvm.ptr, %copy: !llvm.ptr):
      %value = llvm.load %original : !llvm.ptr -> i32
      llvm.store %value, %copy : i32, !llvm.ptr
      omp.yield(%copy : !llvm.ptr)
    }
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<AnyType>:$type, DataSharingClauseTypeAttr:$data_sharing_type);
  let regions = (region AnyRegion:$init_region, AnyRegion:$copy_region, AnyRegion:$dealloc_region);
  let assemblyFormat = [{
    $data_sharing_type $sym_name `:` $type (`init` $init_region^)? (`copy` $copy_region^)? (`dealloc` $dealloc_region^)?
    attr-dict
  }];
  let hasRegionVerifier = 1;
}

def DeclareReductionOp : OpenMP_Op<"declare_reduction", "Says how a `reduction` clause starts and combines values",
    [IsolatedFromAbove, Symbol]> {
  let details = "`alloc`, `cleanup` and `data_ptr_ptr` serve one that works on addresses; `atomic` combines in memory.";
  let example = [{
    omp.declare_reduction @sum : f32 init {
    ^bb0(%original: f32):
      %zero = arith.constant 0.0 : f32
      omp.yield(%zero : f32)
    } combiner {
    ^bb0(%left: f32, %right: f32):
      %sum = arith.addf %left, %right : f32
      omp.yield(%sum : f32)
    }
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type, OptionalAttr<TypeAttr>:$byref_element_type);
  let regions = (region MaxSizedRegion<1>:$allocRegion, AnyRegion:$initializerRegion, AnyRegion:$reductionRegion,
                        AnyRegion:$atomicReductionRegion, AnyRegion:$cleanupRegion, MaxSizedRegion<1>:$dataPtrPtrRegion);
  let assemblyFormat = [{
    $sym_name `:` $type attr-dict-with-keyword (`alloc` $allocRegion^)? `init` $initializerRegion
    `combiner` $reductionRegion (`atomic` $atomicReductionRegion^)? (`cleanup` $cleanupRegion^)?
    (`data_ptr_ptr` $dataPtrPtrRegion^)?
  }];
  let hasRegionVerifier = 1;
}

def ThreadprivateOp : OpenMP_Op<"threadprivate", "Gives the address of the current thread's copy of a global",
    [AllTypesMatch<["sym_addr", "tls_addr"]>]> {
  let example = [{
    // Given %global: !llvm.ptr
    %own = omp.threadprivate %global : !llvm.ptr -> !llvm.ptr
  }];
  let arguments = (ins OpenMP_PointerLikeType:$sym_addr);
  let results = (outs OpenMP_PointerLikeType:$tls_addr);
  let assemblyFormat = "$sym_addr `:` type($sym_addr) `->` type($tls_addr) attr-dict";
}

def AllocateDirOp : OpenMP_Op<"allocate_dir", "Chooses the allocator and the alignment of variables",
    [AttrSizedOperandSegments], [OpenMP_Align, OpenMP_Allocator]> {
  let example = [{
    // Given %x: memref<16xf32>
    omp.allocate_dir(%x : memref<16xf32>) align(64)
  }];
  let arguments = !con((ins Variadic<AnyType>:$varList), clauseArguments);
  let assemblyFormat = "`(` $varList `:` type($varList) `)`" # clauseSyntax # "attr-dict";
  let hasVerifier = 1;
}

#endif // MLIRS_OPENMP_OPS_DECLARATIONS_TD
