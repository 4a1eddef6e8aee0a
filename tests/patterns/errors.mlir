// RUN: ! --load-dialect=Net.td --apply-patterns=file=malformed.td
// RUN: ! --load-dialect=Net.td --apply-patterns=file=invalid.td
// RUN: ! --load-dialect=Net.td --apply-patterns=file=endless.td
// RUN: ! --load-dialect=endless.td --canonicalize
// RUN: ! --load-dialect=Net.td --apply-patterns=file=used.pdll
// RUN: ! --load-dialect=Net.td --apply-patterns=file=unknown.pdll
// RUN: ! --load-dialect=Net.td --apply-patterns=file=kinds.pdll
// RUN: --load-dialect=Net.td --apply-patterns=file=native.td
// RUN: ! --load-dialect=Net.td --apply-patterns=file=native.td --strict
// RUN: ! --load-dialect=native.td --canonicalize --strict

func.func @f(%x: i8) -> i8 {
  %0 = net.not %x : i8
  return %0 : i8
}
