// Ops of `fir` that make and inspect descriptors.

#ifndef MLIRS_FIROPS_BOXES_TD
#define MLIRS_FIROPS_BOXES_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"

//--- Making descriptors.

let hasVerifier = 1 in {
  def fir_EmboxOp : fir_Op<"embox", "A descriptor of the data at an address.",
                           [NoMemoryEffect, AttrSizedOperandSegments, fir_View]>,
                    fir_Signed<!strconcat("$memref", fir_shape, fir_slice, fir_typeparams,
                                 " (`source_box` $sourceBox^)? (`map` $accessMap^)?")> {
    let description = [{
      Describes data by its address, with a shape for an array, perhaps a slice, and any lengths that the type leaves
      open. The data is not copied. `source_box` supplies a dynamic type.

      ```mlir
      // Given %array: !fir.ref<!fir.array<8xf32>>, %shape: !fir.shape<1>
      %described = fir.embox %array(%shape)
          : (!fir.ref<!fir.array<8xf32>>, !fir.shape<1>) -> !fir.box<!fir.array<8xf32>>
      ```
    }];
    let arguments = (ins AnyReferenceLike:$memref, Optional<AnyShapeType>:$shape, Optional<fir_SliceType>:$slice,
                         Variadic<AnyIntegerType>:$typeparams, Optional<BoxOrClassType>:$sourceBox,
                         OptionalAttr<AffineMapAttr>:$accessMap, OptionalAttr<I32Attr>:$allocator_idx);
    let results = (outs BoxOrClassType);
  }

  def fir_ReboxOp : fir_Op<"rebox", "A descriptor of the same data with other bounds, or of a section of it.",
                           [NoMemoryEffect, AttrSizedOperandSegments, fir_View]>,
                    fir_Signed<!strconcat("$box", fir_shape, fir_slice)> {
    let description = [{
      Makes a descriptor from another: a shift sets lower bounds, a slice takes a section, and a shape remaps the
      elements. The data is not copied.

      ```mlir
      // Given %box: !fir.box<!fir.array<?xf32>>, %shift: !fir.shift<1>
      %rebased = fir.rebox %box(%shift) : (!fir.box<!fir.array<?xf32>>, !fir.shift<1>) -> !fir.box<!fir.array<?xf32>>
      ```
    }];
    let arguments = (ins BoxOrClassType:$box, Optional<AnyShapeOrShiftType>:$shape, Optional<fir_SliceType>:$slice);
    let results = (outs BoxOrClassType);
  }

  def fir_ReboxAssumedRankOp : fir_Op<"rebox_assumed_rank", "Copies a descriptor of any rank.", [fir_TypedEffects]>,
                               fir_Signed<"$box `lbs` $lbs_modifier"> {
    let description = [{
      Makes a new descriptor of an array whose rank is known only at run time. Its lower bounds are kept (`preserve`),
      or set to `ones` or `zeroes`.

      ```mlir
      // Given %any: !fir.box<!fir.array<*:f32>>
      %rebased = fir.rebox_assumed_rank %any lbs ones : (!fir.box<!fir.array<*:f32>>) -> !fir.box<!fir.array<*:f32>>
      ```
    }];
    let arguments = (ins AnyRefOrBoxType:$box, fir_LowerBoundModifierAttribute:$lbs_modifier);
    let results = (outs BoxOrClassType);
  }

  def fir_EmboxCharOp : fir_Op<"emboxchar", "Pairs a string's address with its length.", [NoMemoryEffect]>,
                        fir_Signed<"$memref `,` $len"> {
    let description = [{
      Makes the value by which a CHARACTER argument is passed. The length counts characters, not bytes.

      ```mlir
      // Given %chars: !fir.ref<!fir.char<1,?>>, %n: index
      %argument = fir.emboxchar %chars, %n : (!fir.ref<!fir.char<1,?>>, index) -> !fir.boxchar<1>
      ```
    }];
    let arguments = (ins AnyReferenceLike:$memref, AnyIntegerType:$len);
    let results = (outs fir_BoxCharType);
  }

  def fir_EmboxProcOp : fir_Op<"emboxproc", "Pairs a procedure with its host's variables.", [NoMemoryEffect]>,
                        fir_Signed<"$func (`,` $host^)?"> {
    let description = [{
      Makes a procedure value of a function. An internal procedure also takes a reference to the tuple of its host's
      variables.

      ```mlir
      // Given %code: () -> ()
      %callback = fir.emboxproc %code : (() -> ()) -> !fir.boxproc<() -> ()>
      ```
    }];
    let arguments = (ins FuncType:$func, Optional<fir_ReferenceType>:$host);
    let results = (outs fir_BoxProcType);
  }
}

