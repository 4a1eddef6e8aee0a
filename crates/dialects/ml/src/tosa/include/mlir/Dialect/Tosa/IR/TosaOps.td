// The ops of the tosa dialect.

#ifndef TOSA_OPS
#define TOSA_OPS

include "mlir/Dialect/Tosa/IR/TosaTypesBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

// An op's summary, and its description: `text`, then `example` as the body of a function of the values `given`.
class Tosa_Doc<string headline, string text, string given, string example> {
  string summary = headline;
  string description = text # "\n\n```mlir\n" # !if(!empty(given), "", "// Given " # given # "\n") # example # "\n```\n";
}

// An op with no effect, written as its operands, attributes and function type.
class Tosa_PureOp<string mnemonic, list<Trait> traits = []> : Tosa_Op<mnemonic, traits # [Pure]> {
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

// The same, but for an enum among its attributes, which is written as a bare keyword.
class Tosa_KeywordSyntax {
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 1;
}

class Tosa_Folds {
  bit hasFolder = 1;
}

class Tosa_Simplifies {
  bit hasCanonicalizer = 1;
}

include "mlir/Dialect/Tosa/IR/TosaOps/Elementwise.td"
include "mlir/Dialect/Tosa/IR/TosaOps/Layers.td"
include "mlir/Dialect/Tosa/IR/TosaOps/Layout.td"
include "mlir/Dialect/Tosa/IR/TosaOps/Program.td"
include "mlir/Dialect/Tosa/IR/TosaOps/Shapes.td"

#endif // TOSA_OPS
