// The `transform` dialect, to which other projects add ops.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMDIALECT
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMDIALECT

include "mlir/IR/OpBase.td"

def Transform_Dialect : Dialect {
  let name = "transform";
  let cppNamespace = "::mlir::transform";
  let summary = "Scripts that rewrite other IR, which is called the payload";
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
}

class TransformDialectOp<string mnemonic, list<Trait> traits = []> : Op<Transform_Dialect, mnemonic, traits>;

// The op may start a script.
let cppNamespace = "::mlir::transform" in
def PossibleTopLevelTransformOpTrait : NativeOpTrait<"PossibleTopLevelTransformOpTrait">;

#endif // MLIR_DIALECT_TRANSFORM_IR_TRANSFORMDIALECT
