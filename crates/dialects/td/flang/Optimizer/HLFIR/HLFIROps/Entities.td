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
      (outs AnyFortranVariable, AnyRefOrBoxLike)>;

  def hlfir_DesignateOp : hlfir_SignedOp<"designate", "A component, element, section, substring or part of a variable.",
      [AttrSizedOperandSegments, fir_FortranVariableOpInterface, NoMemoryEffect, fir_View], !strconcat([{
        $memref (`{` $component^ `}`)? (`<` $component_shape^ `>`)? custom<DesignatorIndices>($indices, $is_triplet)
        (`substr` $substring^)? custom<DesignatorComplexPart>($complex_part)
      }], hlfir_resultShape),
      !con((ins AnyFortranVariable:$memref, OptionalAttr<StrAttr>:$component,
                Optional<AnyShapeOrShiftType>:$component_shape, Variadic<AnyIntegerType>:$indices,
                DenseBoolArrayAttr:$is_triplet, Variadic<AnyIntegerType>:$substring, OptionalAttr<BoolAttr>:$complex_part,
                Optional<AnyShapeOrShiftType>:$shape), fir_lengths, hlfir_variableFlags),
      (outs AnyFortranVariable)>;

  def hlfir_ParentComponentOp : hlfir_SignedOp<"parent_comp", "The part of a variable that its type inherits.",
      [AttrSizedOperandSegments, fir_FortranVariableOpInterface], !strconcat("$memref", hlfir_resultShape),
      !con((ins AnyFortranVariable:$memref, Optional<AnyShapeType>:$shape), fir_lengths), (outs AnyFortranVariable)>;
}

def hlfir_NullOp : hlfir_Op<"null", "NULL() with no MOLD.", [NoMemoryEffect, fir_FortranVariableOpInterface]> {
  let results = (outs AnyFortranVariable);
  let assemblyFormat = "type(results) attr-dict";
}

def hlfir_CopyInOp : hlfir_SignedOp<"copy_in", "A variable with no gaps, and whether that took a copy.",
    [MemoryEffects<[MemAlloc]>], "$var `to` $tempBox (`handle_optional` $var_is_present^)?",
    (ins Arg<fir_BaseBoxType, "", [MemRead]>:$var, Arg<AnyReferenceLike, "", [MemWrite]>:$tempBox,
         Optional<I1>:$var_is_present),
    (outs fir_BaseBoxType, I1)>;
def hlfir_CopyOutOp : hlfir_SignedOp<"copy_out", "Frees the copy that `hlfir.copy_in` made, perhaps copying it back.",
    [MemoryEffects<[MemFree]>], "$temp `,` $was_copied (`to` $var^)?",
    (ins Arg<AnyReferenceLike, "", [MemRead]>:$temp, I1:$was_copied, Arg<Optional<fir_BaseBoxType>, "", [MemWrite]>:$var),
    (outs)>;

//--- Between variables and expressions.

def hlfir_AssociateOp : hlfir_SignedOp<"associate", "Gives a value an address, and says whether it must be freed.",
    [AttrSizedOperandSegments, fir_FortranVariableOpInterface, MemoryEffects<[MemAlloc]>],
    !strconcat("$source", fir_shape, fir_typeparams),
    !con((ins AnyFortranValue:$source, Optional<AnyShapeOrShiftType>:$shape), fir_lengths,
         (ins OptionalAttr<StrAttr>:$uniq_name), hlfir_variableFlags),
    (outs AnyFortranVariable, AnyRefOrBoxLike, I1)>;
def hlfir_EndAssociateOp : hlfir_Op<"end_associate", "Ends what `hlfir.associate` began.", [MemoryEffects<[MemFree]>]> {
  let arguments = (ins AnyRefOrBoxLike:$var, I1:$must_free);
  let assemblyFormat = "$var `,` $must_free attr-dict `:` type(operands)";
  let hasVerifier = 1;
}
def hlfir_AsExprOp : hlfir_SignedOp<"as_expr", "A variable's present value. With `move`, it takes over the storage.",
    [fir_TypedEffects], "$var (`move` $must_free^)?", (ins AnyFortranVariable:$var, Optional<I1>:$must_free),
    (outs hlfir_ExprType)>;

//--- Expressions.

let hasVerifier = 1 in {
  def hlfir_ElementalOp : hlfir_Op<"elemental", "An array, as a function from indices to elements.",
      [RecursiveMemoryEffects, MemoryEffects<[MemAlloc]>, hlfir_ElementalOpInterface, AttrSizedOperandSegments]> {
    let arguments = !con((ins AnyShapeType:$shape), hlfir_elemental);
    let results = (outs hlfir_ExprType);
    let regions = (region SizedRegion<1>:$region);
    let assemblyFormat = hlfir_elementalFormat # "functional-type(operands, results) $region";
  }
  def hlfir_EvaluateInMemoryOp : hlfir_Op<"eval_in_mem", "The value that its region writes to an address.",
      [AttrSizedOperandSegments, RecursiveMemoryEffects, RecursivelySpeculatable,
       SingleBlockImplicitTerminator<"fir::FirEndOp">]> {
    let arguments = !con((ins Optional<fir_ShapeType>:$shape), fir_lengths);
    let results = (outs hlfir_ExprType);
    let regions = (region SizedRegion<1>:$body);
    let assemblyFormat = fir_Signed<hlfir_resultShape>.assemblyFormat # " $body";
  }
  def hlfir_DestroyOp : hlfir_Op<"destroy", "The last use of an expression.", [MemoryEffects<[MemFree]>]> {
    let arguments = (ins hlfir_ExprType:$expr, UnitAttr:$finalize);
    let assemblyFormat = "$expr (`finalize` $finalize^)? attr-dict `:` qualified(type($expr))";
  }
  def hlfir_ShapeOfOp : hlfir_SignedOp<"shape_of", "The shape of an expression.", [Pure], "$expr",
                                       (ins hlfir_ExprType:$expr), (outs fir_ShapeType)>;
  def hlfir_GetExtentOp : hlfir_SignedOp<"get_extent", "One extent of a shape; `dim` counts from zero.", [Pure], "$shape",
                                         (ins fir_ShapeType:$shape, IndexAttr:$dim), (outs Index)>;
}

def hlfir_YieldElementOp : hlfir_Op<"yield_element", "Gives an element of `hlfir.elemental`.",
                                    [Terminator, HasParent<"ElementalOp">, Pure]> {
  let arguments = (ins AnyType:$element_value);
  let assemblyFormat = "$element_value attr-dict `:` type($element_value)";
}
def hlfir_ApplyOp : hlfir_SignedOp<"apply", "An element of an expression, by one-based indices.",
    [NoMemoryEffect, AttrSizedOperandSegments], !strconcat("$expr `,` $indices", fir_typeparams),
    !con((ins hlfir_ExprType:$expr, Variadic<Index>:$indices), fir_lengths), (outs AnyFortranValue:$element_value)>;
def hlfir_GetLengthOp : hlfir_SignedOp<"get_length", "The length of a CHARACTER expression.", [Pure], "$expr",
                                       (ins AnyScalarOrArrayCharacterExpr:$expr), (outs Index)>;
def hlfir_NoReassocOp : hlfir_Op<"no_reassoc", "Parentheses that must be honoured.",
                                 [NoMemoryEffect, SameOperandsAndResultType]> {
  let arguments = (ins AnyFortranEntity:$val);
  let results = (outs AnyFortranEntity);
  let assemblyFormat = "$val attr-dict `:` type($val)";
}

#endif // MLIRS_HLFIROPS_ENTITIES_TD
