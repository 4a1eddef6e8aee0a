// Every op of arith, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant 255 : i8
  %2 = arith.constant 7 : index
  %3 = arith.constant -9223372036854775808 : i64
  %4 = arith.constant -170141183460469231731687303715884105728 : i128
  %5 = arith.constant 1.5 : f16
  %6 = arith.constant {acme.a} dense<1> : vector<[2]xi32>
  %7 = arith.constant sparse<[[1]], [2.0]> : tensor<4xf32>
  return
}

func.func @integers(%a: i32, %v: vector<4xindex>) {
  arith.addi %a, %a overflow<nsw, nuw> : i32
  arith.subi %a, %a overflow<nsw, nuw> : i32
  arith.muli %a, %a overflow<nsw, nuw> : i32
  arith.shli %a, %a overflow<nsw, nuw> : i32
  arith.divui %a, %a exact : i32
  arith.divsi %a, %a exact : i32
  arith.shrui %a, %a exact : i32
  arith.shrsi %a, %a exact : i32
  arith.addi %v, %v : vector<4xindex>
  arith.ceildivui %v, %v : vector<4xindex>
  arith.ceildivsi %v, %v : vector<4xindex>
  arith.floordivsi %v, %v : vector<4xindex>
  arith.remui %v, %v : vector<4xindex>
  arith.remsi %v, %v : vector<4xindex>
  arith.andi %v, %v : vector<4xindex>
  arith.ori %v, %v : vector<4xindex>
  arith.xori %v, %v : vector<4xindex>
  arith.maxsi %v, %v : vector<4xindex>
  arith.maxui %v, %v : vector<4xindex>
  arith.minsi %v, %v : vector<4xindex>
  arith.minui %v, %v : vector<4xindex>
  arith.mulsi_extended %v, %v : vector<4xindex>
  arith.mului_extended %v, %v : vector<4xindex>
  arith.addui_extended %a, %a : i32, i1
  arith.cmpi ult, %v, %v : vector<4xindex>
  return
}

func.func @floats(%x: f32, %t: tensor<?xf64>, %c: i1, %mask: tensor<?xi1>) {
  arith.addf %x, %x fastmath<nnan,contract> : f32
  arith.subf %x, %x fastmath<nnan,contract> : f32
  arith.mulf %x, %x fastmath<nnan,contract> : f32
  arith.divf %x, %x fastmath<nnan,contract> : f32
  arith.remf %x, %x fastmath<nnan,contract> : f32
  arith.maximumf %t, %t : tensor<?xf64>
  arith.minimumf %t, %t : tensor<?xf64>
  arith.maxnumf %t, %t : tensor<?xf64>
  arith.minnumf %t, %t : tensor<?xf64>
  arith.negf %x fastmath<fast> : f32
  arith.cmpf uno, %t, %t fastmath<ninf> : tensor<?xf64>
  arith.cmpf false, %x, %x : f32
  arith.select %c, %t, %t {acme.a} : tensor<?xf64>
  arith.select %mask, %t, %t : tensor<?xi1>, tensor<?xf64>
  return
}

func.func @casts(%a: i32, %x: f32, %scale: f8E8M0FNU, %m: memref<2xi32>) {
  arith.extui %a : i32 to i64
  arith.extsi %a : i32 to i33
  arith.trunci %a overflow<nuw> : i32 to i1
  arith.extf %x fastmath<contract> : f32 to f64
  arith.truncf %x downward : f32 to bf16
  arith.scaling_extf %x, %scale : f32, f8E8M0FNU to f64
  arith.scaling_truncf %x, %scale toward_zero : f32, f8E8M0FNU to f4E2M1FN
  arith.uitofp %a : i32 to f16
  arith.sitofp %a : i32 to f64
  arith.fptoui %x : f32 to i8
  arith.fptosi %x : f32 to i64
  arith.index_cast %m : memref<2xi32> to memref<2xindex>
  arith.index_castui %a : i32 to index
  arith.bitcast %a : i32 to f32
  return
}
