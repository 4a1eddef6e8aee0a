// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!string = !hlfir.expr<!fir.char<1,?>>
!strings = !hlfir.expr<?x!fir.char<1,?>>
!vector = !hlfir.expr<?xf32>
!matrix = !hlfir.expr<?x?xf32>
!mask = !fir.box<!fir.array<?x?x!fir.logical<4>>>

func.func @characters(%s: !fir.boxchar<1>, %n: index, %back: i1, %all: !strings) {
  %0 = hlfir.concat %s, %s len %n : (!fir.boxchar<1>, !fir.boxchar<1>, index) -> !string
  %1 = hlfir.cmpchar slt %s %0 : (!fir.boxchar<1>, !string) -> i1
  %2 = hlfir.index %s in %0 back %back : (!fir.boxchar<1>, !string, i1) -> i32
  %3 = hlfir.char_extremum max, %s, %0 : (!fir.boxchar<1>, !string) -> !string
  %4 = hlfir.char_trim %s : (!fir.boxchar<1>) -> !string
  %5 = hlfir.set_length %4 len %n : (!string, index) -> !string
  %6 = hlfir.maxval %all : (!strings) -> !string
  return
}

func.func @reductions(%a: !matrix, %v: !vector, %mask: !mask, %dim: i32, %back: i1) {
  %0 = hlfir.all %mask : (!mask) -> !fir.logical<4>
  %1 = hlfir.any %mask dim %dim : (!mask, i32) -> !hlfir.expr<?x!fir.logical<4>>
  %2 = hlfir.count %mask : (!mask) -> i32
  %3 = hlfir.sum %a dim %dim mask %mask {fastmath = #arith.fastmath<contract>} : (!matrix, i32, !mask) -> !vector
  %4 = hlfir.product %a mask %back : (!matrix, i1) -> f32
  %5 = hlfir.minval %a : (!matrix) -> f32
  %6 = hlfir.minloc %a mask %mask back %back : (!matrix, !mask, i1) -> !hlfir.expr<2xi32>
  %7 = hlfir.maxloc %v dim %dim : (!vector, i32) -> i32
  return
}

func.func @matrices(%a: !matrix, %v: !vector, %n: i32, %x: f32, %pair: !hlfir.expr<2xi32>) {
  %0 = hlfir.dot_product %v %v : (!vector, !vector) -> f32
  %1 = hlfir.matmul %a %v : (!matrix, !vector) -> !vector
  %2 = hlfir.matmul_transpose %a %a : (!matrix, !matrix) -> !matrix
  %3 = hlfir.transpose %a : (!matrix) -> !matrix
  %4 = hlfir.cshift %a %pair dim %n : (!matrix, !hlfir.expr<2xi32>, i32) -> !matrix
  %5 = hlfir.eoshift %v %n boundary %x : (!vector, i32, f32) -> !vector
  %6 = hlfir.reshape %v %pair pad %v order %pair : (!vector, !hlfir.expr<2xi32>, !vector, !hlfir.expr<2xi32>) -> !matrix
  return
}
