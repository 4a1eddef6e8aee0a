// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<[32, 64]> : vector<2xi64>>, index = 32, !llvm.ptr = dense<32> : vector<4xi64>,
    "dlti.endianness" = "big", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>,
  dlti.target_system_spec = #dlti.target_system_spec<"cpu" = #dlti.target_device_spec<"cache" = 4096 : ui32>>,
  dlti.map = #dlti.map<f32 = #dlti.map<"a" = unit>, "entry" = #dlti.dl_entry<"k", i8>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}
  module attributes {dlti.dl_spec = #dlti.dl_spec<>, dlti.map = #dlti.map<>} {}
}
