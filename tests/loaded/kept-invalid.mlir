// RUN: --load-dialect=Kept.td --split-input-file --verify-diagnostics
"kept.mixed"() ({
  %a = arith.addi %b, %b : i32
  %b = arith.constant 1 : i32
}, {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  %c = arith.addi %d, %d : i32
  // expected-note @+1 {{operand defined here}}
  %d = arith.constant 1 : i32
}) : () -> ()

// -----

// expected-error @+1 {{expects graph region #0 to have 0 or 1 blocks}}
"kept.mixed"() ({ cf.br ^next
^next: cf.br ^next }, {}) : () -> ()

// -----

"kept.lane"() <{lane = 3 : i32}> : () -> ()
// expected-error @+1 {{failed to verify that lane is below 4}}
"kept.lane"() <{lane = -1 : i32}> : () -> ()

// -----

"kept.flags"() <{off = false, size = []}> : () -> ()
"kept.flags"() <{off = false, size = [2 : i32]}> : () -> ()
// expected-error @+1 {{property 'size' failed to satisfy constraint}}
"kept.flags"() <{off = false, size = [0 : i32]}> : () -> ()

// -----

// expected-error @+1 {{'kept.flags' has no property 'sise'}}
"kept.flags"() <{sise = [1 : i32]}> : () -> ()

// -----

// expected-error @+1 {{'kept.use' is given two values of 'a'}}
"kept.use"() <{a = 1}> {a = 2} : () -> ()

// -----

// expected-error @+1 {{dialect 'async' does not read '<1>'}}
func.func private @f(!async.group<1>)

// -----

// expected-error @+1 {{attribute has no type, so ': i8' is not read}}
"kept.use"() <{a = #arith.fastmath<none> : i8}> : () -> ()

// -----

// expected-error @+1 {{expected 'i8', but got 'f32'}}
"kept.use"() <{a = #kept.units<2 x f32> : i8}> : () -> ()
