// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!base = !fir.type<base{x:f32}>
!child = !fir.type<child{base:!base,v:!fir.array<2xf32>}>

fir.global @declared : i32
fir.global common @block(dense<0> : vector<8xi8>) {alignment = 4 : i64} : !fir.array<8xi8>
fir.global linkonce_odr @one(1 : i32) constant target : i32
fir.global weak @device {data_attr = #cuf.cuda<device>, t.note} target : f32 {
  %0 = fir.zero_bits f32
  fir.has_value %0 : f32
}
fir.global internal @sized constant : !fir.type<sized(n:i32){a:f32}> {
  fir.global_len n, 4 : i32
  %0 = fir.undefined !fir.type<sized>
  fir.has_value %0 : !fir.type<sized>
}

fir.type_info @base abstract noinit nodestroy nofinal : !base dispatch_table {
  fir.dt_entry "area", @area deferred
  fir.dt_entry reset, @reset
}
fir.type_info @child extends !base : !child component_info {
  fir.dt_component "v" lbs [-1] init @default
}

fir.local {type = local} @plain : i32
fir.local {type = local_init} @copied : i32 init {
^bb0(%original: !fir.ref<i32>, %copy: !fir.ref<i32>):
  fir.yield(%copy : !fir.ref<i32>)
} copy {
^bb0(%original: !fir.ref<i32>, %copy: !fir.ref<i32>):
  fir.yield(%copy : !fir.ref<i32>)
} dealloc {
^bb0(%copy: !fir.ref<i32>):
  fir.yield
}

fir.declare_reduction @sum : i32 init {
^bb0(%mold: i32):
  fir.yield(%mold : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  fir.yield(%a : i32)
} cleanup {
^bb0(%a: i32):
  fir.yield
}

func.func @uses() {
  fir.use_stmt "whole"
  fir.use_stmt "some" only_symbols[[@one]] renames[[#fir.use_rename<"local", @declared>]]
  return
}
