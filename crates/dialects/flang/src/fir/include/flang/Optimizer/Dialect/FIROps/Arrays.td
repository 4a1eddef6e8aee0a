// Ops of `fir` on shapes, array elements and whole array values.

#ifndef MLIRS_FIROPS_ARRAYS_TD
#define MLIRS_FIROPS_ARRAYS_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"

def fir_AssumedSizeExtentOp : fir_Op<"assumed_size_extent", "The extent `*`.", [NoMemoryEffect]> {
  let description = [{
    Gives the marker that stands for the unknown last extent of an assumed-size array, to put in a shape.

    ```mlir
    %star = fir.assumed_size_extent : index
    ```
  }];
  let results = (outs Index);
  let assemblyFormat = "attr-dict `:` type(results)";
}

def fir_ArrayAmendOp : fir_Op<"array_amend", "An array value after a write through `fir.array_access`.", [NoMemoryEffect]>,
                       fir_Signed<"$sequence `,` $memref"> {
  let description = [{
    Ties a write through the address from `fir.array_access` to the array value, so that `fir.array_merge_store` takes
    it in.

    ```mlir
    // Given %values: !fir.array<8xf32>, %i: index, %x: f32
    %element = fir.array_access %values, %i : (!fir.array<8xf32>, index) -> !fir.ref<f32>
    fir.store %x to %element : !fir.ref<f32>
    %changed = fir.array_amend %values, %element : (!fir.array<8xf32>, !fir.ref<f32>) -> !fir.array<8xf32>
    ```
  }];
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

  def fir_ShapeOp : fir_BoundsOp<"shape", "An extent for each dimension.", "extents", fir_ShapeType> {
    let description = [{
      Gives the shape of an array whose lower bounds are all 1. The number of operands is the rank in the type.

      ```mlir
      // Given %n: index, %m: index
      %extents = fir.shape %n, %m : (index, index) -> !fir.shape<2>
      ```
    }];
  }

  def fir_ShiftOp : fir_BoundsOp<"shift", "A lower bound for each dimension.", "origins", fir_ShiftType> {
    let description = [{
      Gives lower bounds alone, for an array whose extents a descriptor already holds.

      ```mlir
      // Given %lo: index
      %origin = fir.shift %lo : (index) -> !fir.shift<1>
      ```
    }];
  }

  def fir_ShapeShiftOp
      : fir_BoundsOp<"shape_shift", "A lower bound and an extent for each dimension.", "pairs", fir_ShapeShiftType> {
    let description = [{
      Gives the bounds of an array. The operands alternate: the first dimension's lower bound and extent, then the
      second's.

      ```mlir
      // Given %lo: index, %n: index
      %bounds = fir.shape_shift %lo, %n : (index, index) -> !fir.shapeshift<1>
      ```
    }];
  }

  def fir_SliceOp : fir_Op<"slice", "A triplet for each dimension, then perhaps components and a substring.",
                           [NoMemoryEffect, AttrSizedOperandSegments]>,
                    fir_Signed<"$triples (`path` $fields^)? (`substr` $substr^)?"> {
    let description = [{
      Describes an array section by a lower bound, an upper bound and a step for each dimension. `path` selects a
      component of each element, and `substr` takes an offset and a length.

      ```mlir
      // Given %lo: index, %hi: index, %step: index
      %section = fir.slice %lo, %hi, %step : (index, index, index) -> !fir.slice<1>
      ```
    }];
    let arguments = (ins Variadic<AnyIntegerType>:$triples, Variadic<AnyComponentType>:$fields,
                         Variadic<AnyIntegerType>:$substr);
    let results = (outs fir_SliceType);
  }

  //--- Arrays in memory.

  def fir_ArrayCoorOp : fir_Op<"array_coor", "The address of an element, by Fortran's subscripts.",
                               [NoMemoryEffect, AttrSizedOperandSegments, fir_View]>,
                        fir_Signed<!strconcat("$memref", fir_shape, fir_slice, " $indices", fir_typeparams)> {
    let description = [{
      Computes an element's address from subscripts that start at the lower bounds, which are 1 unless the shape says
      otherwise. With a slice, they are subscripts of the section.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>, %i: index
      %element = fir.array_coor %array(%shape) %i : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>, index) -> !fir.ref<f32>
      ```
    }];
    let arguments = !con(fir_section, fir_subscripts);
    let results = (outs fir_ReferenceType);
  }

  def fir_ArrayLoadOp : fir_Op<"array_load", "Reads an array as one value.", [AttrSizedOperandSegments, fir_TypedEffects]>,
                        fir_Signed<!strconcat("$memref", fir_shape, fir_slice, fir_typeparams)> {
    let description = [{
      Gives the array or section as it is now, so later stores do not change the value. A pass makes a copy only where
      that needs one.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>
      %before = fir.array_load %array(%shape) : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>) -> !fir.array<8xf32>
      ```
    }];
    let arguments = !con(fir_section, fir_lengths);
    let results = (outs fir_SequenceType);
  }

  def fir_ArrayMergeStoreOp : fir_Op<"array_merge_store", "Writes back a changed array value.",
                                     [AttrSizedOperandSegments, fir_TypedEffects]> {
    let description = [{
      Finishes an array assignment by storing the new value. `original` must be the `fir.array_load` that it was made
      from.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>, %x: f32, %i: index
      %before = fir.array_load %array(%shape) : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>) -> !fir.array<8xf32>
      %after = fir.array_update %before, %x, %i : (!fir.array<8xf32>, f32, index) -> !fir.array<8xf32>
      fir.array_merge_store %before, %after to %array
          : !fir.array<8xf32>, !fir.array<8xf32>, !fir.ref<!fir.array<8xf32>>
      ```
    }];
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

  def fir_ArrayFetchOp : fir_ElementOp<"array_fetch", "An element's value.", (outs AnyType:$element)> {
    let description = [{
      Reads an element of what `fir.array_load` gave, by indices that count from zero.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>, %i: index
      %before = fir.array_load %array(%shape) : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>) -> !fir.array<8xf32>
      %element = fir.array_fetch %before, %i : (!fir.array<8xf32>, index) -> f32
      ```
    }];
  }

  def fir_ArrayAccessOp : fir_ElementOp<"array_access", "An element's address.", (outs fir_ReferenceType:$element)> {
    let description = [{
      Gives a reference to an element of an array value, by indices that count from zero. It suits strings and derived
      types; follow a write with `fir.array_amend`.

      ```mlir
      // Given %values: !fir.array<8xf32>, %i: index
      %element = fir.array_access %values, %i : (!fir.array<8xf32>, index) -> !fir.ref<f32>
      ```
    }];
  }

  def fir_ArrayModifyOp : fir_ElementOp<"array_modify", "An element's address, and the array once it is written.",
                                        (outs fir_ReferenceType, fir_SequenceType)> {
    let description = [{
      Opens an element of an array value for a user-defined assignment to write. The indices count from zero.

      ```mlir
      // Given %values: !fir.array<8xf32>, %i: index
      %element, %changed = fir.array_modify %values, %i
          : (!fir.array<8xf32>, index) -> (!fir.ref<f32>, !fir.array<8xf32>)
      ```
    }];
  }

  def fir_ArrayUpdateOp : fir_ElementOp<"array_update", "The array with one element replaced.", (outs fir_SequenceType),
                                        (ins AnyType:$merge)> {
    let description = [{
      Gives a new array value, by indices that count from zero. Memory changes only at `fir.array_merge_store`.

      ```mlir
      // Given %values: !fir.array<8xf32>, %x: f32, %i: index
      %changed = fir.array_update %values, %x, %i : (!fir.array<8xf32>, f32, index) -> !fir.array<8xf32>
      ```
    }];
  }
}

#endif // MLIRS_FIROPS_ARRAYS_TD
