// The op traits that mlirs knows by name. Part of `mlir/IR/OpBase.td`.

#ifndef MLIRS_OP_TRAITS_TD
#define MLIRS_OP_TRAITS_TD

include "mlir/IR/Traits.td"

// Each kind of op trait takes the traits that the op must list before it.
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  list<Trait> dependentTraits = traits;
}
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []> : ParamNativeTrait<prop, params, "Op"> {
  list<Trait> dependentTraits = traits;
}
class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op"> {
  list<Trait> dependentTraits = traits;
}
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred> {
  list<Trait> dependentTraits = traits;
}

// Marks a trait that is checked ahead of the op's constraints.
class StructuralOpTrait;

// Where the op may stand. `op` is a C++ class name.
def Terminator : NativeOpTrait<"IsTerminator">;
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops> : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;

// What its regions look like.
def SingleBlock : NativeOpTrait<"SingleBlock">, StructuralOpTrait;
def NoTerminator : NativeOpTrait<"NoTerminator">, StructuralOpTrait;
def NoRegionArguments : NativeOpTrait<"NoRegionArguments">, StructuralOpTrait;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Which scopes its regions open.
def IsolatedFromAbove : NativeOpTrait<"IsIsolatedFromAbove">;
def AffineScope : NativeOpTrait<"AffineScope">;
def AutomaticAllocationScope : NativeOpTrait<"AutomaticAllocationScope">;

// How values are shared out among several variadic groups: by recorded sizes, or evenly.
def AttrSizedOperandSegments : NativeOpTrait<"AttrSizedOperandSegments">, StructuralOpTrait;
def AttrSizedResultSegments : NativeOpTrait<"AttrSizedResultSegments">, StructuralOpTrait;
def SameVariadicOperandSize : GenInternalOpTrait<"SameVariadicOperandSize">;
def SameVariadicResultSize : GenInternalOpTrait<"SameVariadicResultSize">;

// How its types relate.
def SameTypeOperands : NativeOpTrait<"SameTypeOperands">;
def SameOperandsShape : NativeOpTrait<"SameOperandsShape">;
def SameOperandsElementType : NativeOpTrait<"SameOperandsElementType">;
def SameOperandsAndResultShape : NativeOpTrait<"SameOperandsAndResultShape">;
def SameOperandsAndResultElementType : NativeOpTrait<"SameOperandsAndResultElementType">;
def ResultsBroadcastableShape : NativeOpTrait<"ResultsBroadcastableShape">;
def ResultsAreFloatLike : NativeOpTrait<"ResultsAreFloatLike">;
def FirstAttrDerivedResultType : GenInternalOpTrait<"FirstAttrDerivedResultType">;
def MemRefsNormalizable : NativeOpTrait<"MemRefsNormalizable">;

// Laws that folding may use.
def ConstantLike : NativeOpTrait<"ConstantLike">;
def Commutative : NativeOpTrait<"IsCommutative">;  // f(a, b) = f(b, a)
def Idempotent : NativeOpTrait<"IsIdempotent">;    // f(f(a)) = f(a)
def Involution : NativeOpTrait<"IsInvolution">;    // f(f(a)) = a

// Ops that treat each element on its own, and so can move between scalars, vectors and tensors.
def Elementwise : NativeOpTrait<"Elementwise">;
def Scalarizable : NativeOpTrait<"Scalarizable", [Elementwise]>;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;
def Tensorizable : NativeOpTrait<"Tensorizable", [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

#endif // MLIRS_OP_TRAITS_TD
