// The `dlti` dialect itself.

#ifndef DLTI_BASE
#define DLTI_BASE

include "mlir/IR/OpBase.td"

def DLTI_Dialect : Dialect {
  let name = "dlti";
  let cppNamespace = "::mlir";
  let summary = "Attributes that describe a target and how it lays data out";
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
}

// The op's layout is its `dlti.dl_spec` attribute.
def HasDefaultDLTIDataLayout : NativeOpTrait<"HasDefaultDLTIDataLayout"> { let cppNamespace = "::mlir"; }

#endif // DLTI_BASE
