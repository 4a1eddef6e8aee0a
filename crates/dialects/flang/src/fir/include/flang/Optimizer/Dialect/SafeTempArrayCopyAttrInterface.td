// Attributes that decide whether an array may be replaced by a temporary copy.

#ifndef MLIRS_SAFETEMPARRAYCOPYATTRINTERFACE_TD
#define MLIRS_SAFETEMPARRAYCOPYATTRINTERFACE_TD

include "mlir/IR/OpBase.td"

def SafeTempArrayCopyAttrInterface : AttrInterface<"SafeTempArrayCopyAttrInterface"> {
  let description = "A programming model that has a say in whether an array may be repacked.";
  let cppNamespace = "::fir";
}

def SafeTempArrayCopyArrayAttr
    : TypedArrayAttrBase<SafeTempArrayCopyAttrInterface, "array of SafeTempArrayCopyAttr attributes">;
def NonEmptySafeTempArrayCopyArrayAttr : ConfinedAttr<SafeTempArrayCopyArrayAttr, [ArrayMinCount<1>]>;

#endif // MLIRS_SAFETEMPARRAYCOPYATTRINTERFACE_TD
