// Ops of `fir` that allocate, address, read and write memory.

#ifndef MLIRS_FIROPS_MEMORY_TD
#define MLIRS_FIROPS_MEMORY_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"
include "flang/Optimizer/Dialect/FirAliasTagOpInterface.td"
include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"

//--- Allocation.

class fir_AllocationOp<string mnemonic, string doc, dag flags, Type result, Resource resource>
    : fir_Op<mnemonic, doc, [AttrSizedOperandSegments]> {
  let arguments = !con((ins TypeAttr:$in_type, OptionalAttr<StrAttr>:$uniq_name, OptionalAttr<StrAttr>:$bindc_name),
                       flags, fir_lengths, (ins Variadic<AnyIntegerType>:$shape));
  let results = (outs Res<result, "", [MemAlloc<resource>]>:$res);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def fir_AllocaOp : fir_AllocationOp<"alloca", "Uninitialised stack memory.", (ins UnitAttr:$pinned), fir_ReferenceType,
                                    AutomaticAllocationScopeResource> {
  let description = [{
    Reserves room for a value of a type until the procedure returns. Operands give any LEN parameters, in parentheses,
    and then the extents that the type leaves open. A `pinned` one is not moved out of its region.

    ```mlir
    // Given %n: index
    %local = fir.alloca !fir.array<?xf32>, %n {bindc_name = "work"}
    ```
  }];
}

def fir_AllocMemOp : fir_AllocationOp<"allocmem", "Uninitialised heap memory.", (ins), fir_HeapType, DefaultResource> {
  let description = [{
    Reserves room for a value of a type until `fir.freemem`. Operands give any LEN parameters, in parentheses, and then
    the extents that the type leaves open.

    ```mlir
    // Given %n: index
    %temporary = fir.allocmem !fir.array<?xf32>, %n
    ```
  }];
}

def fir_FreeMemOp : fir_Op<"freemem", "Releases what `fir.allocmem` gave.", [MemoryEffects<[MemFree]>]> {
  let description = [{
    Frees heap memory, which must not be used or freed again.

    ```mlir
    // Given %heap: !fir.heap<!fir.array<?xf32>>
    fir.freemem %heap : !fir.heap<!fir.array<?xf32>>
    ```
  }];
  let arguments = (ins Arg<fir_HeapType, "", [MemFree]>:$heapref);
  let assemblyFormat = "$heapref attr-dict `:` qualified(type($heapref))";
}

//--- Access.

class fir_AccessOp<string mnemonic, string doc, dag stored>
    : fir_Op<mnemonic, doc, [FirAliasTagOpInterface, fir_TypedEffects]> {
  let arguments = !con(stored, (ins AnyReferenceLike:$memref, OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa,
                                    UnitAttr:$nontemporal, OptionalAttr<LLVM_AccessGroupArrayAttr>:$accessGroups));
  let hasCustomAssemblyFormat = 1;
}

def fir_LoadOp : fir_AccessOp<"load", "Reads the value at an address.", (ins)> {
  let description = [{
    Gives the value that a reference, pointer or heap address refers to. Loading a descriptor takes a copy of it.

    ```mlir
    // Given %cell: !fir.ref<f32>
    %value = fir.load %cell : !fir.ref<f32>
    ```
  }];
  let results = (outs fir_Type:$res);
}

def fir_PrefetchOp : fir_Op<"prefetch", "Hints that an address will be used soon.", [MemoryEffects<[MemAlloc]>]> {
  let description = [{
    Asks for memory to be brought into the `data` or `instruction` cache, for a `read` or a `write`. `localityHint` runs
    from 0, used once, to 3, keep it close.

    ```mlir
    // Given %cell: !fir.ref<f32>
    fir.prefetch %cell {read, data, localityHint = 3 : i32} : !fir.ref<f32>
    ```
  }];
  let arguments = (ins AnyReferenceLike:$memref, UnitAttr:$rw,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, UnitAttr:$cacheType);
  let hasCustomAssemblyFormat = 1;
}

def AnyRefOfConstantSizeAggregateType
    : fir_Tested<"a reference type to a constant size fir.array, fir.char, or fir.type",
                 "::fir::isRefOfConstantSizeAggregateType">;

let hasVerifier = 1 in {
  def fir_StoreOp : fir_AccessOp<"store", "Writes a value to an address.", (ins AnyType:$value)> {
    let description = [{
      Writes a value, whose type must be the one that the address refers to.

      ```mlir
      // Given %x: f32, %cell: !fir.ref<f32>
      fir.store %x to %cell : !fir.ref<f32>
      ```
    }];
  }

  def fir_CopyOp : fir_Op<"copy", "Copies an aggregate whose size is constant.", [fir_TypedEffects]> {
    let description = [{
      Copies an array, string or derived type from one address to another, without making a value of it. The two may
      overlap unless `no_overlap` is given.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %copy: !fir.ref<!fir.array<8xf32>>
      fir.copy %array to %copy no_overlap : !fir.ref<!fir.array<8xf32>>, !fir.ref<!fir.array<8xf32>>
      ```
    }];
    let arguments = (ins AnyRefOfConstantSizeAggregateType:$source, AnyRefOfConstantSizeAggregateType:$destination,
                         OptionalAttr<UnitAttr>:$no_overlap);
    let assemblyFormat = "$source `to` $destination (`no_overlap` $no_overlap^)? attr-dict `:` type(operands)";
  }

  def fir_SaveResultOp
      : fir_Op<"save_result", "Stores an aggregate that a call returned.", [AttrSizedOperandSegments]> {
    let description = [{
      Names the memory for a function's array, derived type or descriptor result, with its shape and lengths. A later
      pass hands that memory to the callee as a hidden argument.

      ```mlir
      func.func private @samples() -> !fir.array<8xf32>
      func.func @keep(%array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>) {
        %result = fir.call @samples() : () -> !fir.array<8xf32>
        fir.save_result %result to %array(%shape) : !fir.array<8xf32>, !fir.ref<!fir.array<8xf32>>, !fir.shape<1>
        return
      }
      ```
    }];
    let arguments = !con((ins ArrayOrBoxOrRecord:$value, Arg<AnyReferenceLike, "", [MemWrite]>:$memref,
                              Optional<AnyShapeType>:$shape), fir_lengths);
    let assemblyFormat = !strconcat("$value `to` $memref", fir_shape, fir_typeparams, " attr-dict `:` type(operands)");
  }

  def fir_CharConvertOp : fir_Op<"char_convert", "Copies characters, changing their KIND."> {
    let description = [{
      Copies `count` characters between buffers of different KINDs. Each code is widened with zeros or cut; no encoding
      is translated.

      ```mlir
      // Given %chars: !fir.ref<!fir.char<1,?>>, %n: index, %wide: !fir.ref<!fir.char<4,?>>
      fir.char_convert %chars for %n to %wide : !fir.ref<!fir.char<1,?>>, index, !fir.ref<!fir.char<4,?>>
      ```
    }];
    let arguments = (ins Arg<AnyReferenceLike, "", [MemRead]>:$from, AnyIntegerType:$count,
                         Arg<AnyReferenceLike, "", [MemWrite]>:$to);
    let assemblyFormat = "$from `for` $count `to` $to attr-dict `:` type(operands)";
  }
}

//--- Addresses.

def fir_CoordinateOp : fir_Op<"coordinate_of", "The address of a part of an aggregate.", [NoMemoryEffect, fir_View]> {
  let description = [{
    Follows component names and zero-based indices into an aggregate, and reads none of its data.

    `field_indices` has an entry for each step: the position of a component, or the least `i32` where the step is the
    next operand of `coor`. Without it, every step is an operand.

    ```mlir
    // Given %array: !fir.ref<!fir.array<8xf32>>, %i: index
    %element = fir.coordinate_of %array, %i : (!fir.ref<!fir.array<8xf32>>, index) -> !fir.ref<f32>
    ```
  }];
  let arguments = (ins AnyRefOrBox:$ref, Variadic<AnyCoordinateType>:$coor, TypeAttr:$baseType,
                       OptionalAttr<DenseI32ArrayAttr>:$field_indices);
  let results = (outs RefOrLLVMPtr);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

class fir_PositionOp<string mnemonic, string doc> : fir_Op<mnemonic, doc, [NoMemoryEffect]> {
  let arguments = !con((ins StrAttr:$field_id, TypeAttr:$on_type), fir_lengths);
  let results = (outs fir_Type:$res);
  let hasCustomAssemblyFormat = 1;
}

def fir_FieldIndexOp : fir_PositionOp<"field_index", "Selects a component of a derived type."> {
  let description = [{
    Makes a value that stands for a named component, for `fir.coordinate_of` or the path of `fir.slice`.

    ```mlir
    %field = fir.field_index x, !fir.type<point{x:f32}>
    ```
  }];
}

def fir_LenParamIndexOp : fir_PositionOp<"len_param_index", "Selects a LEN parameter of a derived type."> {
  let description = [{
    Makes a value that stands for a named LEN parameter, by which `fir.coordinate_of` finds it in a descriptor.

    ```mlir
    %parameter = fir.len_param_index n, !fir.type<buffer(n:i32){size:i32}>
    ```
  }];
}

//--- Variables.

def fir_DeclareOp : fir_Op<"declare", "Ties a Fortran variable's name and attributes to an address.",
                           fir_declarationTraits>, fir_Signed<fir_declaredFormat> {
  let description = [{
    Gives its address back, and records the variable's unique name, shape, lengths and attributes for alias analysis and
    debug information. It generates no code.

    ```mlir
    // Given %array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>
    %variable = fir.declare %array(%shape) {uniq_name = "_QFEa"}
        : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>) -> !fir.ref<!fir.array<8xf32>>
    ```
  }];
  let arguments = !con(fir_declared, (ins OptionalAttr<UI32Attr>:$dummy_arg_no));
  let results = (outs AnyRefOrBox);
  let hasVerifier = 1;
}

def fir_DummyScopeOp : fir_Op<"dummy_scope", "Identifies one call's dummy arguments, even after inlining.",
                              [MemoryEffects<[MemWrite<DebuggingResource>]>]> {
  let description = [{
    Gives a value that the declarations of a procedure's dummy arguments share. Fortran's rule that they do not alias
    holds only among those with the same scope.

    ```mlir
    // Given %cell: !fir.ref<f32>
    %scope = fir.dummy_scope : !fir.dscope
    %dummy = fir.declare %cell dummy_scope %scope {uniq_name = "_QFfEx"}
        : (!fir.ref<f32>, !fir.dscope) -> !fir.ref<f32>
    ```
  }];
  let results = (outs fir_DummyScopeType);
  let assemblyFormat = "attr-dict `:` type(results)";
}

#endif // MLIRS_FIROPS_MEMORY_TD
