// Shorthand for the ops of the `transform` dialect.

#ifndef MLIRS_DIALECT_TRANSFORM_STEPS_TD
#define MLIRS_DIALECT_TRANSFORM_STEPS_TD

include "mlir/Dialect/Transform/IR/TransformAttrs.td"
include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"

defvar Transform_Ops = TransformHandleTypeInterface;
defvar Transform_Values = TransformValueHandleTypeInterface;
defvar Transform_Params = TransformParamTypeInterface;
defvar Transform_Anything = Transform_AnyHandleOrParamType;
// Numbers, or ops that each compute one.
defvar Transform_Sizes = TransformAnyParamTypeOrAnyHandle;
defvar Transform_Numbers = DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">;

class Transform_Step<string mnemonic, string doc, list<Trait> traits = []> : TransformDialectOp<mnemonic, traits> {
  let summary = doc;
}

// A step from one handle to another.
class Transform_Rewrite<string mnemonic, string doc> : Transform_Step<mnemonic, doc> {
  let arguments = (ins Transform_Ops:$target);
  let results = (outs Transform_Ops:$transformed);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

// A step that takes one handle and gives none.
class Transform_Action<string mnemonic, string doc, string prefix = ""> : Transform_Step<mnemonic, doc> {
  let arguments = (ins Transform_Ops:$target);
  let assemblyFormat = prefix # "$target attr-dict `:` type($target)";
}

#endif // MLIRS_DIALECT_TRANSFORM_STEPS_TD
