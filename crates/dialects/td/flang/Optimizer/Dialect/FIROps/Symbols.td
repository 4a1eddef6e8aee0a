// Ops of `fir` that define globals, derived types and recipes, and what stands inside them.

#ifndef MLIRS_FIROPS_SYMBOLS_TD
#define MLIRS_FIROPS_SYMBOLS_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"

//--- Globals.

def fir_GlobalOp : fir_Op<"global", "A variable with static storage.", [IsolatedFromAbove, Symbol]> {
  let arguments = (ins StrAttr:$sym_name, SymbolRefAttr:$symref, TypeAttr:$type, OptionalAttr<AnyAttr>:$initVal,
                       OptionalAttr<UnitAttr>:$constant, OptionalAttr<UnitAttr>:$target, OptionalAttr<StrAttr>:$linkName,
                       OptionalAttr<cuf_DataAttributeAttr>:$data_attr, OptionalAttr<I64Attr>:$alignment);
  let regions = (region MaxSizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
}
def fir_HasValueOp : fir_Op<"has_value", "Gives a global its initial value.", [Terminator, HasParent<"GlobalOp">]> {
  let arguments = (ins AnyType:$resval);
  let assemblyFormat = "$resval attr-dict `:` type($resval)";
}
def fir_GlobalLenOp : fir_Op<"global_len", "Gives a global a LEN parameter."> {
  let arguments = (ins StrAttr:$lenparam, APIntAttr:$intval);
  let hasCustomAssemblyFormat = 1;
}
def fir_UseStmtOp : fir_Op<"use_stmt", "A USE statement, kept for debug information.",
                           [MemoryEffects<[MemWrite<DebuggingResource>]>]> {
  let arguments = (ins StrAttr:$module_name, OptionalAttr<ArrayAttr>:$only_symbols, OptionalAttr<ArrayAttr>:$renames);
  let assemblyFormat = "$module_name (`only_symbols` `[` $only_symbols^ `]`)? (`renames` `[` $renames^ `]`)? attr-dict";
}

//--- Derived types.

def fir_TypeInfoOp : fir_Op<"type_info", "What a derived type has beyond its layout.",
                            [IsolatedFromAbove, Symbol, SingleBlockImplicitTerminator<"FirEndOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type, OptionalAttr<TypeAttr>:$parent_type, UnitAttr:$abstract,
                       UnitAttr:$no_init, UnitAttr:$no_destroy, UnitAttr:$no_final);
  let regions = (region MaxSizedRegion<1>:$dispatch_table, MaxSizedRegion<1>:$component_info);
  let assemblyFormat = [{
    $sym_name (`abstract` $abstract^)? (`noinit` $no_init^)? (`nodestroy` $no_destroy^)? (`nofinal` $no_final^)?
    (`extends` $parent_type^)? attr-dict `:` $type
  }] # fir_Clauses<["dispatch_table", "component_info"]>.result;
  let hasVerifier = 1;
}
def fir_DTEntryOp : fir_Op<"dt_entry", "Binds a procedure to a type.", [HasParent<"TypeInfoOp">]> {
  let arguments = (ins StrAttr:$method, SymbolRefAttr:$proc, UnitAttr:$deferred);
  let hasCustomAssemblyFormat = 1;
}
def fir_DTComponentOp : fir_Op<"dt_component", "A component's lower bounds and default.", [HasParent<"TypeInfoOp">]> {
  let arguments = (ins StrAttr:$name, OptionalAttr<DenseI64ArrayAttr>:$lower_bounds,
                       OptionalAttr<FlatSymbolRefAttr>:$init_val);
  let assemblyFormat = "$name (`lbs` $lower_bounds^)? (`init` $init_val^)? attr-dict";
}

//--- Recipes for DO CONCURRENT.

let hasRegionVerifier = 1 in {
  def fir_LocalitySpecifierOp : fir_Op<"local", "How an iteration makes its own copy of a variable.", [IsolatedFromAbove]> {
    let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<AnyType>:$type,
                         LocalitySpecifierTypeAttr:$locality_specifier_type);
    let regions = (region AnyRegion:$init_region, AnyRegion:$copy_region, AnyRegion:$dealloc_region);
    let assemblyFormat = [{
      $locality_specifier_type $sym_name `:` $type
      (`init` $init_region^)? (`copy` $copy_region^)? (`dealloc` $dealloc_region^)? attr-dict
    }];
  }
  def fir_DeclareReductionOp : fir_Op<"declare_reduction", "How a reduction starts and combines its values.",
                                      [IsolatedFromAbove, Symbol]> {
    let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type, OptionalAttr<TypeAttr>:$byref_element_type);
    let regions = (region MaxSizedRegion<1>:$allocRegion, AnyRegion:$initializerRegion, AnyRegion:$reductionRegion,
                          AnyRegion:$atomicReductionRegion, AnyRegion:$cleanupRegion, AnyRegion:$dataPtrPtrRegion);
    let assemblyFormat = [{
      $sym_name `:` $type attr-dict-with-keyword (`alloc` $allocRegion^)? `init` $initializerRegion
      `combiner` $reductionRegion (`atomic` $atomicReductionRegion^)? (`cleanup` $cleanupRegion^)?
      (`data_ptr_ptr` $dataPtrPtrRegion^)?
    }];
  }
}
def fir_YieldOp : fir_Op<"yield", "Ends a region of a recipe.",
                         [Pure, ReturnLike, Terminator, ParentOneOf<["LocalitySpecifierOp", "DeclareReductionOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "(`(` $results^ `:` type($results) `)`)? attr-dict";
}

#endif // MLIRS_FIROPS_SYMBOLS_TD
