// The types of the `transform` dialect.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMTYPES
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMTYPES

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/AttrTypeBase.td"

class _TransformType<string name, string keyword, TypeInterface role>
    : TypeDef<Transform_Dialect, name, [DeclareTypeInterfaceMethods<role>]> {
  let mnemonic = keyword;
  let assemblyFormat = "";
}

// Handles to the payload.
def Transform_AnyValue : _TransformType<"AnyValue", "any_value", TransformValueHandleTypeInterface>;
def Transform_AnyOpType : _TransformType<"AnyOp", "any_op", TransformHandleTypeInterface>;
def Transform_OperationType : _TransformType<"Operation", "op", TransformHandleTypeInterface> {
  let parameters = (ins StringRefParameter<"the name that its ops have">:$operation_name);
  let assemblyFormat = "`<` $operation_name `>`";
}

// Parameters: attributes that a script computes.
def Transform_AnyParamType : _TransformType<"AnyParam", "any_param", TransformParamTypeInterface>;
def Transform_TypeParamType : _TransformType<"TypeParam", "type", TransformParamTypeInterface>;
def Transform_AffineMapParamType : _TransformType<"AffineMapParam", "affine_map", TransformParamTypeInterface>;
def Transform_ParamType : _TransformType<"Param", "param", TransformParamTypeInterface> {
  let parameters = (ins TypeParameter<"::mlir::Type", "the type of its integers">:$type);
  let assemblyFormat = "`<` $type `>`";
  let genVerifyDecl = 1;
}

class Transform_ConcreteOpType<string opname>
    : ConfinedType<Transform_OperationType,
                   [CPred<"::llvm::cast<::mlir::transform::OperationType>($_self).getOperationName() == \""
                          # opname # "\"">],
                   "Transform IR handle to " # opname # " operations">;
def TransformAnyHandle : TypeAlias<Transform_AnyHandleType, "transform operation or value handle">;
def TransformAnyParamTypeOrAnyHandle : AnyTypeOf<[TransformHandleTypeInterface, TransformParamTypeInterface],
                                                 "transform any param type or any handle type">;

#endif // MLIR_DIALECT_TRANSFORM_IR_TRANSFORMTYPES
