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
    let arguments = (ins AnyReferenceLike:$memref, Optional<AnyShapeType>:$shape, Optional<fir_SliceType>:$slice,
                         Variadic<AnyIntegerType>:$typeparams, Optional<BoxOrClassType>:$sourceBox,
                         OptionalAttr<AffineMapAttr>:$accessMap, OptionalAttr<I32Attr>:$allocator_idx);
    let results = (outs BoxOrClassType);
  }
  def fir_ReboxOp : fir_Op<"rebox", "A descriptor of the same data with other bounds, or of a section of it.",
                           [NoMemoryEffect, AttrSizedOperandSegments, fir_View]>,
                    fir_Signed<!strconcat("$box", fir_shape, fir_slice)> {
    let arguments = (ins BoxOrClassType:$box, Optional<AnyShapeOrShiftType>:$shape, Optional<fir_SliceType>:$slice);
    let results = (outs BoxOrClassType);
  }
  def fir_ReboxAssumedRankOp : fir_Op<"rebox_assumed_rank", "Copies a descriptor of any rank.", [fir_TypedEffects]>,
                               fir_Signed<"$box `lbs` $lbs_modifier"> {
    let arguments = (ins AnyRefOrBoxType:$box, fir_LowerBoundModifierAttribute:$lbs_modifier);
    let results = (outs BoxOrClassType);
  }
  def fir_EmboxCharOp : fir_Op<"emboxchar", "Pairs a string's address with its length.", [NoMemoryEffect]>,
                        fir_Signed<"$memref `,` $len"> {
    let arguments = (ins AnyReferenceLike:$memref, AnyIntegerType:$len);
    let results = (outs fir_BoxCharType);
  }
  def fir_EmboxProcOp : fir_Op<"emboxproc", "Pairs a procedure with its host's variables.", [NoMemoryEffect]>,
                        fir_Signed<"$func (`,` $host^)?"> {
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

def fir_BoxIsAllocOp : fir_TestOp<"box_isalloc", "Whether it describes an ALLOCATABLE.", fir_BoxType>;
def fir_BoxIsArrayOp : fir_TestOp<"box_isarray", "Whether it describes an array.", fir_BoxType>;
def fir_BoxIsPtrOp : fir_TestOp<"box_isptr", "Whether it describes a POINTER.", fir_BoxType>;
def fir_IsAssumedSizeOp : fir_TestOp<"is_assumed_size", "Whether it describes an assumed-size array.", BoxOrClassType>;
def fir_IsAssumedSizeExtentOp : fir_TestOp<"is_assumed_size_extent", "Whether an extent is `*`.", AnyIntegerType>;
def fir_IsPresentOp : fir_TestOp<"is_present", "Whether an OPTIONAL argument was given.", AnyRefOrBoxLike>;

def fir_BoxCharLenOp : fir_MeasureOp<"boxchar_len", "The length of a string.", (ins fir_BoxCharType:$val)>;
def fir_BoxEleSizeOp : fir_MeasureOp<"box_elesize", "The size of an element, in bytes.", (ins BoxOrClassType:$val)>;
def fir_BoxTypeCodeOp : fir_MeasureOp<"box_typecode", "The code of the dynamic type.", (ins BoxOrClassType:$box)>;
def fir_BoxTotalElementsOp : fir_MeasureOp<"box_total_elements", "The number of elements.", (ins AnyBoxLike:$box)>;

def fir_BoxAddressOrValueType : fir_Tested<"fir.box or fir.class type or reference", "::fir::isBoxAddressOrValue">;
def fir_BoxRankOp : fir_QueryOp<"box_rank", "The number of dimensions.", (ins fir_BoxAddressOrValueType:$box),
                                (outs AnyIntegerType), [fir_TypedEffects]>;
def fir_BoxAddrOp : fir_QueryOp<"box_addr", "The address of what is described.", (ins AnyBoxLike:$val),
                                (outs AnyCodeOrDataRefLike), [NoMemoryEffect, fir_View]>;
def fir_BoxTypeDescOp : fir_QueryOp<"box_tdesc", "The dynamic type.", (ins BoxOrClassType:$box), (outs fir_TypeDescType)>;
def fir_BoxProcHostOp : fir_QueryOp<"boxproc_host", "The host variables of a procedure.", (ins fir_BoxProcType:$val),
                                    (outs fir_ReferenceType)>;
def fir_UnboxCharOp : fir_QueryOp<"unboxchar", "A string's address and length.", (ins fir_BoxCharType:$boxchar),
                                  (outs fir_ReferenceType, AnyIntegerType)>;
def fir_UnboxProcOp : fir_QueryOp<"unboxproc", "A procedure and its host's variables.", (ins fir_BoxProcType:$boxproc),
                                  (outs FunctionType, fir_ReferenceType:$refTuple)> {
  let hasVerifier = 1;
}

def fir_BoxDimsOp : fir_Op<"box_dims", "One dimension's lower bound, extent, and stride in bytes.", [NoMemoryEffect]>,
                    fir_Signed<"$val `,` $dim"> {
  let arguments = (ins BoxOrClassType:$val, AnyIntegerType:$dim);
  let results = (outs Index, Index, Index);
}
def fir_BoxOffsetOp : fir_Op<"box_offset", "The address of a field of a descriptor in memory.", [NoMemoryEffect]>,
                      fir_Signed<"$box_ref $field"> {
  let arguments = (ins AnyReferenceLike:$box_ref, fir_BoxFieldAttr:$field);
  let results = (outs RefOrLLVMPtr);
  let hasVerifier = 1;
}

//--- Contiguity.

defvar fir_dimensions = " (`innermost` $innermost^):(`whole`)?";
defvar fir_place = " (`stack` $stack^):(`heap`)?";

def fir_IsContiguousBoxOp : fir_Op<"is_contiguous_box", "Whether an array has no gaps.", [NoMemoryEffect]>,
                            fir_Signed<!strconcat("$box", fir_dimensions)> {
  let arguments = (ins AnyBoxLike:$box, UnitAttr:$innermost);
  let results = (outs I1);
}

let hasVerifier = 1 in {
  def fir_PackArrayOp : fir_Op<"pack_array", "An array itself if it has no gaps, and otherwise a copy that has none.",
                               [fir_TypedEffects, AllTypesMatch<["array", "result"]>]>,
                        fir_Signed<!strconcat("$array", fir_place, fir_dimensions, fir_Clauses<["no_copy"]>.result,
                                     " (`constraints` custom<PackArrayConstraints>($max_size, $max_element_size, $min_stride)^)?",
                                     fir_Clauses<["heuristics", "typeparams", "is_safe"]>.result)> {
    let arguments = (ins AnyBoxedArray:$array, UnitAttr:$stack, UnitAttr:$innermost, UnitAttr:$no_copy,
                         OptionalAttr<UI64Attr>:$max_size, OptionalAttr<UI64Attr>:$max_element_size,
                         OptionalAttr<UI64Attr>:$min_stride,
                         DefaultValuedAttr<fir_PackArrayHeuristicsAttr, "::fir::PackArrayHeuristics::none">:$heuristics,
                         Variadic<AnyIntegerType>:$typeparams, OptionalAttr<NonEmptySafeTempArrayCopyArrayAttr>:$is_safe);
    let results = (outs AnyBoxedArray:$result);
  }
  def fir_UnpackArrayOp : fir_Op<"unpack_array", "Copies back and frees the copy that `fir.pack_array` made, if any.",
                                 [SameTypeOperands, fir_TypedEffects]> {
    let arguments = (ins AnyBoxedArray:$temp, AnyBoxedArray:$original, UnitAttr:$stack, UnitAttr:$no_copy,
                         OptionalAttr<NonEmptySafeTempArrayCopyArrayAttr>:$is_safe);
    let assemblyFormat = !strconcat("$temp `to` $original", fir_place, fir_Clauses<["no_copy", "is_safe"]>.result,
                           " attr-dict `:` type($original)");
  }
}

#endif // MLIRS_FIROPS_BOXES_TD
