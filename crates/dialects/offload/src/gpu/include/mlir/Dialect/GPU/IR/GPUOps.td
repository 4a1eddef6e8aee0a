// The ops of the gpu dialect.

#ifndef GPU_OPS
#define GPU_OPS

include "mlir/Dialect/DLTI/DLTIBase.td"
include "mlir/Dialect/GPU/IR/CompilationAttrs.td"
include "mlir/Dialect/GPU/IR/GPUDeviceMappingAttr.td"
include "mlir/Dialect/GPU/IR/ParallelLoopMapperAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class GPU_Op<string mnemonic, list<Trait> traits = []> : Op<GPU_Dialect, mnemonic, traits>;

// The documentation of an op whose example is a few lines in a function of the values `given`.
class GPU_Doc<string brief, string words, string given, list<string> lines> {
  string summary = brief;
  string description = words # "\n\n```mlir\n" # !if(!empty(given), "", "// Given " # given # "\n")
                       # !interleave(lines, "\n") # "\n```";
}

// An op that may wait for tokens, and may give one. Both come first in its syntax, and then `format`.
class GPU_AsyncOp<string mnemonic, dag inputs, dag outputs, string format, list<Trait> traits = []>
    : GPU_Op<mnemonic, !listconcat([GPU_AsyncOpInterface], traits)> {
  let arguments = !con((ins Variadic<GPU_AsyncToken>:$asyncDependencies), inputs);
  let results = !con(outputs, (outs Optional<GPU_AsyncToken>:$asyncToken));
  let assemblyFormat = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) " # format;
}

def AnyIntegerOrFloat : AnyTypeOf<[AnySignlessInteger, AnyFloat], "Integer or Float">;

include "mlir/Dialect/GPU/IR/GPUOps/Host.td"
include "mlir/Dialect/GPU/IR/GPUOps/Kernels.td"
include "mlir/Dialect/GPU/IR/GPUOps/Matrices.td"
include "mlir/Dialect/GPU/IR/GPUOps/Sparse.td"
include "mlir/Dialect/GPU/IR/GPUOps/Threads.td"

#endif // GPU_OPS