//--- Inspecting them.

class fir_QueryOp<string mnemonic, string doc, dag operands, dag answers, list<Trait> traits = [NoMemoryEffect]>
    : fir_Op<mnemonic, doc, traits>, fir_Signed<"operands"> {
  let arguments = operands;
  let results = answers;
}

class fir_TestOp<string mnemonic, string doc, Type tested> : fir_QueryOp<mnemonic, doc, (ins tested:$val), (outs BoolLike)>;
class fir_MeasureOp<string mnemonic, string doc, dag operands> : fir_QueryOp<mnemonic, doc, operands, (outs AnyIntegerType)>;

def fir_BoxIsAllocOp : fir_TestOp<"box_isalloc", "Whether it describes an ALLOCATABLE.", fir_BoxType> {
  let description = [{
    Reads the descriptor's ALLOCATABLE attribute. It does not say whether the data is allocated.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %answer = fir.box_isalloc %box : (!fir.box<!fir.array<?xf32>>) -> i1
    ```
  }];
}

def fir_BoxIsArrayOp : fir_TestOp<"box_isarray", "Whether it describes an array.", fir_BoxType> {
  let description = [{
    True if the descriptor's rank is not zero.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %answer = fir.box_isarray %box : (!fir.box<!fir.array<?xf32>>) -> i1
    ```
  }];
}

def fir_BoxIsPtrOp : fir_TestOp<"box_isptr", "Whether it describes a POINTER.", fir_BoxType> {
  let description = [{
    Reads the descriptor's POINTER attribute. It does not say whether the pointer is associated.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %answer = fir.box_isptr %box : (!fir.box<!fir.array<?xf32>>) -> i1
    ```
  }];
}

def fir_IsAssumedSizeOp : fir_TestOp<"is_assumed_size", "Whether it describes an assumed-size array.", BoxOrClassType> {
  let description = [{
    True if the last extent in the descriptor is the marker for `*`. SELECT RANK tests this for `RANK (*)`.

    ```mlir
    // Given %any: !fir.box<!fir.array<*:f32>>
    %answer = fir.is_assumed_size %any : (!fir.box<!fir.array<*:f32>>) -> i1
    ```
  }];
}

def fir_IsAssumedSizeExtentOp : fir_TestOp<"is_assumed_size_extent", "Whether an extent is `*`.", AnyIntegerType> {
  let description = [{
    True if an integer is the marker that `fir.assumed_size_extent` gives.

    ```mlir
    // Given %n: index
    %answer = fir.is_assumed_size_extent %n : (index) -> i1
    ```
  }];
}

def fir_IsPresentOp : fir_TestOp<"is_present", "Whether an OPTIONAL argument was given.", AnyRefOrBoxLike> {
  let description = [{
    False for what `fir.absent` gave, and true for any other address or descriptor. It is Fortran's PRESENT.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %answer = fir.is_present %box : (!fir.box<!fir.array<?xf32>>) -> i1
    ```
  }];
}

def fir_BoxCharLenOp : fir_MeasureOp<"boxchar_len", "The length of a string.", (ins fir_BoxCharType:$val)> {
  let description = [{
    Reads the length, in characters, from what `fir.emboxchar` made.

    ```mlir
    // Given %string: !fir.boxchar<1>
    %length = fir.boxchar_len %string : (!fir.boxchar<1>) -> index
    ```
  }];
}

def fir_BoxEleSizeOp : fir_MeasureOp<"box_elesize", "The size of an element, in bytes.", (ins BoxOrClassType:$val)> {
  let description = [{
    Reads from a descriptor how many bytes one element takes, which for a string or polymorphic data may be known only
    at run time.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %bytes = fir.box_elesize %box : (!fir.box<!fir.array<?xf32>>) -> index
    ```
  }];
}

def fir_BoxTypeCodeOp : fir_MeasureOp<"box_typecode", "The code of the dynamic type.", (ins BoxOrClassType:$box)> {
  let description = [{
    Reads from a descriptor the number by which the runtime tells intrinsic types and kinds apart.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %kind = fir.box_typecode %box : (!fir.box<!fir.array<?xf32>>) -> i32
    ```
  }];
}

