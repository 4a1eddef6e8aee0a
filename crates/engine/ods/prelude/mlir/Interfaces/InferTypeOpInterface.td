// Ops whose result types, or shapes, follow from their other parts.

#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

// The arguments of a method that sees an op before it is built: its parts, and then `output`.
class _UnbuiltOp<string operands, dag output> {
  dag args = !con((ins "::mlir::MLIRContext *":$context, "::std::optional<::mlir::Location>":$location,
                       operands:$operands, "::mlir::DictionaryAttr":$attributes,
                       "::mlir::OpaqueProperties":$properties, "::mlir::RegionRange":$regions), output);
}

def InferTypeOpInterface : _OpInterface<"InferTypeOpInterface", "An op that works out its result types."> {
  let verify = _native;
  let verifyWithRegions = 1;
  defvar types = "::llvm::SmallVectorImpl<::mlir::Type>&";
  let methods = [
    _StaticRequired<"inferReturnTypes", "::llvm::LogicalResult", "Works them out.",
                    _UnbuiltOp<"::mlir::ValueRange", (ins types:$inferredReturnTypes)>.args>,
    _StaticDefaulted<"refineReturnTypes", "::llvm::LogicalResult", "Checks, and may sharpen, types that are given.",
                     _UnbuiltOp<"::mlir::ValueRange", (ins types:$returnTypes)>.args>,
    StaticInterfaceMethod<"Whether given types will do for inferred ones.", "bool", "isCompatibleReturnTypes",
                          (ins "::mlir::TypeRange":$lhs, "::mlir::TypeRange":$rhs), _native, _native>,
  ];
}

def InferShapedTypeOpInterface : _OpInterface<"InferShapedTypeOpInterface", "An op that works out its result shapes."> {
  let methods = [
    _StaticDefaulted<"inferReturnTypeComponents", "::llvm::LogicalResult",
                     "What is known of each shape and element type.",
        _UnbuiltOp<"::mlir::ValueShapeRange",
                   (ins "::llvm::SmallVectorImpl<::mlir::ShapedTypeComponents>&":$inferredReturnShapes)>.args>,
    _Defaulted<"reifyReturnTypeShapes", "::llvm::LogicalResult", "Builds ops that compute each shape.",
               (ins "::mlir::OpBuilder&":$builder, "::mlir::ValueRange":$operands,
                    "::llvm::SmallVectorImpl<::mlir::Value> &":$reifiedReturnShapes)>,
  ];
}

def ReifyRankedShapedTypeOpInterface
    : _OpInterface<"ReifyRankedShapedTypeOpInterface", "An op that can build code for the sizes of its results."> {
  let methods = [
    _Defaulted<"reifyResultShapes", "::llvm::LogicalResult", "Every size of every result.",
               (ins "::mlir::OpBuilder &":$builder, "::mlir::ReifiedRankedShapedTypeDims &":$reifiedReturnShapes)>,
    _Defaulted<"reifyShapeOfResult", "::llvm::FailureOr<::llvm::SmallVector<::mlir::OpFoldResult>>",
               "Every size of one result.", (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex)>,
    _Defaulted<"reifyDimOfResult", "::llvm::FailureOr<::mlir::OpFoldResult>", "One size of one result.",
               (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex, "int":$dim)>,
  ];
}

//--- Bundles. An `Adaptor` one differs only in how C++ receives the op's parts.

defvar _infersTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
defvar _shapeMethods = ["inferReturnTypeComponents"];
defvar _shapeAndReifyMethods = ["inferReturnTypeComponents", "reifyReturnTypeShapes"];

class InferTypeOpAdaptorBase<code additionalDecls = [{}]>
    : TraitList<[_infersTypes, NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;
def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase<"/* isCompatibleReturnTypes */">;

class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
def InferShapedTypeOpAdaptor : InferShapedTypeOpAdaptorBase<_shapeMethods>;
def InferShapedTypeOpAdaptorWithReify : InferShapedTypeOpAdaptorBase<_shapeAndReifyMethods>;

// The result types are tensors of the inferred shapes.
class InferTensorTypeBase<list<string> overridenMethods = []>
    : TraitList<[_infersTypes, DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferTensorType">]>;
def InferTensorType : InferTensorTypeBase<_shapeMethods>;
def InferTensorTypeWithReify : InferTensorTypeBase<_shapeAndReifyMethods>;

class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[_infersTypes, InferShapedTypeOpAdaptorBase<overridenMethods>, NativeOpTrait<"InferTensorType">]>;
def InferTensorTypeAdaptor : InferTensorTypeAdaptorBase<_shapeMethods>;
def InferTensorTypeAdaptorWithReify : InferTensorTypeAdaptorBase<_shapeAndReifyMethods>;

#endif // MLIR_INFERTYPEOPINTERFACE
