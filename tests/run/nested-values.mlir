// RUN: run --check-async-leaks

!one = !async.value<i32>
!two = !async.value<!one>
!three = !async.value<!two>

async.func private @leaf(%x: i32) -> !one {
  return %x : i32
}

async.func private @wrap(%inner: !one, %is_fine: i1) -> !two {
  cf.assert %is_fine, "no content"
  return %inner : !one
}

async.func private @wrap_twice(%inner: !one) -> !three {
  %yes = arith.constant true
  %middle = async.call @wrap(%inner, %yes) : (!one, i1) -> !two
  return %middle : !two
}

// Values hold values to a depth of three. One is never awaited, and one fails before it has content.
func.func @main() -> i32 {
  %x = arith.constant 21 : i32
  %yes = arith.constant true
  %no = arith.constant false
  %leaf = async.call @leaf(%x) : (i32) -> !one
  %unread = async.call @wrap(%leaf, %yes) : (!one, i1) -> !two
  %failed = async.call @wrap(%leaf, %no) : (!one, i1) -> !two
  %outer = async.call @wrap_twice(%leaf) : (!one) -> !three
  %first = async.await %outer : !three
  %second = async.await %outer : !three
  %a = async.await %first : !two
  %b = async.await %second : !two
  %left = async.await %a : !one
  %right = async.await %b : !one
  %sum = arith.addi %left, %right : i32
  return %sum : i32
}
