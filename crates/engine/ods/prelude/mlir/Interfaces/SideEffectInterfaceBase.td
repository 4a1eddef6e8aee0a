// The classes with which a family of side effects is declared.

#ifndef MLIR_INTERFACES_SIDEEFFECTS_BASE
#define MLIR_INTERFACES_SIDEEFFECTS_BASE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

// What an effect acts on.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<"::mlir::SideEffects::" # resourceName>;
def DefaultResource : IntrinsicResource<"DefaultResource">;
// The stack.
def AutomaticAllocationScopeResource : IntrinsicResource<"AutomaticAllocationScopeResource">;

// Whether an effect is sure to reach all of its target.
class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

// The interface through which ops report the effects of one family.
class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> {
  string baseEffectName = baseEffect;
  let methods = [
    _Required<"getEffects", "void", "Lists the op's effects.",
              (ins "::llvm::SmallVectorImpl<::mlir::SideEffects::EffectInstance<" # baseEffect # ">> &":$effects)>,
  ];
}

// One effect. On an `Arg` or `Res` it acts on that value. Lower stages happen first.
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference, int effectStage,
                 EffectRange range> : OpVariableDecorator {
  string effect = effectName;
  string resource = resourceReference.name;
  int stage = effectStage;
  bit effectOnFullRegion = range.Value;

  string interfaceTrait = interface.trait;
  string cppNamespace = interface.cppNamespace;
  string baseEffectName = interface.baseEffectName;
}

// The effects of the op as a whole.
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<""> {
  list<SideEffect> effects = staticEffects;
  string baseEffectName = parentInterface.baseEffectName;
  let trait = parentInterface.trait;
  let cppNamespace = parentInterface.cppNamespace;
}

#endif // MLIR_INTERFACES_SIDEEFFECTS_BASE
