// The kinds of trait, for ops, types and attributes alike.

#ifndef TRAITS_TD
#define TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait;

// Several traits under one name.
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// A check that a predicate states.
class PredTrait<string descr, Pred pred> : Trait {
  string summary = descr;
  Pred predicate = pred;
}

// A trait known by its name. `entityType` is "Op", "Type" or "Attribute".
class NativeTrait<string name, string entityType, code extraClassDeclaration = "", code extraClassDefinition = "">
    : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

// A trait that changes how the definition itself is read.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}

#endif // TRAITS_TD
