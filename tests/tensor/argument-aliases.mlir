// RUN: --allow-unregistered-dialect
// The attributes of a body's arguments make no alias, but use one that is there.

func.func @defined(%a: i32 {my.own = affine_map<(d0) -> (d0 + 1)>, my.shared = affine_map<(d0) -> (d0 + 2)>}) {
  return
}

func.func private @declared(i32 {my.shared = affine_map<(d0) -> (d0 + 2)>})
