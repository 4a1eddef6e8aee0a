// RUN: run -e special
// RUN: run -e special -O0
// RUN: run -e ordered
// RUN: run -e ordered -O0
// RUN: run -e overlapping
// RUN: run -e overlapping -O0
// RUN: run -e no_depth --input=0:index
// RUN: run -e no_rounds --input=0:index
// RUN: ! run -e special -O0 --profile

// A NaN and an infinity pass through a product with zero and a maximum.
func.func @special() -> (f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nan = arith.constant 0x7FC00000 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %ones = arith.constant dense<1.0> : tensor<40x40xf32>
  %zeros = arith.constant dense<0.0> : tensor<40x40xf32>
  %lows = arith.constant dense<0xFF800000> : tensor<40xf32>
  %0 = tensor.insert %nan into %ones[%c0, %c2] : tensor<40x40xf32>
  %x = tensor.insert %infinity into %0[%c1, %c2] : tensor<40x40xf32>
  %product = linalg.matmul ins(%x, %zeros : tensor<40x40xf32>, tensor<40x40xf32>) outs(%zeros : tensor<40x40xf32>) -> tensor<40x40xf32>
  %maxima = linalg.reduce { arith.maximumf } ins(%x : tensor<40x40xf32>) outs(%lows : tensor<40xf32>) dimensions = [1]
  %a = tensor.extract %product[%c1, %c0] : tensor<40x40xf32>
  %b = tensor.extract %product[%c2, %c0] : tensor<40x40xf32>
  %c = tensor.extract %maxima[%c0] : tensor<40xf32>
  %d = tensor.extract %maxima[%c1] : tensor<40xf32>
  return %a, %b, %c, %d : f32, f32, f32, f32
}

// In order, each one is lost beside the large number.
func.func @ordered() -> tensor<f32> {
  %ones = arith.constant dense<1.0> : tensor<4096xf32>
  %large = arith.constant dense<1.0e8> : tensor<f32>
  %rest = linalg.reduce ins(%ones : tensor<4096xf32>) outs(%large : tensor<f32>) dimensions = [0] (%x: f32, %left: f32) {
    %less = arith.subf %left, %x : f32
    linalg.yield %less : f32
  }
  return %rest : tensor<f32>
}

!part = memref<100xi32, strided<[1], offset: ?>>

func.func private @double(%from: !part, %to: !part) {
  linalg.add ins(%from, %from : !part, !part) outs(%to : !part)
  return
}

// The first call is given halves that are apart, and the second reads what it has just written.
func.func @overlapping() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %c100 = arith.constant 100 : index
  %c199 = arith.constant 199 : index
  %one = arith.constant 1 : i32
  %all = memref.alloc() : memref<200xi32>
  linalg.fill ins(%one : i32) outs(%all : memref<200xi32>)
  %low = memref.subview %all[%c0] [100] [1] : memref<200xi32> to !part
  %next = memref.subview %all[%c1] [100] [1] : memref<200xi32> to !part
  %high = memref.subview %all[%c100] [100] [1] : memref<200xi32> to !part
  call @double(%low, %high) : (!part, !part) -> ()
  call @double(%low, %next) : (!part, !part) -> ()
  %a = memref.load %all[%c199] : memref<200xi32>
  %b = memref.load %all[%c20] : memref<200xi32>
  memref.dealloc %all : memref<200xi32>
  return %a, %b : i32, i32
}

func.func @no_depth(%depth: index) -> tensor<2x2xf64> {
  %zeros = arith.constant dense<0.0> : tensor<2x2xf64>
  %a = tensor.empty(%depth) : tensor<2x?xf64>
  %b = tensor.empty(%depth) : tensor<?x2xf64>
  %product = linalg.matmul ins(%a, %b : tensor<2x?xf64>, tensor<?x2xf64>) outs(%zeros : tensor<2x2xf64>) -> tensor<2x2xf64>
  return %product : tensor<2x2xf64>
}

// The division by zero is in no round, so it must not be done before them.
func.func @no_rounds(%count: index) -> tensor<?xindex> {
  %seven = arith.constant 7 : index
  %empty = tensor.empty(%count) : tensor<?xindex>
  %quotients = linalg.map outs(%empty : tensor<?xindex>) (%old: index) {
    %quotient = arith.divui %seven, %count : index
    linalg.yield %quotient : index
  }
  return %quotients : tensor<?xindex>
}
