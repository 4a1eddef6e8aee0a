// The ops of the builtin dialect.

#ifndef BUILTIN_OPS
#define BUILTIN_OPS

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Builtin_Op<string mnemonic, list<Trait> traits = []> : Op<Builtin_Dialect, mnemonic, traits>;

def ModuleOp : Builtin_Op<"module", !listconcat(
    [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, OpAsmOpInterface],
    GraphRegionNoTerminator.traits)> {
  let summary = "A container of ops, and the table of their symbols";
  let description = [{
    The body is one block with no terminator, in which order does not matter. Nothing in it may use a value
    from outside. A module with a name is itself a symbol.

    ```mlir
    module @library attributes {acme.version = 2} {
      func.func private @f()
    }
    ```
  }];
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  // Declared rather than set with `let`, so that this file also loads on MLIR's own `Op`.
  string defaultDialect = "builtin";
  let hasVerifier = 1;
}

def UnrealizedConversionCastOp : Builtin_Op<"unrealized_conversion_cast", [Pure]> {
  let summary = "A placeholder that gives values other types";
  let description = [{
    A conversion leaves these where converted code meets code that is not converted yet. They compute nothing,
    and should cancel out once both sides agree.

    ```mlir
    // Given %n: index
    %size = builtin.unrealized_conversion_cast %n : index to i64
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // BUILTIN_OPS
