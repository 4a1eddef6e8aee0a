// Asks for one hook of each kind, for the tests that leave one out.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Hooked : Dialect { let name = "hooked"; }

def Heavy : OpInterface<"Heavy"> { let methods = [InterfaceMethod<"Its weight.", "int", "getWeight">]; }

def Hooked_Unit : TypeDef<Hooked, "Unit"> {
  let mnemonic = "unit";
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Hooked_FirstOp : Op<Hooked, "first", [Heavy, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCustomAssemblyFormat = 1;
}

def Hooked_SecondOp : Op<Hooked, "second", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType);
  let assemblyFormat = "custom<Nothing>(\"0\") attr-dict";
}
