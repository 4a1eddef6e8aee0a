// Groups of ops, types and attributes. Each op in a group has the properties that the group's text names.

#ifndef LLVMIR_INTERFACES
#define LLVMIR_INTERFACES

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

let cppNamespace = "::mlir::LLVM" in {
  class LLVM_OpGroup<string name, string doc> : OpInterface<name> { let description = doc; }
  class LLVM_TypeGroup<string name, string doc> : TypeInterface<name> { let description = doc; }
  class LLVM_AttrGroup<string name, string doc, list<Interface> bases = []> : AttrInterface<name, bases> {
    let description = doc;
  }
}

def FastmathFlagsInterface : LLVM_OpGroup<"FastmathFlagsInterface", "An op with `fastmathFlags`.">;
def IntegerOverflowFlagsInterface : LLVM_OpGroup<"IntegerOverflowFlagsInterface", "An op with `overflowFlags`.">;
def ExactFlagInterface : LLVM_OpGroup<"ExactFlagInterface", "An op with `isExact`.">;
def DisjointFlagInterface : LLVM_OpGroup<"DisjointFlagInterface", "An op with `isDisjoint`.">;
def NonNegFlagInterface : LLVM_OpGroup<"NonNegFlagInterface", "An op with `nonNeg`.">;
def AccessGroupOpInterface : LLVM_OpGroup<"AccessGroupOpInterface", "An op with `access_groups`.">;
def AliasAnalysisOpInterface
    : LLVM_OpGroup<"AliasAnalysisOpInterface", "An op with `alias_scopes`, `noalias_scopes` and `tbaa`.">;
def DereferenceableOpInterface : LLVM_OpGroup<"DereferenceableOpInterface", "An op with `dereferenceable`.">;
def FPExceptionBehaviorOpInterface
    : LLVM_OpGroup<"FPExceptionBehaviorOpInterface", "An op with `fpExceptionBehavior`.">;
def RoundingModeOpInterface : LLVM_OpGroup<"RoundingModeOpInterface", "An op with `roundingmode`.">;
def OneToOneIntrinsicOpInterface : LLVM_OpGroup<"OneToOneIntrinsicOpInterface", "An op that is one intrinsic call.">;

def LLVM_PointerElementTypeInterface
    : LLVM_TypeGroup<"PointerElementTypeInterface", "Another dialect's type that may be loaded and stored.">;

def LLVM_LLVMAddrSpaceAttrInterface
    : LLVM_AttrGroup<"LLVMAddrSpaceAttrInterface", "An attribute that stands for an address space.">;
def LLVM_TargetAttrInterface
    : LLVM_AttrGroup<"TargetAttrInterface", "An attribute that names a triple and a chip.", [DLTIQueryInterface]>;
def LLVM_DIRecursiveTypeAttrInterface
    : LLVM_AttrGroup<"DIRecursiveTypeAttrInterface", "A debug-info node that may refer to itself through `recId`.">;

def LLVM_TBAANode : LLVM_AttrGroup<"TBAANodeAttr", "A node of the graph of types for alias analysis.">;
def LLVM_DINode : LLVM_AttrGroup<"DINodeAttr", "A debug-info node.">;
def LLVM_DIType : LLVM_AttrGroup<"DITypeAttr", "A source type.", [LLVM_DINode]>;
def LLVM_DIVariable : LLVM_AttrGroup<"DIVariableAttr", "A source variable.", [LLVM_DINode]>;
def LLVM_DIScope : LLVM_AttrGroup<"DIScopeAttr", "Where a source entity is declared.", [LLVM_DINode]>;
def LLVM_DILocalScope : LLVM_AttrGroup<"DILocalScopeAttr", "A function, or a block within one.", [LLVM_DIScope]>;

#endif // LLVMIR_INTERFACES
