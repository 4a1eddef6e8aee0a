// RUN: --print-op-stats --print-op-stats=json --print-ir=label=here --mlir-print-skip-regions
// RUN: --run-reproducer --symbol-dce --dump-pass-pipeline --mlir-pass-statistics --mlir-pass-statistics-display=list
// RUN: ! --cse --tosa-to-linalg-pipeline=level=none --cse
// RUN: ! --pass-pipeline=builtin.module(func.func(convert-arith-to-spirv{emulate-lt-32-bit-scalar-types}))
// RUN: ! --load-pass-plugin=plugin.so

func.func private @unused()
func.func @f(%a: i8) -> (i8, i8) {
  %0 = arith.muli %a, %a : i8
  %1 = arith.muli %a, %a : i8
  return %0, %1 : i8, i8
}

{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(func.func(cse), cse)", verify_each: true } } #-}
