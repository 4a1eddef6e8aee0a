!matrix = tensor<4096x1024xf32>

// GELU, by its tanh formula.
func.func @kernel(%x: !matrix) -> !matrix attributes {no_inline} {
  %half = arith.constant dense<0.5> : !matrix
  %one = arith.constant dense<1.0> : !matrix
  %cubic = arith.constant dense<0.044715> : !matrix
  %slope = arith.constant dense<0.7978846> : !matrix
  %square = arith.mulf %x, %x : !matrix
  %cube = arith.mulf %square, %x : !matrix
  %bend = arith.mulf %cube, %cubic : !matrix
  %sum = arith.addf %x, %bend : !matrix
  %angle = arith.mulf %sum, %slope : !matrix
  %tanh = math.tanh %angle : !matrix
  %lifted = arith.addf %tanh, %one : !matrix
  %gate = arith.mulf %lifted, %half : !matrix
  %result = arith.mulf %x, %gate : !matrix
  return %result : !matrix
}
