// RUN: ! --load-dialect=Handmade.td --load-dialect=HandmadeSyntax.td --split-input-file
hand.routine @no_rule_fits(%a: index) {
  %0 = hand.join %a : index
}

// -----
hand.routine @derived_type_differs(%row: !hand.row<4, i8>, %index: i3) {
  %0 = hand.pick %row[%index] : <4, i8>
}

// -----
hand.chip(sideways %a : i1)

// -----
hand.wire_up(a =
