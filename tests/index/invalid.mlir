// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f(%a: index) {
  // expected-error @below {{are cast incompatible}}
  index.casts %a : index to index
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{are cast incompatible}}
  index.castu %n : i32 to i64
  return
}
