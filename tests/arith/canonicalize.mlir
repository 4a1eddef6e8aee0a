// RUN: --canonicalize

func.func @constants() -> (i1, i8, i200, index, i8, i8, f16, bf16, f128, f8E5M2, i32, f32) {
  %true = arith.constant true
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %wide = arith.constant 1267650600228229401496703205375 : i200
  %half = arith.constant 0.1 : f16
  %brain = arith.constant 3.0 : bf16
  %quad = arith.constant 1.5 : f128
  %single = arith.constant -2.5 : f32
  %0 = arith.addi %true, %true : i1
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.muli %wide, %wide : i200
  %3 = arith.index_castui %a : i8 to index
  %4 = arith.ceildivsi %a, %b : i8
  %5 = arith.shrui %a, %b : i8
  %6 = arith.mulf %half, %half : f16
  %7 = arith.addf %brain, %brain : bf16
  %8 = arith.mulf %quad, %quad : f128
  %9 = arith.truncf %single : f32 to f8E5M2
  %10 = arith.fptosi %single : f32 to i32
  %11 = arith.uitofp %a : i8 to f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : i1, i8, i200, index, i8, i8, f16, bf16, f128, f8E5M2, i32, f32
}

func.func @elements() -> (vector<3xi8>, vector<3xi1>, vector<3xi8>, tensor<1000000x1000000xf32>, vector<3xi8>) {
  %list = arith.constant dense<[1, 100, -3]> : vector<3xi8>
  %splat = arith.constant dense<50> : vector<3xi8>
  %huge = arith.constant dense<1.5> : tensor<1000000x1000000xf32>
  %0 = arith.addi %list, %splat : vector<3xi8>
  %1 = arith.cmpi ult, %list, %splat : vector<3xi8>
  %2 = arith.select %1, %list, %splat : vector<3xi1>, vector<3xi8>
  %3 = arith.mulf %huge, %huge : tensor<1000000x1000000xf32>
  %low, %high = arith.mulsi_extended %list, %splat : vector<3xi8>
  return %0, %1, %2, %3, %high : vector<3xi8>, vector<3xi1>, vector<3xi8>, tensor<1000000x1000000xf32>, vector<3xi8>
}

func.func @undefined_stays() -> (i8, i8, i8, i8, f16) {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %eight = arith.constant 8 : i8
  %big = arith.constant 300.1 : f32
  %0 = arith.remui %eight, %zero : i8
  %1 = arith.divsi %least, %minus : i8
  %2 = arith.shli %minus, %eight : i8
  %3 = arith.fptoui %big : f32 to i8
  %4 = arith.truncf %big : f32 to f16
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, f16
}

func.func @identities(%x: i32, %y: i32, %f: f32) -> (i32, i32, i32, i32, i32, i32, f32, f32) {
  %ones = arith.constant -1 : i32
  %poison = ub.poison : i32
  %zero = arith.constant 0.0 : f32
  %difference = arith.subi %x, %y : i32
  %0 = arith.addi %y, %difference : i32
  %not = arith.xori %x, %ones : i32
  %1 = arith.andi %not, %x : i32
  %product = arith.muli %x, %y overflow<nuw> : i32
  %2 = arith.divui %product, %y : i32
  %3 = arith.divsi %product, %y : i32
  %4 = arith.minui %x, %ones : i32
  %5 = arith.muli %x, %poison : i32
  %6 = arith.subf %f, %zero : f32
  %7 = arith.addf %f, %zero : f32
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, i32, i32, f32, f32
}

func.func @gathered(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  %minus = arith.constant -1 : i32
  %a = arith.subi %three, %x overflow<nsw> : i32
  %0 = arith.subi %ten, %a overflow<nsw> : i32
  %b = arith.muli %three, %x : i32
  %1 = arith.muli %b, %ten : i32
  %c = arith.muli %y, %minus : i32
  %2 = arith.addi %c, %x : i32
  %3, %carry = arith.addui_extended %x, %y : i32, i1
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

func.func @casts(%a: i8, %b: i8, %f: f16) -> (i32, i16, i8, f16, i1) {
  %wide_a = arith.extsi %a : i8 to i32
  %wide_b = arith.extsi %b : i8 to i32
  %0 = arith.ori %wide_a, %wide_b : i32
  %1 = arith.trunci %wide_a : i32 to i16
  %index = arith.index_cast %a : i8 to index
  %2 = arith.index_cast %index : index to i8
  %double = arith.extf %f : f16 to f64
  %3 = arith.truncf %double : f64 to f16
  %4 = arith.cmpi ne, %wide_a, %wide_b : i32
  return %0, %1, %2, %3, %4 : i32, i16, i8, f16, i1
}

func.func @choices(%c: i1, %x: i32, %y: i32) -> (i1, i1, i1, i32, i32, i32) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %bound = arith.constant -4.5 : f32
  %less = arith.cmpi slt, %one, %x : i32
  %0 = arith.xori %less, %true : i1
  %float = arith.sitofp %x : i32 to f32
  %1 = arith.cmpf ole, %float, %bound : f32
  %2 = arith.cmpf oeq, %float, %bound : f32
  %3 = arith.select %c, %one, %zero : i32
  %not = arith.xori %c, %true : i1
  %4 = arith.select %not, %x, %y : i32
  %5 = arith.select %c, %4, %zero : i32
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i32, i32, i32
}
