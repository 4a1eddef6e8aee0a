// Steps of a script that inspect the payload and leave it unchanged.

#ifndef MLIR_DIALECT_TRANSFORM_INTERFACES_MATCHINTERFACES_TD
#define MLIR_DIALECT_TRANSFORM_INTERFACES_MATCHINTERFACES_TD

include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

// `extraDeclaration` is there for ops to paste into their C++ class.
class _Matcher<string name> : NativeOpTrait<name # "OpTrait"> { string extraDeclaration = ""; }

let cppNamespace = "::mlir::transform" in {
  def MatchOpInterface : _OpInterface<"MatchOpInterface", "Such a step.", [TransformOpInterface]>;

  // What the op's handle must hold.
  def SingleOpMatcher : _Matcher<"SingleOpMatcher">;
  def AtMostOneOpMatcher : _Matcher<"AtMostOneOpMatcher">;
  def SingleValueMatcher : _Matcher<"SingleValueMatcher">;
}

#endif // MLIR_DIALECT_TRANSFORM_INTERFACES_MATCHINTERFACES_TD
