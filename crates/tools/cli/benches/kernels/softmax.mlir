!matrix = tensor<4096x1024xf32>
!rows = tensor<4096xf32>

func.func @kernel(%x: !matrix) -> !matrix attributes {no_inline} {
  %zero = arith.constant 0.0 : f32
  %least = arith.constant 0xFF800000 : f32
  %matrix = tensor.empty() : !matrix
  %rows = tensor.empty() : !rows
  %lows = linalg.fill ins(%least : f32) outs(%rows : !rows) -> !rows
  %maxima = linalg.reduce { arith.maximumf } ins(%x : !matrix) outs(%lows : !rows) dimensions = [1]
  %maximum = linalg.broadcast ins(%maxima : !rows) outs(%matrix : !matrix) dimensions = [1]
  %shifted = arith.subf %x, %maximum : !matrix
  %powers = math.exp %shifted : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%rows : !rows) -> !rows
  %sums = linalg.reduce { arith.addf } ins(%powers : !matrix) outs(%zeros : !rows) dimensions = [1]
  %sum = linalg.broadcast ins(%sums : !rows) outs(%matrix : !matrix) dimensions = [1]
  %result = arith.divf %powers, %sum : !matrix
  return %result : !matrix
}
