// RUN: --split-input-file --verify-diagnostics

// expected-error @below {{cannot build a reference to type}}
func.func private @f(!fir.ref<!fir.ref<i32>>)

// -----

// expected-error @below {{invalid element type}}
func.func private @f(!fir.class<index>)

// -----

// expected-error @below {{cannot redefine record type members}}
func.func private @f(!fir.type<t{a:i32}>, !fir.type<t{a:i64}>)

// -----

// expected-error @below {{field cannot have duplicate name}}
func.func private @f(!fir.type<t(a:i32){a:i32}>)

// -----

// expected-error @below {{LEN parameter must be integral type}}
func.func private @f(!fir.type<t(n:f32){a:i32}>)

// -----

// expected-error @below {{Unknown fortran variable attribute: heavy}}
func.func private @f() attributes {t.a = #fir.var_attrs<heavy>}

// -----

func.func @f() {
  // expected-error @below {{invalid type for allocation}}
  %0 = fir.alloca !fir.array<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{invalid type for allocation}}
  %0 = fir.alloca !fir.type<t{self:!fir.type<t>,a:!fir.array<?xf32>}>
  return
}

// -----

func.func @f() {
  // expected-error @below {{LEN params do not correspond to type}}
  %0 = fir.allocmem !fir.char<1,?>
  return
}

// -----

func.func @f(%a: !fir.ref<i32>, %x: f32) {
  // expected-error @below {{store value type must match memory reference type}}
  "fir.store"(%x, %a) : (f32, !fir.ref<i32>) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{not a memory reference type}}
  %0 = fir.load %a : i32
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.type<t{x:i32}>>) {
  // expected-error @below {{field 'y' is not a component or subcomponent of the base type}}
  %0 = fir.coordinate_of %a, y : (!fir.ref<!fir.type<t>>) -> !fir.ref<i32>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<?x2xf32>>, %i: index) {
  // expected-error @below {{cannot find coordinate with unknown extents}}
  %0 = fir.coordinate_of %a, %i, %i : (!fir.ref<!fir.array<?x2xf32>>, index, index) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<4xf32>>) {
  // expected-error @below {{must have a shape operand that is a shape or shapeshift}}
  %0 = fir.declare %a {uniq_name = "a"} : (!fir.ref<!fir.array<4xf32>>) -> !fir.ref<!fir.array<4xf32>>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>, %s: !fir.ref<!fir.array<4xi8>>) {
  // expected-error @below {{storage offset exceeds the storage size}}
  %0 = fir.declare %a storage(%s[5]) {uniq_name = "a"} : (!fir.ref<f32>, !fir.ref<!fir.array<4xi8>>) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>, %s: !fir.shape<1>) {
  // expected-error @below {{shape must not be provided for a scalar}}
  %0 = fir.embox %a(%s) : (!fir.ref<f32>, !fir.shape<1>) -> !fir.box<f32>
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?xf32>>, %i: index) {
  %none = fir.undefined index
  %s = fir.slice %i, %none, %none : (index, index, index) -> !fir.slice<1>
  // expected-error @below {{result type rank and rank after applying slice operand must match}}
  %0 = fir.rebox %a [%s] : (!fir.box<!fir.array<?xf32>>, !fir.slice<1>) -> !fir.box<!fir.array<?xf32>>
  return
}

// -----

func.func @f(%a: !fir.box<f32>) {
  // expected-error @below {{input and output element types must match for intrinsic types}}
  %0 = fir.rebox %a : (!fir.box<f32>) -> !fir.box<i32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{requires a multiple of 3 args}}
  %0 = fir.slice %i, %i, %i, %i : (index, index, index, index) -> !fir.slice<1>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<?xf32>>, %s: !fir.shift<1>, %i: index) {
  // expected-error @below {{shift can only be provided with fir.box memref}}
  %0 = fir.array_coor %a(%s) %i : (!fir.ref<!fir.array<?xf32>>, !fir.shift<1>, index) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.array<?x!fir.type<t{x:f32}>>, %i: index) {
  %x = fir.field_index x, !fir.type<t>
  // expected-error @below {{return type and/or indices do not type check}}
  %0 = fir.array_access %a, %i, %x : (!fir.array<?x!fir.type<t>>, index, !fir.field) -> !fir.ref<i32>
  return
}

// -----

func.func @f(%a: !fir.array<3x2xf32>, %x: f32) {
  // expected-error @below {{empty range}}
  %0 = fir.insert_on_range %a, %x from (2, 1) to (1, 1) : (!fir.array<3x2xf32>, f32) -> !fir.array<3x2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{invalid type conversion}}
  %0 = fir.convert %x : (f32) -> !fir.logical<4>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>) {
  // expected-error @below {{types must be identical except for volatility}}
  %0 = fir.volatile_cast %a : (!fir.ref<f32>) -> !fir.ref<i32, volatile>
  return
}

// -----

func.func @f() {
  // expected-error @below {{size must be non-negative}}
  %0 = fir.string_lit "a"(-1) : !fir.char<1>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{must be an integer}}
  fir.select %x : f32 [unit, ^next]
^next:
  return
}

// -----

func.func @f(%c: !fir.class<none>) {
  // expected-error @below {{default must be the last attribute}}
  fir.select_type %c : !fir.class<none> [unit, ^next, #fir.type_is<i32>, ^next]
^next:
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{unordered loop has no final value}}
  %0 = fir.do_loop %i = %n to %n step %n unordered -> index {
    fir.result %i : index
  }
  return
}

// -----

func.func @f(%go: i1, %x: f32) {
  // expected-error @below {{must have an else block if defining values}}
  %0 = fir.if %go -> (f32) {
    fir.result %x : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = fir.do_loop %i = %n to %n step %n iter_args(%y = %x) -> (f32) {
    // expected-error @below {{types mismatch between result op and its parent}}
    fir.result %i : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{must be terminated by 'fir.do_concurrent.loop'}}
  fir.do_concurrent {
    fir.unreachable
  }
  return
}

// -----

func.func @f(%c: !fir.class<none>, %i: i32) {
  // expected-error @below {{pass_arg_pos must be a polymorphic operand}}
  fir.dispatch "m"(%c : !fir.class<none>) (%i : i32) {pass_arg_pos = 0 : i32}
  return
}

// -----

// expected-error @below {{type must be a fir.type}}
fir.type_info @t : i32

// -----

// expected-error @below {{`local_init` specifiers require at least a `copy` region.}}
fir.local {type = local_init} @l : i32

// -----

// expected-error @below {{expects reduction region with two arguments of the reduction type}}
fir.declare_reduction @r : i32 init {
^bb0(%a: i32):
  fir.yield(%a : i32)
} combiner {
^bb0(%a: i32):
  fir.yield(%a : i32)
}

// -----

func.func @f(%go: i1) {
  // expected-error @below {{expects number of region weights to match number of regions: 1 vs 2}}
  fir.if %go weights([1]) {
  }
  return
}

// -----

func.func @f(%a: !fir.ref<i32>) {
  // expected-error @below {{invalid type conversion}}
  %0 = fir.convert %a : (!fir.ref<i32>) -> !fir.logical<4>
  return
}
