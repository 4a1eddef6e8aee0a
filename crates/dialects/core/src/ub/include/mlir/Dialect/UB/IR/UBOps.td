// The ub dialect: undefined behaviour.

#ifndef MLIR_DIALECT_UB_IR_UBOPS_TD
#define MLIR_DIALECT_UB_IR_UBOPS_TD

include "mlir/Dialect/UB/IR/UBOpsInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let cppNamespace = "::mlir::ub";
  let summary = "Undefined behaviour";
  let useDefaultAttributePrinterParser = 1;
}

def PoisonAttr : AttrDef<UB_Dialect, "Poison", [PoisonAttrInterface]> {
  let mnemonic = "poison";
  let description = "The whole value is poison.";
}

def PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let summary = "A value on which the program must not depend";
  let description = [{
    Gives poison of any type. Most ops pass poison on, and branching on it is undefined behaviour.

    ```mlir
    %unused = ub.poison : i32
    ```
  }];
  let arguments = (ins DefaultValuedAttr<PoisonAttrInterface, "{}">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
  let hasFolder = 1;
}

def UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "A point that the program never reaches";
  let description = [{
    Ends a block that never runs. To get here is undefined behaviour.

    ```mlir
    func.func @never() -> i32 {
      ub.unreachable
    }
    ```
  }];
  let assemblyFormat = "attr-dict";
}

#endif // MLIR_DIALECT_UB_IR_UBOPS_TD
