// The classes with which interfaces are declared and adopted.

#ifndef INTERFACES_TD
#define INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Constraints.td"
include "mlir/IR/Traits.td"
include "mlirs/Predicates.td"

// `methodBody` serves every implementer; `defaultImplementation` serves those that write none.
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> {
  string name = methodName;
  string description = desc;
  dag arguments = args;
  string returnType = retTy;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  code extraClassOf = "";
}

// An interface is adopted by listing it among the traits.
class InterfaceTrait<string name> : NativeTrait<"", ""> {
  let trait = name # "::Trait";
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []> : InterfaceTrait<name> {
  list<Trait> dependentTraits = traits;
  code verify = verifyBody;
  // Whether `verify` waits until the op's regions are verified.
  bit verifyWithRegions = 0;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// Type and attribute interfaces double as constraints, met by their implementers.
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, name # " instance"> {
  let cppType = _Qualified<cppNamespace, name>.result;
  let predicate = CPred<"::llvm::isa<" # _Qualified<cppNamespace, name>.result # ">($_self)">;
}
class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<?, name # " instance"> {
  let predicate = CPred<"::llvm::isa<" # _Qualified<cppNamespace, name>.result # ">($_self)">;
  let storageType = _Qualified<cppNamespace, name>.result;
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

// Adopts an interface, and promises its required methods and also those listed.
class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
  let methods = interface.methods;
}
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
  let methods = interface.methods;
}
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
  let description = interface.description;
  let methods = interface.methods;
}

#endif // INTERFACES_TD
