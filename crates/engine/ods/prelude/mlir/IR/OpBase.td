// Ops and their parts. Including this file brings in the whole core of ODS.

#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"
include "mlirs/OpTraits.td"
include "mlirs/OpRelations.td"

// Regions: `let regions = (region SizedRegion<1>:$body)`.
def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<CPred<"true">, "any region">;

class _BlockCount<string test, string bound, int count>
    : Region<CPred<"::llvm::" # test # "($_self, " # count # ")">, "region with " # bound # count # " blocks">;
class SizedRegion<int numBlocks> : _BlockCount<"hasNItems", "", numBlocks> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks> : _BlockCount<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _BlockCount<"hasNItemsOrLess", "at most ", numBlocks>;

// Successors: `let successors = (successor AnySuccessor:$dest)`.
def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "any successor">;

// An argument or result with its own summary and decorators, which are mostly side effects.
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  list<OpVariableDecorator> decorators = varDecorators;
  string summary = desc;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpBuilder<dag p, code b = ""> {
  dag dagParams = p;
  code body = b;
}
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>, CppDeprecated<reason>;

// A heading under which documentation gathers ops.
class OpDocGroup {
  string summary;
  string description;
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  list<Trait> traits = props;

  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;

  // `arguments` holds operands, attributes and properties together.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  // With neither of these, the op has only the generic form.
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
  // The dialect whose prefix ops in its regions may leave out. Only mlirs has this field.
  string defaultDialect = "";

  // Hooks that the op promises in code.
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;
  bit useCustomPropertiesEncoding = 0;

  // The op's C++ class.
  string cppNamespace = dialect.cppNamespace;
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
}

// Mix-ins that set the field of the same name.
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Constraints met by implementing an interface, now or once an extension is loaded.
class _Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<"
            # _Qualified<interface.cppNamespace, interface.cppInterfaceName>.result # ">()">;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promises<interface>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<_Promises<interface>,
                     "promising or implementing the `" # interface.cppInterfaceName # "` type interface">;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<_Promises<interface>,
                     "promising or implementing the `" # interface.cppInterfaceName # "` attr interface">;

#endif // OP_BASE
