// The nvvm dialect: the instructions and registers of NVIDIA's GPUs.

#ifndef NVVMIR_OPS
#define NVVMIR_OPS

include "mlir/Dialect/LLVMIR/NVVMOps/Base.td"
include "mlir/Dialect/LLVMIR/NVVMOps/Barriers.td"
include "mlir/Dialect/LLVMIR/NVVMOps/Conversions.td"
include "mlir/Dialect/LLVMIR/NVVMOps/Copies.td"
include "mlir/Dialect/LLVMIR/NVVMOps/Matrices.td"
include "mlir/Dialect/LLVMIR/NVVMOps/Registers.td"
include "mlir/Dialect/LLVMIR/NVVMOps/TensorMemory.td"
include "mlir/Dialect/LLVMIR/NVVMOps/Threads.td"

#endif // NVVMIR_OPS
