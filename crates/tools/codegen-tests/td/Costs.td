// Interfaces that belong to no dialect.

include "mlir/IR/OpBase.td"

def Cost : OpInterface<"Cost"> {
  let description = "What an op takes to run.";
  let methods = [
    InterfaceMethod<"Its cycles, for some lanes.", "uint64_t", "getCycles", (ins "unsigned":$lanes)>,
    InterfaceMethod<"Adds the values that it waits for.", "void", "collectInputs",
                    (ins "::llvm::SmallVectorImpl<::mlir::Value> &":$inputs)>,
    InterfaceMethod<"Has no match in Rust.", "::my::Plan *", "getPlan">
  ];
}
