// RUN: --split-input-file --verify-diagnostics

func.func @f(%s: !shape.shape) {
  // expected-error @+1 {{the result must be of type `size` to propagate them}}
  %0 = shape.rank %s : !shape.shape -> index
  return
}

// -----
func.func @f(%a: tensor<2xindex>, %b: tensor<3xindex>) {
  // expected-error @+2 {{unequal shape cardinality}}
  // expected-error @+1 {{failed to infer returned types}}
  %0 = shape.meet %a, %b : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>
  return
}

// -----
// expected-error @+1 {{shape function library @missing not found}}
module attributes {shape.lib = @missing} {}
