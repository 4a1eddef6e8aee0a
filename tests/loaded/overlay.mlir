// RUN: --load-dialect=Handmade.td --load-dialect=HandmadeSyntax.td --verify-roundtrip
// RUN: --load-dialect=Handmade.td --load-dialect=HandmadeSyntax.td --mlir-print-op-generic
hand.routine private @declared(i32 {hand.note}) -> i1
hand.routine @forms(%a: i8, %b: i3, %box: !hand.box< i8 >, %span: !hand.span<from 1 to 4>) attributes {at = #hand.level<0x10>} {
  %mixed = hand.mix %a, %b {fast} : i8, i3 -> f32
  hand.drop %mixed : f32
  %x, %y = hand.make : i1, i2
  %applied = hand.apply %a : (i8) -> i8
  hand.slice from 2 to 5
  hand.slice
  hand.align 8
  hand.wire_up(in = %a : i8, "two words" = %b : i3)
  hand.wire_up()
}

hand.routine @derived(%a: i8, %b: i3, %rows: !hand.row<5, tuple<i1, i2>>) {
  %one = hand.literal 1 : i2
  %row = hand.pack %a, %a, %a : i8
  %item = hand.pick %row[%one] : !hand.row< 3 , i8 >
  %nested = hand.pick %rows[%b] : <5, tuple<i1, i2>>
  %all = hand.join %a, %b, %item : i8, i3, i8
}

hand.chip(in %clock : i1, out q : i8 {hand.note}, both %bus : i4, in %0 "a b" : i2) {
  hand.drop %bus : !hand.box<i4>
}
hand.chip(in %clock : i1, out "q 0" : i8)

hand.routine @names() {
  %ready = hand.net label @first
  %0 = hand.net
  %1 = hand.net name "not an id"
  %2 = hand.net name "ready"
  %outer = hand.scope {
    %inner = hand.net
  }
  %3 = hand.scope {} {name = "a b"}
}

// The directives would not read these back the same, so they print in generic form.
hand.routine @generic(%a: i8, %b: i3) {
  %0 = "hand.literal"() <{value = 7 : i8}> : () -> i16
  %1 = "hand.pack"(%a, %b) : (i8, i3) -> !hand.row<2, i8>
  %2 = "hand.join"(%a, %b) : (i8, i3) -> i12
  %3 = "hand.net"() : () -> i1
  "hand.wire_up"(%a) <{names = ["x", "y"]}> : (i8) -> ()
  "hand.align_all"() <{to = [3 : i32]}> : () -> ()
  "hand.chip"() <{pins = !hand.pins<i a : i1>}> ({
  ^bb0(%wrong: i2):
  }) : () -> ()
}
