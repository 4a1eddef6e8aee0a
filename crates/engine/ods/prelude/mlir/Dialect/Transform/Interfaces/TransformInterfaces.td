// The interfaces and traits of ops and types in `transform` scripts.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORM_INTERFACES_TD
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORM_INTERFACES_TD

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

//--- Types.

class TransformTypeInterfaceBase<string cppClass, string cppObjectType> : TypeInterface<cppClass> {
  let cppNamespace = "::mlir::transform";
  let description = "A type whose values each stand for a list of `" # cppObjectType # "`.";
  let methods = [
    _Required<"checkPayload", "::mlir::DiagnosedSilenceableFailure", "Checks that a list suits the type.",
              (ins "::mlir::Location":$loc, "::mlir::ArrayRef<" # cppObjectType # ">":$payload)>,
  ];
}
def TransformHandleTypeInterface : TransformTypeInterfaceBase<"TransformHandleTypeInterface", "::mlir::Operation *">;
def TransformValueHandleTypeInterface
    : TransformTypeInterfaceBase<"TransformValueHandleTypeInterface", "::mlir::Value">;
def TransformParamTypeInterface : TransformTypeInterfaceBase<"TransformParamTypeInterface", "::mlir::Attribute">;

def Transform_AnyHandleType
    : AnyTypeOf<[TransformHandleTypeInterface, TransformValueHandleTypeInterface], "any transform handle">;
def Transform_AnyHandleOrParamType
    : AnyTypeOf<[TransformParamTypeInterface, TransformHandleTypeInterface, TransformValueHandleTypeInterface],
                "any transform handle or parameter">;

//--- Ops.

let cppNamespace = "::mlir::transform" in {
  def TransformOpInterface : _OpInterface<"TransformOpInterface", "One step of a script."> {
    let verify = _native;
    let methods = [
      _Required<"apply", "::mlir::DiagnosedSilenceableFailure", "Runs it on the payload.",
                (ins "::mlir::transform::TransformRewriter &":$rewriter,
                     "::mlir::transform::TransformResults &":$transformResults,
                     "::mlir::transform::TransformState &":$state)>,
      _Defaulted<"allowsRepeatedHandleOperands", "bool", "Whether the handles that it uses up may overlap.">,
    ];
  }

  // It runs once for each op of its handle.
  def TransformEachOpTrait : NativeOpTrait<"TransformEachOpTrait">;
  // It uses up its handles, changes the payload, and gives new handles.
  def FunctionalStyleTransformOpTrait : NativeOpTrait<"FunctionalStyleTransformOpTrait">;
  // It only reads, and gives handles.
  def NavigationTransformOpTrait : NativeOpTrait<"NavigationTransformOpTrait">;
  // It only reads, and gives parameters.
  def ParamProducerTransformOpTrait : NativeOpTrait<"ParamProducerTransformOpTrait">;
  // It fails if a handle loses track of a replaced op.
  def ReportTrackingListenerFailuresOpTrait : NativeOpTrait<"ReportTrackingListenerFailuresOpTrait">;

  def FindPayloadReplacementOpInterface
      : _OpInterface<"FindPayloadReplacementOpInterface", "A payload op that handles look through."> {
    let methods = [_Required<"getNextOperands", "::llvm::SmallVector<::mlir::Value>", "Where to look next.">];
  }

  def PatternDescriptorOpInterface : _OpInterface<"PatternDescriptorOpInterface", "An op that names rewrite rules."> {
    let methods = [
      _Required<"populatePatterns", "void", "Adds them to a set.", (ins "::mlir::RewritePatternSet &":$patterns)>,
      _Defaulted<"populatePatternsWithState", "void", "The same, with the script's state in view.",
                 (ins "::mlir::RewritePatternSet &":$patterns, "::mlir::transform::TransformState &":$state)>,
    ];
  }

  def TypeConverterBuilderOpInterface
      : _OpInterface<"TypeConverterBuilderOpInterface", "An op that says how a conversion changes types."> {
    let methods = [
      _Defaulted<"getTypeConverter", "std::unique_ptr<::mlir::TypeConverter>", "Makes the converter.">,
      _StaticDefaulted<"getTypeConverterType", "StringRef", "The name of its class.">,
      _Defaulted<"populateTypeMaterializations", "void", "Teaches a converter its casts.",
                 (ins "::mlir::TypeConverter &":$converter)>,
    ];
  }

  def ConversionPatternDescriptorOpInterface
      : _OpInterface<"ConversionPatternDescriptorOpInterface", "An op that names the rules of a conversion."> {
    let methods = [
      _Required<"populatePatterns", "void", "Adds them to a set.",
                (ins "::mlir::TypeConverter &":$typeConverter, "::mlir::RewritePatternSet &":$patterns)>,
      _Defaulted<"populateConversionTargetRules", "void", "Says which ops are legal afterwards.",
                 (ins "const ::mlir::TypeConverter &":$typeConverter, "::mlir::ConversionTarget &":$conversionTarget)>,
      _Defaulted<"getTypeConverter", "std::unique_ptr<::mlir::TypeConverter>", "Its own converter, if it has one.">,
      _Defaulted<"verifyTypeConverter", "::llvm::LogicalResult", "Checks that the shared converter will do.",
                 (ins "TypeConverterBuilderOpInterface":$builder)>,
    ];
  }
}

#endif // MLIR_DIALECT_TRANSFORM_IR_TRANSFORM_INTERFACES_TD
