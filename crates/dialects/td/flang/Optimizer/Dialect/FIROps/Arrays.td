// Ops of `fir` on shapes, array elements and whole array values.

#ifndef MLIRS_FIROPS_ARRAYS_TD
#define MLIRS_FIROPS_ARRAYS_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"

def fir_AssumedSizeExtentOp : fir_Op<"assumed_size_extent", "The extent `*`.", [NoMemoryEffect]> {
  let results = (outs Index);
  let assemblyFormat = "attr-dict `:` type(results)";
}
def fir_ArrayAmendOp : fir_Op<"array_amend", "An array value after a write through `fir.array_access`.", [NoMemoryEffect]>,
                       fir_Signed<"$sequence `,` $memref"> {
  let arguments = (ins fir_SequenceType:$sequence, fir_ReferenceType:$memref);
  let results = (outs fir_SequenceType);
}

defvar fir_section = (ins AnyRefOrBox:$memref, Optional<AnyShapeOrShiftType>:$shape, Optional<fir_SliceType>:$slice);
defvar fir_subscripts = !con((ins Variadic<AnyCoordinateType>:$indices), fir_lengths);

let hasVerifier = 1 in {
  //--- Shapes.

  class fir_BoundsOp<string mnemonic, string doc, string operands, Type result>
      : fir_Op<mnemonic, doc, [NoMemoryEffect]>, fir_Signed<"operands"> {
    let arguments = !dag(ins, [Variadic<AnyIntegerType>], [operands]);
    let results = (outs result);
  }
  def fir_ShapeOp : fir_BoundsOp<"shape", "An extent for each dimension.", "extents", fir_ShapeType>;
  def fir_ShiftOp : fir_BoundsOp<"shift", "A lower bound for each dimension.", "origins", fir_ShiftType>;
  def fir_ShapeShiftOp
      : fir_BoundsOp<"shape_shift", "A lower bound and an extent for each dimension.", "pairs", fir_ShapeShiftType>;

  def fir_SliceOp : fir_Op<"slice", "A triplet for each dimension, then perhaps components and a substring.",
                           [NoMemoryEffect, AttrSizedOperandSegments]>,
                    fir_Signed<"$triples (`path` $fields^)? (`substr` $substr^)?"> {
    let arguments = (ins Variadic<AnyIntegerType>:$triples, Variadic<AnyComponentType>:$fields,
                         Variadic<AnyIntegerType>:$substr);
    let results = (outs fir_SliceType);
  }

  //--- Arrays in memory.

  def fir_ArrayCoorOp : fir_Op<"array_coor", "The address of an element, by Fortran's subscripts.",
                               [NoMemoryEffect, AttrSizedOperandSegments, fir_View]>,
                        fir_Signed<!strconcat("$memref", fir_shape, fir_slice, " $indices", fir_typeparams)> {
    let arguments = !con(fir_section, fir_subscripts);
    let results = (outs fir_ReferenceType);
  }
  def fir_ArrayLoadOp : fir_Op<"array_load", "Reads an array as one value.", [AttrSizedOperandSegments, fir_TypedEffects]>,
                        fir_Signed<!strconcat("$memref", fir_shape, fir_slice, fir_typeparams)> {
    let arguments = !con(fir_section, fir_lengths);
    let results = (outs fir_SequenceType);
  }
  def fir_ArrayMergeStoreOp : fir_Op<"array_merge_store", "Writes back a changed array value.",
                                     [AttrSizedOperandSegments, fir_TypedEffects]> {
    let arguments = !con((ins fir_SequenceType:$original, fir_SequenceType:$sequence, AnyRefOrBox:$memref,
                              Optional<fir_SliceType>:$slice), fir_lengths);
    let assemblyFormat = !strconcat("$original `,` $sequence `to` $memref", fir_slice, fir_typeparams,
                           " attr-dict `:` type(operands)");
  }

  //--- Elements of array values, counted from zero.

  class fir_ElementOp<string mnemonic, string doc, dag answers, dag merged = (ins)>
      : fir_Op<mnemonic, doc, [AttrSizedOperandSegments, NoMemoryEffect]>,
        fir_Signed<!strconcat("$sequence `,` ", !if(!empty(merged), "", "$merge `,` "), "$indices", fir_typeparams)> {
    let arguments = !con((ins fir_SequenceType:$sequence), merged, fir_subscripts);
    let results = answers;
  }
  def fir_ArrayFetchOp : fir_ElementOp<"array_fetch", "An element's value.", (outs AnyType:$element)>;
  def fir_ArrayAccessOp : fir_ElementOp<"array_access", "An element's address.", (outs fir_ReferenceType:$element)>;
  def fir_ArrayModifyOp : fir_ElementOp<"array_modify", "An element's address, and the array once it is written.",
                                        (outs fir_ReferenceType, fir_SequenceType)>;
  def fir_ArrayUpdateOp : fir_ElementOp<"array_update", "The array with one element replaced.", (outs fir_SequenceType),
                                        (ins AnyType:$merge)>;
}

#endif // MLIRS_FIROPS_ARRAYS_TD
