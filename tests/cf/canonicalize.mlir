// RUN: --canonicalize

func.func private @use(i32)
func.func private @flag(i1)

func.func @known(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %two = arith.constant 2 : i32
  cf.assert %true, "holds"
  cf.cond_br %true, ^switch, ^end(%y : i32)
^switch:
  cf.switch %two : i32, [default: ^end(%y : i32), 2: ^end(%x : i32)]
^end(%result: i32):
  return %result : i32
}

func.func @forwarding_blocks(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left(%x : i32), ^right
^left(%a: i32):
  cf.br ^end(%a : i32)
^right:
  cf.br ^end(%y : i32)
^end(%result: i32):
  return %result : i32
}

func.func @same_condition(%c: i1, %x: i32) {
  cf.cond_br %c, ^again, ^end
^again:
  func.call @flag(%c) : (i1) -> ()
  cf.cond_br %c, ^work, ^end
^work:
  func.call @use(%x) : (i32) -> ()
  cf.br ^end
^end:
  return
}

func.func @same_flag(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^others, 1: ^one, 5: ^others]
^one:
  func.call @use(%x) : (i32) -> ()
  cf.switch %x : i32, [default: ^end, 1: ^work]
^others:
  func.call @use(%y) : (i32) -> ()
  cf.switch %x : i32, [default: ^end, 1: ^one, 2: ^work]
^work:
  func.call @use(%x) : (i32) -> ()
  cf.br ^end
^end:
  return
}

func.func @endless(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

func.func @unreachable(%c: i1) {
  cf.cond_br %c, ^end, ^never
^never:
  ub.unreachable
^end:
  return
}
