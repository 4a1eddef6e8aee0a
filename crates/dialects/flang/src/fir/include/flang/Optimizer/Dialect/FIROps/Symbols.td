// Ops of `fir` that define globals, derived types and recipes, and what stands inside them.

#ifndef MLIRS_FIROPS_SYMBOLS_TD
#define MLIRS_FIROPS_SYMBOLS_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"

//--- Globals.

def fir_GlobalOp : fir_Op<"global", "A variable with static storage.", [IsolatedFromAbove, Symbol]> {
  let description = [{
    Defines a module variable, a SAVEd variable or a COMMON block; `fir.address_of` gives its address. Its first value
    is an attribute, or what its region gives to `fir.has_value`. With neither it is a declaration.

    ```mlir
    fir.global internal @count : i32 {
      %zero = arith.constant 0 : i32
      fir.has_value %zero : i32
    }
    ```
  }];
  let arguments = (ins StrAttr:$sym_name, SymbolRefAttr:$symref, TypeAttr:$type, OptionalAttr<AnyAttr>:$initVal,
                       OptionalAttr<UnitAttr>:$constant, OptionalAttr<UnitAttr>:$target, OptionalAttr<StrAttr>:$linkName,
                       OptionalAttr<cuf_DataAttributeAttr>:$data_attr, OptionalAttr<I64Attr>:$alignment);
  let regions = (region MaxSizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
}

def fir_HasValueOp : fir_Op<"has_value", "Gives a global its initial value.", [Terminator, HasParent<"GlobalOp">]> {
  let description = [{
    Ends the region of `fir.global` with a constant of the global's type.

    ```mlir
    fir.global internal @count : i32 {
      %zero = arith.constant 0 : i32
      fir.has_value %zero : i32
    }
    ```
  }];
  let arguments = (ins AnyType:$resval);
  let assemblyFormat = "$resval attr-dict `:` type($resval)";
}

def fir_GlobalLenOp : fir_Op<"global_len", "Gives a global a LEN parameter."> {
  let description = [{
    Stands in the region of a global of a parameterised derived type, and gives the named LEN parameter its value.

    ```mlir
    fir.global @line : !fir.type<buffer(n:i32){size:i32}> {
      fir.global_len n, 80 : i32
      %value = fir.undefined !fir.type<buffer(n:i32){size:i32}>
      fir.has_value %value : !fir.type<buffer(n:i32){size:i32}>
    }
    ```
  }];
  let arguments = (ins StrAttr:$lenparam, APIntAttr:$intval);
  let hasCustomAssemblyFormat = 1;
}

def fir_UseStmtOp : fir_Op<"use_stmt", "A USE statement, kept for debug information.",
                           [MemoryEffects<[MemWrite<DebuggingResource>]>]> {
  let description = [{
    Records that a procedure uses a module, with its ONLY list and renames. It generates no code.

    ```mlir
    fir.use_stmt "physics" only_symbols [[@_QMphysicsEgravity]]
    ```
  }];
  let arguments = (ins StrAttr:$module_name, OptionalAttr<ArrayAttr>:$only_symbols, OptionalAttr<ArrayAttr>:$renames);
  let assemblyFormat = "$module_name (`only_symbols` `[` $only_symbols^ `]`)? (`renames` `[` $renames^ `]`)? attr-dict";
}

//--- Derived types.

def fir_TypeInfoOp : fir_Op<"type_info", "What a derived type has beyond its layout.",
                            [IsolatedFromAbove, Symbol, SingleBlockImplicitTerminator<"FirEndOp">]> {
  let description = [{
    Records a derived type's parent, its type-bound procedures and its components' defaults. `noinit`, `nodestroy` and
    `nofinal` say which work its objects do not need.

    ```mlir
    fir.type_info @point noinit nofinal : !fir.type<point{x:f32}> dispatch_table {
      fir.dt_entry "norm", @point_norm
    }
    ```
  }];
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
  let description = [{
    One row of the dispatch table in `fir.type_info`: the name that `fir.dispatch` looks up, and the procedure that it
    calls.

    ```mlir
    fir.type_info @point noinit nofinal : !fir.type<point{x:f32}> dispatch_table {
      fir.dt_entry "norm", @point_norm
    }
    ```
  }];
  let arguments = (ins StrAttr:$method, SymbolRefAttr:$proc, UnitAttr:$deferred);
  let hasCustomAssemblyFormat = 1;
}

def fir_DTComponentOp : fir_Op<"dt_component", "A component's lower bounds and default.", [HasParent<"TypeInfoOp">]> {
  let description = [{
    Stands in the `component_info` of `fir.type_info`. `lbs` gives lower bounds that are not 1, and `init` names a
    global that holds the default value.

    ```mlir
    fir.type_info @row : !fir.type<row{cells:!fir.array<8xf32>}> component_info {
      fir.dt_component "cells" lbs [0]
    }
    ```
  }];
  let arguments = (ins StrAttr:$name, OptionalAttr<DenseI64ArrayAttr>:$lower_bounds,
                       OptionalAttr<FlatSymbolRefAttr>:$init_val);
  let assemblyFormat = "$name (`lbs` $lower_bounds^)? (`init` $init_val^)? attr-dict";
}

//--- Recipes for DO CONCURRENT.

let hasRegionVerifier = 1 in {
  def fir_LocalitySpecifierOp
      : fir_Op<"local", "How an iteration makes its own copy of a variable.", [IsolatedFromAbove]> {
    let description = [{
      A recipe for a LOCAL or LOCAL_INIT variable, which `fir.do_concurrent.loop` refers to by name. Its regions set up
      the private copy, fill it from the original, and clean it up. Only `local_init` has a `copy` region.

      ```mlir
      fir.local {type = local_init} @own_x : f32 copy {
      ^bb0(%original: !fir.ref<f32>, %private: !fir.ref<f32>):
        %value = fir.load %original : !fir.ref<f32>
        fir.store %value to %private : !fir.ref<f32>
        fir.yield(%private : !fir.ref<f32>)
      }
      ```
    }];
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
    let description = [{
      A recipe for a REDUCE variable, which `fir.do_concurrent.loop` refers to by name. `init` yields the neutral value,
      and `combiner` makes one value of two. The other regions are optional.

      ```mlir
      fir.declare_reduction @sum : i32 init {
      ^bb0(%original: i32):
        %zero = arith.constant 0 : i32
        fir.yield(%zero : i32)
      } combiner {
      ^bb0(%left: i32, %right: i32):
        %sum = arith.addi %left, %right : i32
        fir.yield(%sum : i32)
      }
      ```
    }];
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
  let description = [{
    Hands back the value, if any, that a region of `fir.local` or `fir.declare_reduction` computes.

    ```mlir
    fir.declare_reduction @sum : i32 init {
    ^bb0(%original: i32):
      %zero = arith.constant 0 : i32
      fir.yield(%zero : i32)
    } combiner {
    ^bb0(%left: i32, %right: i32):
      %sum = arith.addi %left, %right : i32
      fir.yield(%sum : i32)
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "(`(` $results^ `:` type($results) `)`)? attr-dict";
}

#endif // MLIRS_FIROPS_SYMBOLS_TD
