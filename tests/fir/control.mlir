// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!t = !fir.type<t{x:f32}>
#unroll = #llvm.loop_annotation<unroll = <full = true>>

func.func @switches(%i: i32, %c: !fir.class<!t>) {
  fir.select %i : i32 [1, ^rank, -2, ^one(%i : i32), unit, ^two(%i, %c : i32, !fir.class<!t>)]
^rank:
  fir.select_rank %i : i32 [0, ^case, unit, ^one(%i : i32)]
^case:
  fir.select_case %i : i32 [#fir.point, %i, ^type, #fir.interval, %i, %i, ^one(%i : i32), #fir.lower, %i, ^type,
                            #fir.upper, %i, ^type, unit, ^type]
^type:
  fir.select_type %c : !fir.class<!t> [#fir.type_is<!t>, ^one(%i : i32), #fir.class_is<!t>, ^rank, unit, ^rank]
^one(%a: i32):
  fir.unreachable
^two(%b: i32, %d: !fir.class<!t>):
  return
}

func.func @loops(%n: index, %x: f32, %go: i1, %sum: !fir.ref<f32>) {
  fir.do_loop %i = %n to %n step %n unordered reduce(#fir.reduce_attr<add> -> %sum : !fir.ref<f32>) attributes {loopAnnotation = #unroll} {
    fir.store %x to %sum : !fir.ref<f32>
  }
  %0 = fir.do_loop %i = %n to %n step %n -> index {
    fir.result %i : index
  }
  %1 = fir.do_loop %i = %n to %n step %n iter_args(%y = %x) -> (f32) {
    fir.result %y : f32
  }
  %2:2 = fir.do_loop %i = %n to %n step %n iter_args(%y = %x) -> (index, f32) {
    fir.result %i, %y : index, f32
  }
  %3 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) {
    fir.result %ok : i1
  }
  %4:2 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) -> (index, i1) attributes {t.note} {
    fir.result %i, %ok : index, i1
  }
  %5:2 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) iter_args(%y = %x) -> (f32) {
    fir.result %ok, %y : i1, f32
  }
  %6:3 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) iter_args(%y = %x) -> (index, i1, f32) {
    fir.result %i, %ok, %y : index, i1, f32
  }
  return
}

func.func @conditions(%go: i1, %x: f32) {
  fir.if %go {
  }
  fir.if %go weights([1, 9]) {
  } else {
  } {t.note}
  %0 = fir.if %go -> (f32) {
    fir.result %x : f32
  } else {
    fir.result %x : f32
  }
  return
}

func.func @concurrent(%n: index, %a: !fir.ref<i32>, %b: !fir.ref<f32>) {
  fir.do_concurrent {
    %index = fir.alloca i32
    fir.do_concurrent.loop (%i) = (%n) to (%n) step (%n) {
    }
  }
  fir.do_concurrent {
    fir.do_concurrent.loop (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n)
        local(@p %a -> %x, @q %b -> %y : !fir.ref<i32>, !fir.ref<f32>)
        reduce(@r #fir.reduce_attr<add> %a -> %z, byref @s #fir.reduce_attr<max> %b -> %w : !fir.ref<i32>, !fir.ref<f32>) {
      %0 = fir.load %y : !fir.ref<f32>
    } {loopAnnotation = #unroll}
  } {t.note}
  return
}

func.func @calls(%f: (i32) -> f32, %i: i32, %c: !fir.class<!t>) {
  fir.call @elsewhere() : () -> ()
  %0 = fir.call @g(%i) proc_attrs<pure, bind_c> fastmath<contract> {inline_attr = #fir.inline_attrs<no_inline>} : (i32) -> f32
  %1 = fir.call @g(%i) : (i32 {llvm.signext}) -> (f32 {llvm.noundef})
  %2 = fir.call %f(%i) : (i32) -> f32
  fir.dispatch "reset"(%c : !fir.class<!t>)
  %3 = fir.dispatch "area"(%c : !fir.class<!t>) (%i, %c : i32, !fir.class<!t>) -> f32 proc_attrs <pure> {pass_arg_pos = 1 : i32}
  return
}
