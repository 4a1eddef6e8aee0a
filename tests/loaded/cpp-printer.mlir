// RUN: --load-dialect=Kept.td
// The usual syntax of a property is not written where C++ has another.
"kept.paint"() <{colour = 3 : i32}> : () -> ()
"kept.count"() <{count = 3 : i32}> : () -> ()
