include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Ring : Dialect { let name = "ring"; }

class Ring_Op<string mnemonic, list<Trait> traits> : Op<Ring, mnemonic, traits> {
  let results = (outs I32);
  let assemblyFormat = "operands attr-dict";
}

def Ring_NumberOp : Ring_Op<"number", [Pure, ConstantLike]> { let arguments = (ins I32Attr:$value); }
def Ring_MulOp : Ring_Op<"mul", [Pure, Commutative]> { let arguments = (ins I32:$lhs, I32:$rhs); }
def Ring_NegOp : Ring_Op<"neg", [Pure, Involution, SameOperandsAndResultType]> { let arguments = (ins I32:$input); }
def Ring_DrawOp : Ring_Op<"draw", []> { let arguments = (ins I32:$seed); }
def Ring_DivOp : Ring_Op<"div", [NoMemoryEffect]> { let arguments = (ins I32:$lhs, I32:$rhs); }
def Ring_LogOp : Ring_Op<"log", [MemoryEffects<[MemWrite]>]> { let arguments = (ins I32:$value); }
