// RUN: --canonicalize

func.func private @make() -> i32
func.func private @test(i32) -> i1
func.func private @visit(index, index)

func.func @neighbours(%c: i1, %x: i32) -> (i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %c -> i32 {
    %made = func.call @make() : () -> i32
    scf.yield %made : i32
  } else {
    scf.yield %x : i32
  }
  %1 = scf.if %not -> i32 {
    %sum = arith.addi %0, %0 : i32
    scf.yield %sum : i32
  } else {
    scf.yield %0 : i32
  }
  return %0, %1 : i32, i32
}

func.func @nested(%a: i1, %b: i1, %x: i32, %y: i32) -> (i32, i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0:3 = scf.if %a -> (i32, i32, i1) {
    %inner = scf.if %b -> i32 {
      %made = func.call @make() : () -> i32
      scf.yield %made : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner, %y, %true : i32, i32, i1
  } else {
    scf.yield %x, %x, %false : i32, i32, i1
  }
  return %0#0, %0#1, %0#2 : i32, i32, i1
}

func.func @short_loops(%n: index, %x: i32) -> (i32, i32) {
  %one = arith.constant 1 : index
  %0 = scf.for %i = %n to %n step %one iter_args(%a = %x) -> i32 {
    %made = func.call @make() : () -> i32
    scf.yield %made : i32
  }
  %next = arith.addi %n, %one overflow<nsw> : index
  %1 = scf.for %i = %n to %next step %one iter_args(%a = %x) -> i32 {
    func.call @visit(%i, %i) : (index, index) -> ()
    %sum = arith.addi %a, %a : i32
    scf.yield %sum : i32
  }
  return %0, %1 : i32, i32
}

func.func @carried(%n: index, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %one = arith.constant 1 : index
  %0:5 = scf.for %i = %one to %n step %one iter_args(%a = %x, %b = %x, %c = %y, %d = %y, %unused = %y)
      -> (i32, i32, i32, i32, i32) {
    %sum = arith.addi %a, %b : i32
    scf.yield %sum, %sum, %d, %c, %sum : i32, i32, i32, i32, i32
  }
  return %0#0, %0#1, %0#2, %0#3 : i32, i32, i32, i32
}

func.func @guarded(%x: i32, %y: i32) -> i32 {
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    %goes_on = func.call @test(%a) : (i32) -> i1
    %next = scf.if %goes_on -> i32 {
      %square = arith.muli %a, %a : i32
      scf.yield %square : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%goes_on) %next : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %0 : i32
}

func.func @regions(%c: i1, %n: index, %x: i32) -> i32 {
  %two = arith.constant 2 : index
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^first, ^second
  ^first:
    %chosen = scf.index_switch %two -> i32
    case 2 {
      %made = func.call @make() : () -> i32
      scf.yield %made : i32
    }
    default {
      scf.yield %x : i32
    }
    scf.yield %chosen : i32
  ^second:
    %unused = scf.index_switch %n -> i32
    case 0 {
      %made = func.call @make() : () -> i32
      scf.yield %made : i32
    }
    default {
      scf.yield %x : i32
    }
    scf.yield %x : i32
  }
  return %0 : i32
}

func.func @grids(%n: index, %x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %once) = (%zero, %zero) to (%n, %one) step (%one, %one) {
    scf.parallel (%j) = (%once) to (%n) step (%one) {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  scf.forall (%i, %j) in (%one, %n) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  %0 = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%x) -> i32 {
    %made = func.call @make() : () -> i32
    scf.reduce(%made : i32) {
    ^bb0(%a: i32, %b: i32):
      %product = arith.muli %a, %b : i32
      scf.reduce.return %product : i32
    }
  }
  return %0 : i32
}