def fir_BoxTotalElementsOp : fir_MeasureOp<"box_total_elements", "The number of elements.", (ins AnyBoxLike:$box)> {
  let description = [{
    Multiplies all the extents in a descriptor. A scalar gives 1.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %size = fir.box_total_elements %box : (!fir.box<!fir.array<?xf32>>) -> index
    ```
  }];
}

def fir_BoxAddressOrValueType : fir_Tested<"fir.box or fir.class type or reference", "::fir::isBoxAddressOrValue">;
def fir_BoxRankOp : fir_QueryOp<"box_rank", "The number of dimensions.", (ins fir_BoxAddressOrValueType:$box),
                                (outs AnyIntegerType), [fir_TypedEffects]> {
  let description = [{
    Reads the rank from a descriptor, or from one in memory. A scalar gives 0.

    ```mlir
    // Given %any: !fir.box<!fir.array<*:f32>>
    %rank = fir.box_rank %any : (!fir.box<!fir.array<*:f32>>) -> i32
    ```
  }];
}

def fir_BoxAddrOp : fir_QueryOp<"box_addr", "The address of what is described.", (ins AnyBoxLike:$val),
                                (outs AnyCodeOrDataRefLike), [NoMemoryEffect, fir_View]> {
  let description = [{
    Gives the address of the data in a descriptor or `!fir.boxchar`, or the function in a `!fir.boxproc`. An array there
    may have gaps.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %address = fir.box_addr %box : (!fir.box<!fir.array<?xf32>>) -> !fir.ref<!fir.array<?xf32>>
    ```
  }];
}

def fir_BoxTypeDescOp
    : fir_QueryOp<"box_tdesc", "The dynamic type.", (ins BoxOrClassType:$box), (outs fir_TypeDescType)> {
  let description = [{
    Reads from a descriptor the run-time description of its derived type.

    ```mlir
    // Given %object: !fir.class<!fir.type<point{x:f32}>>
    %type = fir.box_tdesc %object : (!fir.class<!fir.type<point{x:f32}>>) -> !fir.tdesc<!fir.type<point{x:f32}>>
    ```
  }];
}

def fir_BoxProcHostOp : fir_QueryOp<"boxproc_host", "The host variables of a procedure.", (ins fir_BoxProcType:$val),
                                    (outs fir_ReferenceType)> {
  let description = [{
    Gives the reference to the host's variables that `fir.emboxproc` was given.

    ```mlir
    // Given %procedure: !fir.boxproc<() -> ()>
    %variables = fir.boxproc_host %procedure : (!fir.boxproc<() -> ()>) -> !fir.ref<tuple<i32>>
    ```
  }];
}

def fir_UnboxCharOp : fir_QueryOp<"unboxchar", "A string's address and length.", (ins fir_BoxCharType:$boxchar),
                                  (outs fir_ReferenceType, AnyIntegerType)> {
  let description = [{
    Undoes `fir.emboxchar`.

    ```mlir
    // Given %string: !fir.boxchar<1>
    %address, %length = fir.unboxchar %string : (!fir.boxchar<1>) -> (!fir.ref<!fir.char<1,?>>, index)
    ```
  }];
}

def fir_UnboxProcOp : fir_QueryOp<"unboxproc", "A procedure and its host's variables.", (ins fir_BoxProcType:$boxproc),
                                  (outs FunctionType, fir_ReferenceType:$refTuple)> {
  let description = [{
    Undoes `fir.emboxproc`. The second result must refer to a tuple.

    ```mlir
    // Given %procedure: !fir.boxproc<() -> ()>
    %function, %variables = fir.unboxproc %procedure : (!fir.boxproc<() -> ()>) -> (() -> (), !fir.ref<tuple<i32>>)
    ```
  }];
  let hasVerifier = 1;
}

