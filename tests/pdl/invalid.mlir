// RUN: --split-input-file --verify-diagnostics

pdl.pattern : benefit(1) {
  // expected-error @below {{expected a bindable user}}
  %x = operand
  %root = operation "toy.op"
  rewrite %root with "f"
}

// -----

// expected-error @below {{must contain at least one `pdl.operation`}}
pdl.pattern : benefit(1) {
  rewrite with "f"
}

// -----

// expected-error @below {{must form a connected component}}
pdl.pattern : benefit(1) {
  %root = operation "toy.op"
  // expected-note @below {{see a disconnected value}}
  %other = operation "toy.other"
  rewrite %root with "f"(%other : !pdl.operation)
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "toy.op"
  rewrite %root {
    // expected-error @below {{expected constant value when specified within a `pdl.rewrite`}}
    %a = attribute
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "toy.op"
  rewrite %root {
    // expected-error @below {{must have an operation name}}
    %new = operation
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "toy.op"
  rewrite %root {
    %t = type
    // expected-error @below {{must have inferable or constrained result types}}
    // expected-note @below {{result type #0 was not constrained}}
    %new = operation "builtin.unrealized_conversion_cast" -> (%t : !pdl.type)
  }
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "toy.op"
  // expected-error @below {{expected rewrite region to be non-empty}}
  rewrite %root
}

// -----

pdl.pattern : benefit(1) {
  %root = operation "toy.op"
  // expected-error @below {{returning an operation from a constraint is not supported}}
  %op = apply_native_constraint "f"(%root : !pdl.operation) : !pdl.operation
  rewrite %root with "f"
}
