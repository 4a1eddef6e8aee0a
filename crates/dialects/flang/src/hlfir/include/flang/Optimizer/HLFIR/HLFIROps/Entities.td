// Ops of `hlfir` on variables and expressions.

#ifndef MLIRS_HLFIROPS_ENTITIES_TD
#define MLIRS_HLFIROPS_ENTITIES_TD

include "flang/Optimizer/HLFIR/HLFIROps/Base.td"

//--- Variables.

defvar hlfir_variableFlags = (ins OptionalAttr<fir_FortranVariableFlagsAttr>:$fortran_attrs);
defvar hlfir_resultShape = fir_Clauses<["shape", "typeparams"]>.result;

let hasVerifier = 1 in {
  def hlfir_DeclareOp : hlfir_SignedOp<"declare", "A variable: once with its bounds and lengths, and once as it was given.",
      fir_declarationTraits, fir_declaredFormat # fir_Clauses<["skip_rebox"]>.result,
      !con(fir_declared, (ins OptionalAttr<UnitAttr>:$skip_rebox, OptionalAttr<UI32Attr>:$dummy_arg_no)),
      (outs AnyFortranVariable, AnyRefOrBoxLike)> {
    let description = [{
      Records a variable's unique name, shape, lengths and attributes. Both results are the same memory. The first
      carries the bounds and lengths, in a descriptor if need be, and is what other `hlfir` ops take.

      ```mlir
      // Given %cell: !fir.ref<f32>
      %variable, %raw = hlfir.declare %cell {uniq_name = "_QFEx"} : (!fir.ref<f32>) -> (!fir.ref<f32>, !fir.ref<f32>)
      ```
    }];
  }

  def hlfir_DesignateOp : hlfir_SignedOp<"designate", "A component, element, section, substring or part of a variable.",
      [AttrSizedOperandSegments, fir_FortranVariableOpInterface, NoMemoryEffect, fir_View], !strconcat([{
        $memref (`{` $component^ `}`)? (`<` $component_shape^ `>`)? custom<DesignatorIndices>($indices, $is_triplet)
        (`substr` $substring^)? custom<DesignatorComplexPart>($complex_part)
      }], hlfir_resultShape),
      !con((ins AnyFortranVariable:$memref, OptionalAttr<StrAttr>:$component,
                Optional<AnyShapeOrShiftType>:$component_shape, Variadic<AnyIntegerType>:$indices,
                DenseBoolArrayAttr:$is_triplet, Variadic<AnyIntegerType>:$substring, OptionalAttr<BoolAttr>:$complex_part,
                Optional<AnyShapeOrShiftType>:$shape), fir_lengths, hlfir_variableFlags),
      (outs AnyFortranVariable)> {
    let description = [{
      Gives a part of a variable as a variable, and copies nothing. Subscripts and triplets are Fortran's, so they start
      at the lower bounds. A result that is an array needs a `shape`, and a string needs `typeparams`.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %i: index
      %element = hlfir.designate %array (%i) : (!fir.ref<!fir.array<8xf32>>, index) -> !fir.ref<f32>
      ```
    }];
  }

  def hlfir_ParentComponentOp : hlfir_SignedOp<"parent_comp", "The part of a variable that its type inherits.",
      [AttrSizedOperandSegments, fir_FortranVariableOpInterface], !strconcat("$memref", hlfir_resultShape),
      !con((ins AnyFortranVariable:$memref, Optional<AnyShapeType>:$shape), fir_lengths), (outs AnyFortranVariable)> {
    let description = [{
      Views a variable of an extended type as one of its parent type, and copies nothing. An array needs its `shape`.

      ```mlir
      // Given %child: !fir.ref<!fir.type<pixel{x:f32,color:i32}>>
      %parent = hlfir.parent_comp %child
          : (!fir.ref<!fir.type<pixel{x:f32,color:i32}>>) -> !fir.ref<!fir.type<point{x:f32}>>
      ```
    }];
  }
}

def hlfir_NullOp : hlfir_Op<"null", "NULL() with no MOLD.", [NoMemoryEffect, fir_FortranVariableOpInterface]> {
  let description = [{
    Gives a null address that has no type yet. Where it is used decides which kind of pointer it becomes.

    ```mlir
    %null = hlfir.null !fir.ref<none>
    ```
  }];
  let results = (outs AnyFortranVariable);
  let assemblyFormat = "type(results) attr-dict";
}

def hlfir_CopyInOp : hlfir_SignedOp<"copy_in", "A variable with no gaps, and whether that took a copy.",
    [MemoryEffects<[MemAlloc]>], "$var `to` $tempBox (`handle_optional` $var_is_present^)?",
    (ins Arg<fir_BaseBoxType, "", [MemRead]>:$var, Arg<AnyReferenceLike, "", [MemWrite]>:$tempBox,
         Optional<I1>:$var_is_present),
    (outs fir_BaseBoxType, I1)> {
  let description = [{
    Readies an actual argument for a dummy that must be contiguous. If it has gaps, it is copied to a temporary whose
    descriptor is kept at `tempBox`. `handle_optional` skips an absent one.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>, %holder: !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>
    %dense, %copied = hlfir.copy_in %box to %holder
        : (!fir.box<!fir.array<?xf32>>, !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>)
        -> (!fir.box<!fir.array<?xf32>>, i1)
    ```
  }];
}

def hlfir_CopyOutOp : hlfir_SignedOp<"copy_out", "Frees the copy that `hlfir.copy_in` made, perhaps copying it back.",
    [MemoryEffects<[MemFree]>], "$temp `,` $was_copied (`to` $var^)?",
    (ins Arg<AnyReferenceLike, "", [MemRead]>:$temp, I1:$was_copied, Arg<Optional<fir_BaseBoxType>, "", [MemWrite]>:$var),
    (outs)> {
  let description = [{
    Does nothing unless `was_copied` is true. With `to`, the temporary's elements first go back to the variable.

    ```mlir
    // Given %holder: !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>, %cond: i1, %box: !fir.box<!fir.array<?xf32>>
    hlfir.copy_out %holder, %cond to %box
        : (!fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>, i1, !fir.box<!fir.array<?xf32>>) -> ()
    ```
  }];
}

//--- Between variables and expressions.

def hlfir_AssociateOp : hlfir_SignedOp<"associate", "Gives a value an address, and says whether it must be freed.",
    [AttrSizedOperandSegments, fir_FortranVariableOpInterface, MemoryEffects<[MemAlloc]>],
    !strconcat("$source", fir_shape, fir_typeparams),
    !con((ins AnyFortranValue:$source, Optional<AnyShapeOrShiftType>:$shape), fir_lengths,
         (ins OptionalAttr<StrAttr>:$uniq_name), hlfir_variableFlags),
    (outs AnyFortranVariable, AnyRefOrBoxLike, I1)> {
  let description = [{
    Puts a value in memory, as when an expression is passed as an argument. The first two results are as those of
    `hlfir.declare`; the last two go to `hlfir.end_associate`.

    ```mlir
    // Given %x: f32
    %variable, %raw, %owned = hlfir.associate %x : (f32) -> (!fir.ref<f32>, !fir.ref<f32>, i1)
    hlfir.end_associate %raw, %owned : !fir.ref<f32>, i1
    ```
  }];
}

def hlfir_EndAssociateOp : hlfir_Op<"end_associate", "Ends what `hlfir.associate` began.", [MemoryEffects<[MemFree]>]> {
  let description = [{
    Ends the life of the variable, and frees its memory if `must_free` is true.

    ```mlir
    // Given %x: f32
    %variable, %raw, %owned = hlfir.associate %x : (f32) -> (!fir.ref<f32>, !fir.ref<f32>, i1)
    hlfir.end_associate %raw, %owned : !fir.ref<f32>, i1
    ```
  }];
  let arguments = (ins AnyRefOrBoxLike:$var, I1:$must_free);
  let assemblyFormat = "$var `,` $must_free attr-dict `:` type(operands)";
  let hasVerifier = 1;
}

def hlfir_AsExprOp : hlfir_SignedOp<"as_expr", "A variable's present value. With `move`, it takes over the storage.",
    [fir_TypedEffects], "$var (`move` $must_free^)?", (ins AnyFortranVariable:$var, Optional<I1>:$must_free),
    (outs hlfir_ExprType)> {
  let description = [{
    Makes an expression that later writes to the variable do not change. With `move` nothing is copied, the variable
    must not be used again, and the `i1` says whether its memory is to be freed.

    ```mlir
    // Given %array: !fir.ref<!fir.array<8xf32>>
    %value = hlfir.as_expr %array : (!fir.ref<!fir.array<8xf32>>) -> !hlfir.expr<8xf32>
    ```
  }];
}

//--- Expressions.

let hasVerifier = 1 in {
  def hlfir_ElementalOp : hlfir_Op<"elemental", "An array, as a function from indices to elements.",
      [RecursiveMemoryEffects, MemoryEffects<[MemAlloc]>, hlfir_ElementalOpInterface, AttrSizedOperandSegments]> {
    let description = [{
      Defines an array expression of a given shape, whose body computes the element at one-based indices. It need never
      be stored, since the body can be inlined where it is used. `unordered` lets the elements be computed in any order.

      ```mlir
      // Given %shape: !fir.shape<1>, %expr: !hlfir.expr<8xf32>
      %negated = hlfir.elemental %shape unordered : (!fir.shape<1>) -> !hlfir.expr<8xf32> {
      ^bb0(%k: index):
        %old = hlfir.apply %expr, %k : (!hlfir.expr<8xf32>, index) -> f32
        %new = arith.negf %old : f32
        hlfir.yield_element %new : f32
      }
      ```
    }];
    let arguments = !con((ins AnyShapeType:$shape), hlfir_elemental);
    let results = (outs hlfir_ExprType);
    let regions = (region SizedRegion<1>:$region);
    let assemblyFormat = hlfir_elementalFormat # "functional-type(operands, results) $region";
  }

  def hlfir_EvaluateInMemoryOp : hlfir_Op<"eval_in_mem", "The value that its region writes to an address.",
      [AttrSizedOperandSegments, RecursiveMemoryEffects, RecursivelySpeculatable,
       SingleBlockImplicitTerminator<"fir::FirEndOp">]> {
    let description = [{
      Makes an expression from code that needs memory to write it to, such as a call that returns an array. That memory
      may turn out to be the variable that is assigned, which saves a copy.

      ```mlir
      // Given %shape: !fir.shape<1>, %x: f32
      %value = hlfir.eval_in_mem shape %shape : (!fir.shape<1>) -> !hlfir.expr<8xf32> {
      ^bb0(%memory: !fir.ref<!fir.array<8xf32>>):
        hlfir.assign %x to %memory : f32, !fir.ref<!fir.array<8xf32>>
      }
      ```
    }];
    let arguments = !con((ins Optional<fir_ShapeType>:$shape), fir_lengths);
    let results = (outs hlfir_ExprType);
    let regions = (region SizedRegion<1>:$body);
    let assemblyFormat = fir_Signed<hlfir_resultShape>.assemblyFormat # " $body";
  }

  def hlfir_DestroyOp : hlfir_Op<"destroy", "The last use of an expression.", [MemoryEffects<[MemFree]>]> {
    let description = [{
      Marks where any memory that holds the expression can be freed. With `finalize`, a derived type's FINAL procedures
      run first.

      ```mlir
      // Given %expr: !hlfir.expr<8xf32>
      hlfir.destroy %expr : !hlfir.expr<8xf32>
      ```
    }];
    let arguments = (ins hlfir_ExprType:$expr, UnitAttr:$finalize);
    let assemblyFormat = "$expr (`finalize` $finalize^)? attr-dict `:` qualified(type($expr))";
  }

  def hlfir_ShapeOfOp : hlfir_SignedOp<"shape_of", "The shape of an expression.", [Pure], "$expr",
                                       (ins hlfir_ExprType:$expr), (outs fir_ShapeType)> {
    let description = [{
      Gives the extents of an array expression without computing its elements.

      ```mlir
      // Given %expr: !hlfir.expr<8xf32>
      %size = hlfir.shape_of %expr : (!hlfir.expr<8xf32>) -> !fir.shape<1>
      ```
    }];
  }

  def hlfir_GetExtentOp : hlfir_SignedOp<"get_extent", "One extent of a shape; `dim` counts from zero.", [Pure], "$shape",
                                         (ins fir_ShapeType:$shape, IndexAttr:$dim), (outs Index)> {
    let description = [{
      Reads the size of one dimension from a shape. `dim` must be below the rank.

      ```mlir
      // Given %shape: !fir.shape<1>
      %size = hlfir.get_extent %shape {dim = 0 : index} : (!fir.shape<1>) -> index
      ```
    }];
  }
}

def hlfir_YieldElementOp : hlfir_Op<"yield_element", "Gives an element of `hlfir.elemental`.",
                                    [Terminator, HasParent<"ElementalOp">, Pure]> {
  let description = [{
    Ends the body of `hlfir.elemental` with the scalar for the present indices.

    ```mlir
    // Given %shape: !fir.shape<1>, %expr: !hlfir.expr<8xf32>
    %negated = hlfir.elemental %shape unordered : (!fir.shape<1>) -> !hlfir.expr<8xf32> {
    ^bb0(%k: index):
      %old = hlfir.apply %expr, %k : (!hlfir.expr<8xf32>, index) -> f32
      %new = arith.negf %old : f32
      hlfir.yield_element %new : f32
    }
    ```
  }];
  let arguments = (ins AnyType:$element_value);
  let assemblyFormat = "$element_value attr-dict `:` type($element_value)";
}

def hlfir_ApplyOp : hlfir_SignedOp<"apply", "An element of an expression, by one-based indices.",
    [NoMemoryEffect, AttrSizedOperandSegments], !strconcat("$expr `,` $indices", fir_typeparams),
    !con((ins hlfir_ExprType:$expr, Variadic<Index>:$indices), fir_lengths), (outs AnyFortranValue:$element_value)> {
  let description = [{
    Gives one element of an array expression. On an `hlfir.elemental`, it can be replaced by that op's body.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>, %i: index
    %element = hlfir.apply %expr, %i : (!hlfir.expr<8xf32>, index) -> f32
    ```
  }];
}

def hlfir_GetLengthOp : hlfir_SignedOp<"get_length", "The length of a CHARACTER expression.", [Pure], "$expr",
                                       (ins AnyScalarOrArrayCharacterExpr:$expr), (outs Index)> {
  let description = [{
    Gives how many characters a string expression has, or each element of an array of them.

    ```mlir
    // Given %text: !hlfir.expr<!fir.char<1,?>>
    %length = hlfir.get_length %text : (!hlfir.expr<!fir.char<1,?>>) -> index
    ```
  }];
}

def hlfir_NoReassocOp : hlfir_Op<"no_reassoc", "Parentheses that must be honoured.",
                                 [NoMemoryEffect, SameOperandsAndResultType]> {
  let description = [{
    Gives its operand, which may be a variable or an expression, and keeps arithmetic from being regrouped across it.

    ```mlir
    // Given %x: f32
    %grouped = hlfir.no_reassoc %x : f32
    ```
  }];
  let arguments = (ins AnyFortranEntity:$val);
  let results = (outs AnyFortranEntity);
  let assemblyFormat = "$val attr-dict `:` type($val)";
}

#endif // MLIRS_HLFIROPS_ENTITIES_TD
