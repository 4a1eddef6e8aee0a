// What the ops of `fir` and `hlfir` share.

#ifndef MLIRS_FIROPS_BASE_TD
#define MLIRS_FIROPS_BASE_TD

include "flang/Optimizer/Dialect/CUF/Attributes/CUFAttr.td"
include "flang/Optimizer/Dialect/FIRAttr.td"
include "flang/Optimizer/Dialect/FIRTypes.td"
include "flang/Optimizer/Dialect/FortranVariableInterface.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"

class fir_Op<string mnemonic, string doc, list<Trait> traits = []> : Op<FIROpsDialect, mnemonic, traits> {
  let summary = doc;
}

def fir_FirEndOp : fir_Op<"end", "Ends a block that gives nothing.", [Terminator, NoMemoryEffect]> {
  let description = [{
    The terminator of regions that hand nothing back, such as those of `fir.type_info`. Their syntax usually leaves it
    out.

    ```mlir
    fir.type_info @point : !fir.type<point{x:f32}> dispatch_table {
      "fir.end"() : () -> ()
    }
    ```
  }];
}

// An op whose text is `head`, and then its types as a function type.
class fir_Signed<string head> {
  string assemblyFormat = head # " attr-dict `:` functional-type(operands, results)";
}

// `name %operands`, for each of these operand groups that is not empty.
class fir_Clauses<list<string> names>
    : StrFunc<!interleave(!foreach(name, names, " (`" # name # "` $" # name # "^)?"), "")>;

// Pieces of formats.
defvar fir_shape = " (`(` $shape^ `)`)?";
defvar fir_slice = " (`[` $slice^ `]`)?";
defvar fir_typeparams = fir_Clauses<["typeparams"]>.result;
defvar fir_declaredFormat = !strconcat("$memref", fir_shape, fir_typeparams, [{
  (`dummy_scope` $dummy_scope^ (`arg` $dummy_arg_no^)?)? (`storage` `(` $storage^ `[` $storage_offset `]` `)`)?
}]);

// Pieces of argument lists.
defvar fir_lengths = (ins Variadic<AnyIntegerType>:$typeparams);
defvar fir_fastmath = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
defvar fir_declared = (ins
  AnyRefOrBox:$memref, Optional<AnyShapeOrShiftType>:$shape, Variadic<AnyIntegerType>:$typeparams,
  Optional<fir_DummyScopeType>:$dummy_scope, Optional<AnyReferenceLike>:$storage,
  DefaultValuedAttr<UI64Attr, "0">:$storage_offset, StrAttr:$uniq_name,
  OptionalAttr<fir_FortranVariableFlagsAttr>:$fortran_attrs, OptionalAttr<cuf_DataAttributeAttr>:$data_attr);

// Effects that depend on the operands' types: whether they are addresses, and whether they are volatile.
defvar fir_TypedEffects = DeclareOpInterfaceMethods<MemoryEffectsOpInterface>;
defvar fir_View = fir_FortranObjectViewOpInterface;
defvar fir_declarationTraits = [AttrSizedOperandSegments, MemoryEffects<[MemAlloc<DebuggingResource>]>,
                                fir_FortranVariableStorageOpInterface, fir_View];

#endif // MLIRS_FIROPS_BASE_TD
