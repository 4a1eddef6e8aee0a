// RUN: --load-dialect=NeedsCpp.td --verify-roundtrip
func.func @kept(%ring: !cpp.ring<mod 7, x**2>, %handle: !cpp.handle<any text>) {
  "cpp.by_hand"(%ring) <{literal = #cpp.literal<1 + x> : i32}> : (!cpp.ring<mod 7, x**2>) -> ()
  "cpp.directive"(%handle) <{shape = "2x2"}> : (!cpp.handle<any text>) -> ()
  cpp.sell with "half"
  "cpp.sell"() : () -> ()
  cpp.ship "Oslo" via "Kiel"
  "cpp.ship"() <{via = "Kiel"}> : () -> ()
  "cpp.ship"() <{weight = 3}> : () -> ()
  return
}
