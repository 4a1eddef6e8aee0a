// The intrinsics that have ops. Operands and immediate properties stand in the order in which the intrinsic takes them.

#ifndef LLVM_INTRINSIC_OPS
#define LLVM_INTRINSIC_OPS

include "mlir/Dialect/LLVMIR/LLVMOps.td"

class LLVM_Intrinsic<string name, list<Trait> traits, dag inputs, dag outputs = LLVM_anyResult, string format = "">
    : LLVM_Def<"intr." # name, "Calls `llvm." # name # "`", traits, inputs, outputs, format>;
class LLVM_VoidIntrinsic<string name, dag inputs, string format = "", list<Trait> traits = []>
    : LLVM_Intrinsic<name, traits, inputs, (outs), format>;

defvar LLVM_signature = " attr-dict `:` functional-type(operands, results)";
defvar LLVM_likeCall = !strconcat("`(` operands `)`", LLVM_signature);
defvar LLVM_ptrType = " attr-dict `:` qualified(type($ptr))";
defvar LLVM_Ptr = LLVM_AnyPointer;
defvar LLVM_Int = AnySignlessInteger;
defvar LLVM_Mask = LLVM_VectorOf<I1>;
defvar LLVM_ptrResult = (outs LLVM_Ptr:$res);
defvar LLVM_vectorResult = (outs LLVM_AnyVector:$res);

include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Math.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Memory.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Hints.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Coroutines.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Vectors.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Matrices.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Masked.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps/Predicated.td"

#endif // LLVM_INTRINSIC_OPS