def fir_BoxDimsOp : fir_Op<"box_dims", "One dimension's lower bound, extent, and stride in bytes.", [NoMemoryEffect]>,
                    fir_Signed<"$val `,` $dim"> {
  let description = [{
    Reads three numbers from a descriptor. `dim` counts from zero, and must be below the rank.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>, %i: index
    %lower, %extent, %stride = fir.box_dims %box, %i : (!fir.box<!fir.array<?xf32>>, index) -> (index, index, index)
    ```
  }];
  let arguments = (ins BoxOrClassType:$val, AnyIntegerType:$dim);
  let results = (outs Index, Index, Index);
}

def fir_BoxOffsetOp : fir_Op<"box_offset", "The address of a field of a descriptor in memory.", [NoMemoryEffect]>,
                      fir_Signed<"$box_ref $field"> {
  let description = [{
    Gives the place where a descriptor keeps its `base_addr` or its `derived_type`, rather than the value there.

    ```mlir
    // Given %allocatable: !fir.ref<!fir.box<!fir.heap<f32>>>
    %field = fir.box_offset %allocatable base_addr
        : (!fir.ref<!fir.box<!fir.heap<f32>>>) -> !fir.llvm_ptr<!fir.ref<f32>>
    ```
  }];
  let arguments = (ins AnyReferenceLike:$box_ref, fir_BoxFieldAttr:$field);
  let results = (outs RefOrLLVMPtr);
  let hasVerifier = 1;
}

//--- Contiguity.

defvar fir_dimensions = " (`innermost` $innermost^):(`whole`)?";
defvar fir_place = " (`stack` $stack^):(`heap`)?";

def fir_IsContiguousBoxOp : fir_Op<"is_contiguous_box", "Whether an array has no gaps.", [NoMemoryEffect]>,
                            fir_Signed<!strconcat("$box", fir_dimensions)> {
  let description = [{
    Tests whether the elements are adjacent in memory: across the `whole` array, or only along the `innermost`
    dimension.

    ```mlir
    // Given %box: !fir.box<!fir.array<?xf32>>
    %dense = fir.is_contiguous_box %box whole : (!fir.box<!fir.array<?xf32>>) -> i1
    ```
  }];
  let arguments = (ins AnyBoxLike:$box, UnitAttr:$innermost);
  let results = (outs I1);
}

let hasVerifier = 1 in {
  def fir_PackArrayOp : fir_Op<"pack_array", "An array itself if it has no gaps, and otherwise a copy that has none.",
                               [fir_TypedEffects, AllTypesMatch<["array", "result"]>]>,
                        fir_Signed<!strconcat("$array", fir_place, fir_dimensions, fir_Clauses<["no_copy"]>.result,
                                     " (`constraints` custom<PackArrayConstraints>($max_size, $max_element_size, $min_stride)^)?",
                                     fir_Clauses<["heuristics", "typeparams", "is_safe"]>.result)> {
    let description = [{
      Makes an array contiguous, in `whole` or in its `innermost` dimension, with a temporary on the `stack` or the
      `heap` if need be. `no_copy` leaves the temporary unfilled. Constraints limit which arrays are worth packing.

      ```mlir
      // Given %box: !fir.box<!fir.array<?xf32>>
      %dense = fir.pack_array %box heap whole : (!fir.box<!fir.array<?xf32>>) -> !fir.box<!fir.array<?xf32>>
      ```
    }];
    let arguments = (ins AnyBoxedArray:$array, UnitAttr:$stack, UnitAttr:$innermost, UnitAttr:$no_copy,
                         OptionalAttr<UI64Attr>:$max_size, OptionalAttr<UI64Attr>:$max_element_size,
                         OptionalAttr<UI64Attr>:$min_stride,
                         DefaultValuedAttr<fir_PackArrayHeuristicsAttr, "::fir::PackArrayHeuristics::none">:$heuristics,
                         Variadic<AnyIntegerType>:$typeparams, OptionalAttr<NonEmptySafeTempArrayCopyArrayAttr>:$is_safe);
    let results = (outs AnyBoxedArray:$result);
  }

  def fir_UnpackArrayOp : fir_Op<"unpack_array", "Copies back and frees the copy that `fir.pack_array` made, if any.",
                                 [SameTypeOperands, fir_TypedEffects]> {
    let description = [{
      Does nothing if the two descriptors have the same data. `stack` or `heap` must be as in the `fir.pack_array`, and
      `no_copy` skips the copy back.

      ```mlir
      // Given %packed: !fir.box<!fir.array<?xf32>>, %box: !fir.box<!fir.array<?xf32>>
      fir.unpack_array %packed to %box heap : !fir.box<!fir.array<?xf32>>
      ```
    }];
    let arguments = (ins AnyBoxedArray:$temp, AnyBoxedArray:$original, UnitAttr:$stack, UnitAttr:$no_copy,
                         OptionalAttr<NonEmptySafeTempArrayCopyArrayAttr>:$is_safe);
    let assemblyFormat = !strconcat("$temp `to` $original", fir_place, fir_Clauses<["no_copy", "is_safe"]>.result,
                           " attr-dict `:` type($original)");
  }
}

#endif // MLIRS_FIROPS_BOXES_TD
