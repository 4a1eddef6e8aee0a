// Ops on tensors that can be rewritten to work on buffers.

#ifndef BUFFERIZABLE_OP_INTERFACE
#define BUFFERIZABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def BufferizableOpInterface : _OpInterface<"BufferizableOpInterface", "Such an op."> {
  let cppNamespace = "::mlir::bufferization";
  defvar analysisType = "const ::mlir::bufferization::AnalysisState &";
  defvar progressType = "const ::mlir::bufferization::BufferizationState &";
  defvar analysis = (ins analysisType:$state);
  defvar operand = (ins "::mlir::OpOperand &":$opOperand, analysisType:$state);
  defvar value = (ins "::mlir::Value":$value);
  defvar rewriter = (ins "::mlir::RewriterBase &":$rewriter);
  defvar options = (ins "const ::mlir::bufferization::BufferizationOptions &":$options);
  let methods = [
    _Defaulted<"bufferizesToAllocation", "bool", "Whether a value gets a new buffer.", value>,
    _Defaulted<"bufferizesToMemoryRead", "bool", "Whether it reads an operand's buffer.", operand>,
    _Defaulted<"bufferizesToMemoryWrite", "bool", "Whether it writes an operand's buffer.", operand>,
    _Defaulted<"bufferizesToElementwiseAccess", "bool", "Whether it visits these operands in step.",
               !con(analysis, (ins "::llvm::ArrayRef<::mlir::OpOperand *>":$opOperands))>,
    _Defaulted<"resultBufferizesToMemoryWrite", "bool", "Whether it writes a result's buffer.",
               !con((ins "::mlir::OpResult":$opResult), analysis)>,
    _Defaulted<"mustBufferizeInPlace", "bool", "Whether an operand must not be copied.", operand>,
    _Defaulted<"getAliasingValues", "::mlir::bufferization::AliasingValueList",
               "The values that may share an operand's buffer.", operand>,
    _Defaulted<"getAliasingOpOperands", "::mlir::bufferization::AliasingOpOperandList",
               "The operands that may share a value's buffer.", !con(value, analysis)>,
    _Defaulted<"resolveConflicts", "::llvm::LogicalResult", "Copies the operands that cannot be shared.",
               !con(rewriter, (ins analysisType:$analysisState, progressType:$bufferizationState))>,
    _Defaulted<"bufferize", "::llvm::LogicalResult", "Does the rewrite.",
               !con(rewriter, options, (ins "::mlir::bufferization::BufferizationState &":$state))>,
    _Defaulted<"isWritable", "bool", "Whether a value's buffer may be changed.", !con(value, analysis)>,
    _Defaulted<"isNotConflicting", "bool", "Whether this write is known not to spoil this read.",
               !con((ins "::mlir::OpOperand *":$uRead, "::mlir::OpOperand *":$uWrite), analysis)>,
    _Defaulted<"verifyAnalysis", "::llvm::LogicalResult", "Checks what the analysis decided.", analysis>,
    _Defaulted<"getBufferType", "::mlir::FailureOr<::mlir::bufferization::BufferLikeType>",
               "The type that a value will have.",
               !con(value, options, (ins progressType:$state,
                    "::llvm::SmallVector<::mlir::Value> &":$invocationStack))>,
    _Defaulted<"isRepetitiveRegion", "bool", "Whether a region may run more than once.", (ins "unsigned":$index)>,
    _Defaulted<"isParallelRegion", "bool", "Whether those runs may overlap.", (ins "unsigned":$index)>,
    _Defaulted<"hasTensorSemantics", "bool", "Whether it still works on tensors.">,
    _StaticDefaulted<"supportsUnstructuredControlFlow", "bool", "Whether its regions may have several blocks.">,
  ];
}

#endif // BUFFERIZABLE_OP_INTERFACE
