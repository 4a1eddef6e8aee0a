// RUN: --split-input-file --verify-diagnostics

// expected-error @below {{expected a type or a quoted string}}
module attributes {my.value = #dlti.dl_entry<1, 2>} {}

// -----

// expected-error @below {{invalid kind of attribute specified}}
module attributes {my.value = #dlti.dl_spec<1>} {}

// -----

// expected-error @below {{empty string as DLTI key is not allowed}}
module attributes {my.value = #dlti.dl_spec<"" = 1>} {}

// -----

// expected-error @below {{repeated DLTI key: "a"}}
module attributes {my.value = #dlti.dl_spec<"a" = 1, "a" = 2>} {}

// -----

// expected-error @below {{repeated DLTI key: i8}}
module attributes {my.value = #dlti.map<i8 = 1, i8 = 2>} {}

// -----

// expected-error @below {{no DLTI entries provided}}
module attributes {my.value = #dlti.target_device_spec<>} {}

// -----

// expected-error @below {{no DLTI entries provided}}
module attributes {my.value = #dlti.target_system_spec<>} {}

// -----

// expected-error @below {{invalid kind of attribute specified}}
module attributes {my.value = #dlti.target_device_spec<i8 = 1>} {}

// -----

// expected-error @below {{type as DLTI key is not allowed: i8}}
module attributes {my.value = #dlti.target_device_spec<#dlti.dl_entry<i8, 1>>} {}

// -----

// expected-error @below {{value associated with key "a" is not a DLTI device spec}}
module attributes {my.value = #dlti.target_system_spec<"a" = 1>} {}

// -----

// expected-error @below {{non-string key of DLTI system spec}}
module attributes {my.value = #dlti.target_system_spec<#dlti.dl_entry<i8, 1>>} {}

// -----

// expected-error @below {{repeated device ID in dlti.target_system_spec: "a"}}
module attributes {my.value = #dlti.target_system_spec<"a" = #dlti.target_device_spec<"b" = 1>, "a" = #dlti.target_device_spec<"b" = 1>>} {}

// -----

// expected-error @below {{attribute 'dlti.other' not supported by dialect}}
module attributes {dlti.other} {}

// -----

// expected-error @below {{'dlti.dl_spec' is expected to be a #dlti.dl_spec attribute}}
module attributes {dlti.dl_spec = 1} {}

// -----

// expected-error @below {{'dlti.map' is expected to be a #dlti.map attribute}}
module attributes {dlti.map = 1} {}

// -----

// expected-error @below {{'dlti.target_system_spec' is expected to be a #dlti.target_system_spec attribute}}
module attributes {dlti.target_system_spec = 1} {}

// -----

// expected-error @below {{expected integer attribute in the data layout entry for 'index'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "a">} {}

// -----

// expected-error @below {{expected a dense i64 elements attribute in the data layout entry for 'i8'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8>} {}

// -----

// expected-error @below {{expected 1 or 2 elements in the data layout entry for 'i8'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<3xi64>>} {}

// -----

// expected-error @below {{preferred alignment is expected to be greater than or equal to the abi alignment in data layout entry for 'f32'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----

// expected-error @below {{unexpected data layout for a built-in type}}
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi8> = 8>} {}

// -----

// expected-error @below {{data layout specified for a type that does not support it}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.token = 8>} {}

// -----

// expected-error @below {{expected layout attribute for '!llvm.ptr' to be a dense integer elements attribute with 3 or 4 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<8> : vector<2xi64>>} {}

// -----

// expected-error @below {{expected i64 parameters for '!llvm.ptr'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<8> : vector<3xi32>>} {}

// -----

// expected-error @below {{preferred alignment is expected to be at least as large as ABI alignment}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 32]> : vector<3xi64>>} {}

// -----

// expected-error @below {{expected layout attribute for '!llvm.struct<()>' to be a dense integer elements attribute of 1 or 2 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<()> = 8>} {}

// -----

// expected-error @below {{expected i64 entries for '!llvm.struct<()>'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<()> = dense<8> : vector<1xi32>>} {}

// -----

// expected-error @below {{unexpected layout attribute for struct '!llvm.struct<(i8)>'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<8> : vector<1xi64>>} {}

// -----

// expected-error @below {{'dlti.endianness' data layout entry is expected to be either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @below {{unknown data layout entry name: dlti.other}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.other" = 1>} {}

// -----

// expected-error @below {{the 'builtin' dialect does not support identifier data layout entries}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"builtin.other" = 1>} {}

// -----

// expected-note @below {{enclosing op with data layout}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"a.b" = 1>} {
  // expected-error @below {{data layout does not combine with layouts of enclosing ops}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"a.b" = 2>} {}
}
