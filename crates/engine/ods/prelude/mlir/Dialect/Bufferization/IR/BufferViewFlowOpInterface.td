// Which buffers may be the same memory.

#ifndef BUFFER_VIEW_FLOW_OP_INTERFACE
#define BUFFER_VIEW_FLOW_OP_INTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def BufferViewFlowOpInterface : _OpInterface<"BufferViewFlowOpInterface", "An op that passes buffers through."> {
  let cppNamespace = "::mlir::bufferization";
  let methods = [
    _Required<"populateDependencies", "void", "Records which values may come from which.",
              (ins "::mlir::bufferization::RegisterDependenciesFn":$registerDependenciesFn)>,
    _Defaulted<"mayBeTerminalBuffer", "bool", "Whether a value may come from none of them.", (ins "Value":$value)>,
  ];
}

#endif // BUFFER_VIEW_FLOW_OP_INTERFACE
