// RUN: ! --load-dialect=NeedsCpp.td --split-input-file
func.func @custom_form(%ring: !cpp.ring<7>) {
  cpp.by_hand %ring
  return
}

// -----
func.func @declared_constraints_hold(%x: i32) {
  "cpp.by_hand"(%x) : (i32) -> ()
  return
}
