//! The names to suggest for one that is misspelt.

/// The C++ methods, functions and builtin classes that predicates commonly use, between spaces. All are understood.
pub const KNOWN_NAMES: &str = "\
    all_equal all_of allDimsScalable any_of asArrayRef back bitEnumContainsAll bitEnumContainsAny cast \
    cast_if_present cast_or_null clone cloneWith contains count_if drop_back drop_front dropDim dyn_cast \
    dyn_cast_if_present dyn_cast_or_null empty ends_with equal front getArgument getArguments getArgumentTypes getAs \
    getAsRange getAsValueRange getAttr getAttrOfType getBitWidth getBlocks getDefiningOp getDimSize getElementType \
    getElementTypeBitWidth getElementTypeOrSelf getEncoding getFlattenedTypes getInput getInputs getInt \
    getIntOrFloatBitWidth getLayout getLeafReference getMemorySpace getMemorySpaceAsInt getNestedReferences \
    getNumArguments getNumDynamicDims getNumElements getNumInputs getNumOperands getNumRegions getNumResults \
    getNumScalableDims getOperand getOperands getOperandTypes getParentOp getRank getRegion getRegions getResult \
    getResults getResultTypes getRootReference getScalableDims getSExtValue getShape getSInt getTerminator getType \
    getTypeID getTypes getUInt getValue getValueAsDouble getValues getWidth getZExtValue has_value hasAttr hasNItems \
    hasNItemsOrLess hasNItemsOrMore hasOneBlock hasRank hasSingleElement hasStaticShape hasTrait is_contained \
    is_sorted isa isa_and_nonnull isa_and_present isBF16 isDynamicDim isF128 isF16 isF32 isF64 isF80 isFloat \
    isIdentity isIndex isInteger isIntOrFloat isIntOrIndex isIntOrIndexOrFloat isNegative isNonNegative \
    isNonPositive isOne isOpaqueTypeWithName isPowerOf2 isPowerOf2_32 isPowerOf2_64 isScalable isSigned \
    isSignedInteger isSignless isSignlessInteger isSignlessIntOrFloat isSignlessIntOrIndex \
    isSignlessIntOrIndexOrFloat isSplat isStaticDim isStrictlyPositive isStrided isTF32 isUnsigned isUnsignedInteger \
    isZero map_range map_to_vector none_of scaleElementBitwidth setDim setElementType setShape size starts_with \
    take_back take_front value_or ArrayAttr BaseMemRefType BoolAttr ComplexType DenseElementsAttr DenseI32ArrayAttr \
    DenseI64ArrayAttr DenseIntElementsAttr DictionaryAttr ElementsAttr FlatSymbolRefAttr FloatAttr FloatType \
    FunctionType IndexType IntegerAttr IntegerType MemRefType NoneType RankedTensorType ShapedType StringAttr \
    SymbolRefAttr TensorType TupleType TypeAttr TypedAttr UnitAttr UnrankedMemRefType UnrankedTensorType VectorType";
