// Traits that only mlirs has. Each says what MLIR leaves to C++.

#ifndef MLIRS_TRAITS_TD
#define MLIRS_TRAITS_TD

include "mlir/IR/OpBase.td"

// A symbol whose region is empty is a declaration, and so cannot be public.
def DeclarationWhenEmpty : NativeOpTrait<"DeclarationWhenEmpty">;

#endif // MLIRS_TRAITS_TD
