// Ops that stand for Fortran variables, or for parts of them.

#ifndef MLIRS_FORTRANVARIABLEINTERFACE_TD
#define MLIRS_FORTRANVARIABLEINTERFACE_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::fir" in {
  def fir_FortranVariableOpInterface : OpInterface<"FortranVariableOpInterface"> {
    let description = "An op whose first result is a Fortran variable.";
  }
  def fir_FortranVariableStorageOpInterface
      : OpInterface<"FortranVariableStorageOpInterface", [fir_FortranVariableOpInterface]> {
    let description = "A variable that may lie at `storage_offset` in a COMMON block or an EQUIVALENCE group.";
  }
  def fir_FortranObjectViewOpInterface : OpInterface<"FortranObjectViewOpInterface"> {
    let description = "An op whose results refer to the same object as its first operand, or to a part of it.";
  }
}

#endif // MLIRS_FORTRANVARIABLEINTERFACE_TD
