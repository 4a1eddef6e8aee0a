// RUN: --load-dialect=Kept.td --split-input-file
// RUN: ! --load-dialect=Kept.td --split-input-file --strict
// All of this is checked, though `kept.either` has C++ for other types.
%0 = "kept.either"() : () -> i32
"kept.use"() <{a = #kept.units<2 x f32>}> : () -> ()
"kept.secret"() ({}, {}) : () -> ()

// -----

"kept.fussy"() : () -> ()
"kept.fussy"() : () -> ()
%0 = "kept.either"() : () -> i8
"kept.use"() <{a = [tuple<!kept.any<1>>]}> {kept.flag} : () -> ()
"kept.secret"() ({ ^entry: }, {}) : () -> ()
