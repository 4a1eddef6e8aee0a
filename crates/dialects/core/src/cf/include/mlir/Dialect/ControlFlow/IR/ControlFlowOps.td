// The cf dialect: jumps between blocks.

#ifndef MLIR_DIALECT_CONTROLFLOW_IR_CONTROLFLOWOPS_TD
#define MLIR_DIALECT_CONTROLFLOW_IR_CONTROLFLOWOPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let cppNamespace = "::mlir::cf";
  let summary = "Jumps between blocks";
  let dependentDialects = ["arith::ArithDialect"];
}

class CF_Op<string mnemonic, string doc, list<Trait> traits> : Op<ControlFlow_Dialect, mnemonic, traits> {
  let summary = doc;
  let hasCanonicalizer = 1;
}

// The write keeps it from being erased, or moved past other effects.
def AssertOp : CF_Op<"assert", "Stops the program with a message unless a condition holds",
    [MemoryEffects<[MemWrite]>]> {
  let description = [{
    Does nothing if the condition is true. Otherwise the program aborts, and may print the message.

    ```mlir
    // Given %cond: i1
    cf.assert %cond, "the index is out of range"
    ```
  }];
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

// The syntax of the successor `dest` and its operands.
class CF_Target<string dest> {
  string format = !subst("DEST", dest, "$DEST (`(` $DESTOperands^ `:` type($DESTOperands) `)`)?");
}

def BranchOp : CF_Op<"br", "Jumps to a block", [BranchOpInterface, Pure, Terminator]> {
  let description = [{
    Goes on at another block of the region, whose arguments take the operands.

    ```mlir
    func.func @same(%a: i32) -> i32 {
      cf.br ^exit(%a : i32)
    ^exit(%result: i32):
      return %result : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = CF_Target<"dest">.format # " attr-dict";
}

def CondBranchOp : CF_Op<"cond_br", "Jumps to one of two blocks, as a condition decides",
    [AttrSizedOperandSegments, BranchOpInterface, WeightedBranchOpInterface, Pure, Terminator]> {
  let description = [{
    Goes to the first block if the condition is true, and to the second if not. Each has its own operands, so both may
    be one block. `weights` says how likely each is.

    ```mlir
    func.func @pick(%cond: i1, %a: i32, %b: i32) -> i32 {
      cf.cond_br %cond, ^exit(%a : i32), ^exit(%b : i32)
    ^exit(%result: i32):
      return %result : i32
    }
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` " # CF_Target<"trueDest">.format
                       # " `,` " # CF_Target<"falseDest">.format # " attr-dict";
  let hasVerifier = 1;
}

def SwitchOp : CF_Op<"switch", "Jumps to the block whose case equals an integer, or else to the default",
    [AttrSizedOperandSegments, BranchOpInterface, Pure, Terminator]> {
  let description = [{
    Compares `flag` with each constant case, and goes to the block of the one that is equal. With none, it goes to the
    default.

    ```mlir
    func.func @pick(%key: i32, %a: i32, %b: i32) -> i32 {
      cf.switch %key : i32, [
        default: ^exit(%a : i32),
        7: ^exit(%b : i32)
      ]
    ^exit(%result: i32):
      return %result : i32
    }
    ```
  }];
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n`
    custom<SwitchOpCases>(ref(type($flag)), $defaultDestination, $defaultOperands, type($defaultOperands),
                          $case_values, $caseDestinations, $caseOperands, type($caseOperands))
    `]` attr-dict
  }];
  let hasVerifier = 1;
}

#endif // MLIR_DIALECT_CONTROLFLOW_IR_CONTROLFLOWOPS_TD
