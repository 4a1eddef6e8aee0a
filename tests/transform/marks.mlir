// RUN: --verify-roundtrip

// The library of library.mlir.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @mark(%ops: !transform.any_op {transform.readonly}) {
    transform.annotate %ops "marked" : !transform.any_op
    transform.yield
  }
}
