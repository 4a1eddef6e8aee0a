include "mlir/IR/OpBase.td"

def Scan_Dialect : Dialect {
  let name = "scan";
  let summary = "Running sums";
}

def Scan_Matrix : AnyTypeOf<[2DTensorOf<[F32]>, MemRefRankOf<[F32], [2]>]>;

def Scan_SumOp : Op<Scan_Dialect, "sum"> {
  let summary = "The running sums along each row of a matrix";
  let description = "Both operands have one shape. On tensors, the result is the new value of `init`.";
  let arguments = (ins Scan_Matrix:$input, Scan_Matrix:$init);
  let results = (outs Optional<2DTensorOf<[F32]>>:$result);
  let assemblyFormat = "$input `into` $init attr-dict `:` type($input) `,` type($init) (`->` type($result)^)?";
  let hasVerifier = 1;
}
