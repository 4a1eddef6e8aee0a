// Shorthand for the prelude's own interfaces. Names that start with `_` are private to the prelude.

#ifndef MLIRS_METHODS_TD
#define MLIRS_METHODS_TD

include "mlir/IR/Interfaces.td"
include "mlirs/Predicates.td"

// Every implementer writes this method.
class _Required<string name, string result, string doc, dag args = (ins)> : InterfaceMethod<doc, result, name, args>;
class _StaticRequired<string name, string result, string doc, dag args = (ins)>
    : StaticInterfaceMethod<doc, result, name, args>;

// It has a default, which an implementer may replace.
class _Defaulted<string name, string result, string doc, dag args = (ins)>
    : InterfaceMethod<doc, result, name, args, "", _native>;
class _StaticDefaulted<string name, string result, string doc, dag args = (ins)>
    : StaticInterfaceMethod<doc, result, name, args, "", _native>;

// The interface computes it, the same way for all implementers.
class _Computed<string name, string result, string doc, dag args = (ins)>
    : InterfaceMethod<doc, result, name, args, _native>;

// Interfaces of the `mlir` namespace.
let cppNamespace = "::mlir" in {
  class _OpInterface<string name, string doc, list<Interface> bases = []> : OpInterface<name, bases> {
    let description = doc;
  }
  class _TypeInterface<string name, string doc, list<Interface> bases = []> : TypeInterface<name, bases> {
    let description = doc;
  }
  class _AttrInterface<string name, string doc, list<Interface> bases = []> : AttrInterface<name, bases> {
    let description = doc;
  }
}

#endif // MLIRS_METHODS_TD
