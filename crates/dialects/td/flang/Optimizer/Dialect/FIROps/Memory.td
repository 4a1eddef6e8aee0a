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
                                    AutomaticAllocationScopeResource>;
def fir_AllocMemOp : fir_AllocationOp<"allocmem", "Uninitialised heap memory.", (ins), fir_HeapType, DefaultResource>;

def fir_FreeMemOp : fir_Op<"freemem", "Releases what `fir.allocmem` gave.", [MemoryEffects<[MemFree]>]> {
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
def fir_LoadOp : fir_AccessOp<"load", "Reads the value at an address.", (ins)> { let results = (outs fir_Type:$res); }

def fir_PrefetchOp : fir_Op<"prefetch", "Hints that an address will be used soon.", [MemoryEffects<[MemAlloc]>]> {
  let arguments = (ins AnyReferenceLike:$memref, UnitAttr:$rw,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, UnitAttr:$cacheType);
  let hasCustomAssemblyFormat = 1;
}

def AnyRefOfConstantSizeAggregateType
    : fir_Tested<"a reference type to a constant size fir.array, fir.char, or fir.type",
                 "::fir::isRefOfConstantSizeAggregateType">;

let hasVerifier = 1 in {
  def fir_StoreOp : fir_AccessOp<"store", "Writes a value to an address.", (ins AnyType:$value)>;
  def fir_CopyOp : fir_Op<"copy", "Copies an aggregate whose size is constant.", [fir_TypedEffects]> {
    let arguments = (ins AnyRefOfConstantSizeAggregateType:$source, AnyRefOfConstantSizeAggregateType:$destination,
                         OptionalAttr<UnitAttr>:$no_overlap);
    let assemblyFormat = "$source `to` $destination (`no_overlap` $no_overlap^)? attr-dict `:` type(operands)";
  }
  def fir_SaveResultOp : fir_Op<"save_result", "Stores an aggregate that a call returned.", [AttrSizedOperandSegments]> {
    let arguments = !con((ins ArrayOrBoxOrRecord:$value, Arg<AnyReferenceLike, "", [MemWrite]>:$memref,
                              Optional<AnyShapeType>:$shape), fir_lengths);
    let assemblyFormat = !strconcat("$value `to` $memref", fir_shape, fir_typeparams, " attr-dict `:` type(operands)");
  }
  def fir_CharConvertOp : fir_Op<"char_convert", "Copies characters, changing their KIND."> {
    let arguments = (ins Arg<AnyReferenceLike, "", [MemRead]>:$from, AnyIntegerType:$count,
                         Arg<AnyReferenceLike, "", [MemWrite]>:$to);
    let assemblyFormat = "$from `for` $count `to` $to attr-dict `:` type(operands)";
  }
}

//--- Addresses.

def fir_CoordinateOp : fir_Op<"coordinate_of", "The address of a part of an aggregate.", [NoMemoryEffect, fir_View]> {
  let description = [{
    `field_indices` has an entry for each step: the position of a component, or the least `i32` where the step is
    the next operand of `coor`. Without it, every step is an operand.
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
def fir_FieldIndexOp : fir_PositionOp<"field_index", "Selects a component of a derived type.">;
def fir_LenParamIndexOp : fir_PositionOp<"len_param_index", "Selects a LEN parameter of a derived type.">;

//--- Variables.

def fir_DeclareOp : fir_Op<"declare", "Ties a Fortran variable's name and attributes to an address.",
                           fir_declarationTraits>, fir_Signed<fir_declaredFormat> {
  let arguments = !con(fir_declared, (ins OptionalAttr<UI32Attr>:$dummy_arg_no));
  let results = (outs AnyRefOrBox);
  let hasVerifier = 1;
}
def fir_DummyScopeOp : fir_Op<"dummy_scope", "Identifies one call's dummy arguments, even after inlining.",
                              [MemoryEffects<[MemWrite<DebuggingResource>]>]> {
  let results = (outs fir_DummyScopeType);
  let assemblyFormat = "attr-dict `:` type(results)";
}

#endif // MLIRS_FIROPS_MEMORY_TD
