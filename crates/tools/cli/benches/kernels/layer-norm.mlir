!matrix = tensor<4096x1024xf32>
!rows = tensor<4096xf32>
!columns = tensor<1024xf32>

func.func @kernel(%x: !matrix, %gains: !columns, %biases: !columns) -> !matrix attributes {no_inline} {
  %zeros = arith.constant dense<0.0> : !rows
  %width = arith.constant dense<1024.0> : !rows
  %epsilon = arith.constant dense<1.0e-5> : !rows
  %matrix = tensor.empty() : !matrix
  %sums = linalg.reduce { arith.addf } ins(%x : !matrix) outs(%zeros : !rows) dimensions = [1]
  %means = arith.divf %sums, %width : !rows
  %mean = linalg.broadcast ins(%means : !rows) outs(%matrix : !matrix) dimensions = [1]
  %centred = arith.subf %x, %mean : !matrix
  %squares = arith.mulf %centred, %centred : !matrix
  %spreads = linalg.reduce { arith.addf } ins(%squares : !matrix) outs(%zeros : !rows) dimensions = [1]
  %variances = arith.divf %spreads, %width : !rows
  %padded = arith.addf %variances, %epsilon : !rows
  %scales = math.rsqrt %padded : !rows
  %scale = linalg.broadcast ins(%scales : !rows) outs(%matrix : !matrix) dimensions = [1]
  %gain = linalg.broadcast ins(%gains : !columns) outs(%matrix : !matrix) dimensions = [0]
  %bias = linalg.broadcast ins(%biases : !columns) outs(%matrix : !matrix) dimensions = [0]
  %normal = arith.mulf %centred, %scale : !matrix
  %scaled = arith.mulf %normal, %gain : !matrix
  %result = arith.addf %scaled, %bias : !matrix
  return %result : !matrix
}
