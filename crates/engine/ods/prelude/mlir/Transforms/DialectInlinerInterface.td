// What the inliner asks of a dialect.

#ifndef MLIR_INTERFACES_DIALECTINLINERINTERFACE
#define MLIR_INTERFACES_DIALECTINLINERINTERFACE

include "mlir/IR/Interfaces.td"
include "mlirs/Methods.td"

def DialectInlinerInterface : DialectInterface<"DialectInlinerInterface"> {
  let cppNamespace = "::mlir";
  let description = "A dialect whose ops can be inlined.";
  defvar op = "::mlir::Operation *";
  defvar site = (ins "::mlir::OpBuilder &":$builder, op:$call, op:$callable);
  defvar how = (ins "bool":$wouldBeCloned, "::mlir::IRMapping &":$valueMapping);
  defvar blocks = "::mlir::iterator_range<::mlir::Region::iterator>";
  let methods = [
    _Computed<"isLegalToInline", "bool", "Whether this call may be inlined.",
              (ins op:$call, op:$callable, "bool":$wouldBeCloned)>,
    _Computed<"isLegalToInline", "bool", "Whether one region may go into another.",
              !con((ins "::mlir::Region *":$dest, "::mlir::Region *":$src), how)>,
    _Computed<"isLegalToInline", "bool", "Whether an op may go into a region.",
              !con((ins op:$op, "::mlir::Region *":$dest), how)>,
    _Computed<"shouldAnalyzeRecursively", "bool", "Whether to ask about the ops inside it too.", (ins op:$op)>,
    _Computed<"handleTerminator", "void", "Turns a return into a branch.", (ins op:$op, "::mlir::Block *":$newDest)>,
    _Computed<"handleTerminator", "void", "Puts the returned values in place of the call's results.",
              (ins op:$op, "::mlir::ValueRange":$valuesToReplace)>,
    _Computed<"materializeCallConversion", op, "Builds a cast where the call's and the callee's types differ.",
              (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$input, "::mlir::Type":$resultType,
                   "::mlir::Location":$conversionLoc)>,
    _Computed<"handleArgument", "::mlir::Value", "Applies an argument's attributes.",
              !con(site, (ins "::mlir::Value":$argument, "::mlir::DictionaryAttr":$argumentAttrs))>,
    _Computed<"handleResult", "::mlir::Value", "Applies a result's attributes.",
              !con(site, (ins "::mlir::Value":$result, "::mlir::DictionaryAttr":$resultAttrs))>,
    _Required<"processInlinedCallBlocks", "void", "Shown the new blocks.", (ins op:$call, blocks:$inlinedBlocks)>,
    _Computed<"allowSingleBlockOptimization", "bool", "Whether a lone block may merge into the caller's.",
              (ins blocks:$inlinedBlocks)>,
  ];
}

#endif // MLIR_INTERFACES_DIALECTINLINERINTERFACE
