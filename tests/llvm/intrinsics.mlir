// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

llvm.func @intrinsics(%i: i32, %f: f32, %p: !llvm.ptr, %c: i1, %b: i8, %v: vector<4xi32>, %w: vector<4xf32>, %m: vector<4xi1>, %q: vector<4x!llvm.ptr>, %t: !llvm.token, %s: vector<[4]xf32>, %x: vector<8xf32>) {
  "llvm.intr.acos"(%f) : (f32) -> f32
  "llvm.intr.asin"(%f) : (f32) -> f32
  "llvm.intr.atan"(%f) : (f32) -> f32
  "llvm.intr.cos"(%f) : (f32) -> f32
  "llvm.intr.cosh"(%f) : (f32) -> f32
  "llvm.intr.exp"(%f) : (f32) -> f32
  "llvm.intr.exp10"(%f) : (f32) -> f32
  "llvm.intr.exp2"(%f) : (f32) -> f32
  "llvm.intr.fabs"(%f) : (f32) -> f32
  "llvm.intr.log"(%f) : (f32) -> f32
  "llvm.intr.log10"(%f) : (f32) -> f32
  "llvm.intr.log2"(%f) : (f32) -> f32
  "llvm.intr.nearbyint"(%f) : (f32) -> f32
  "llvm.intr.rint"(%f) : (f32) -> f32
  "llvm.intr.round"(%f) : (f32) -> f32
  "llvm.intr.roundeven"(%f) : (f32) -> f32
  "llvm.intr.sin"(%f) : (f32) -> f32
  "llvm.intr.sinh"(%f) : (f32) -> f32
  "llvm.intr.sqrt"(%f) : (f32) -> f32
  "llvm.intr.tan"(%f) : (f32) -> f32
  "llvm.intr.tanh"(%f) : (f32) -> f32
  "llvm.intr.ceil"(%f) : (f32) -> f32
  "llvm.intr.floor"(%f) : (f32) -> f32
  "llvm.intr.trunc"(%f) : (f32) -> f32
  "llvm.intr.atan2"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.copysign"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.maximum"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.maxnum"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.minimum"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.minnum"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.pow"(%f, %f) : (f32, f32) -> f32
  "llvm.intr.fma"(%w, %w, %w) <{fastmathFlags = #llvm.fastmath<contract>}> : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.fmuladd"(%w, %w, %w) <{fastmathFlags = #llvm.fastmath<contract>}> : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.ldexp"(%f, %i) : (f32, i32) -> f32
  "llvm.intr.powi"(%f, %i) : (f32, i32) -> f32
  "llvm.intr.lrint"(%f) : (f32) -> i64
  "llvm.intr.llrint"(%f) : (f32) -> i64
  "llvm.intr.lround"(%f) : (f32) -> i64
  "llvm.intr.llround"(%f) : (f32) -> i64
  "llvm.intr.frexp"(%f) : (f32) -> !llvm.struct<(f32, f32)>
  "llvm.intr.sincos"(%f) : (f32) -> !llvm.struct<(f32, f32)>
  "llvm.intr.is.fpclass"(%f) <{bit = 3 : i32}> : (f32) -> i1
  "llvm.intr.abs"(%i) <{is_int_min_poison = true}> : (i32) -> i32
  "llvm.intr.bswap"(%i) : (i32) -> i32
  "llvm.intr.bitreverse"(%i) : (i32) -> i32
  "llvm.intr.ctpop"(%i) : (i32) -> i32
  "llvm.intr.smax"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.smin"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.umax"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.umin"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.sadd.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.ssub.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.sshl.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.uadd.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.usub.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.ushl.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.expect"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.scmp"(%i, %i) : (i32, i32) -> i8
  "llvm.intr.ucmp"(%i, %i) : (i32, i32) -> i8
  "llvm.intr.fshl"(%i, %i, %i) : (i32, i32, i32) -> i32
  "llvm.intr.fshr"(%i, %i, %i) : (i32, i32, i32) -> i32
  "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.ssub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.smul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.uadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.usub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.umul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.ctlz"(%v) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  "llvm.intr.cttz"(%v) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  "llvm.intr.experimental.constrained.fptrunc"(%f) <{fpExceptionBehavior = 2, roundingmode = 7}> : (f32) -> f16
  "llvm.intr.experimental.constrained.sitofp"(%i) <{fpExceptionBehavior = 0, roundingmode = 1}> : (i32) -> f32
  "llvm.intr.experimental.constrained.uitofp"(%i) <{fpExceptionBehavior = 0, roundingmode = 1}> : (i32) -> f32
  "llvm.intr.experimental.constrained.fpext"(%f) <{fpExceptionBehavior = 1}> : (f32) -> f64
  "llvm.intr.memcpy"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memmove"(%p, %p, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%p, %b, %i) <{arg_attrs = [{llvm.align = 4}, {}, {}], isVolatile = true}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = false, len = 4 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset.inline"(%p, %b) <{isVolatile = false, len = 4}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  "llvm.intr.ptrmask"(%p, %i) : (!llvm.ptr, i32) -> !llvm.ptr
  "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.launder.invariant.group"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.strip.invariant.group"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.ssa.copy"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.lifetime.start"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.lifetime.end"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.stackrestore"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.vastart"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.vaend"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.coro.resume"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.invariant.start"(%p) <{size = 4}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.invariant.end"(%p, %p) <{size = 4}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.stacksave"() : () -> !llvm.ptr
  "llvm.intr.vacopy"(%p, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32>}> : (i1) -> ()
  "llvm.intr.assume"(%c, %p, %i) <{op_bundle_sizes = array<i32: 2, 0>, op_bundle_tags = ["align", "cold"]}> : (i1, !llvm.ptr, i32) -> ()
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = ["cold"]}> : (i1) -> ()
  "llvm.intr.expect.with.probability"(%i, %i) <{prob = 0.25}> : (i32, i32) -> i32
  "llvm.intr.is.constant"(%i) : (i32) -> i1
  "llvm.intr.eh.typeid.for"(%p) : (!llvm.ptr) -> i32
  "llvm.intr.var.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  "llvm.intr.ptr.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.annotation"(%i, %p, %p, %i) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  "llvm.intr.trap"() : () -> ()
  "llvm.intr.debugtrap"() : () -> ()
  "llvm.intr.ubsantrap"() <{failureKind = 3 : i8}> : () -> ()
  "llvm.intr.coro.id"(%i, %p, %p, %p) : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  "llvm.intr.coro.begin"(%t, %p) : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.coro.free"(%t, %p) : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.coro.size"() : () -> i32
  "llvm.intr.coro.align"() : () -> i32
  "llvm.intr.vscale"() : () -> i32
  "llvm.intr.coro.save"(%p) : (!llvm.ptr) -> !llvm.token
  "llvm.intr.coro.suspend"(%t, %c) : (!llvm.token, i1) -> i8
  "llvm.intr.coro.end"(%p, %c, %t) : (!llvm.ptr, i1, !llvm.token) -> i1
  "llvm.intr.coro.promise"(%p, %i, %c) : (!llvm.ptr, i32, i1) -> !llvm.ptr
  "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.and"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.mul"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.or"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.smax"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.smin"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.umax"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.umin"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.xor"(%v) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.fmax"(%w) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fmaximum"(%w) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fmin"(%w) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fminimum"(%w) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fadd"(%f, %w) : (f32, vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fmul"(%f, %w) : (f32, vector<4xf32>) -> f32
  "llvm.intr.stepvector"() : () -> vector<4xi32>
  "llvm.intr.get.active.lane.mask"(%i, %i) : (i32, i32) -> vector<4xi1>
  "llvm.intr.vector.insert"(%s, %w) <{pos = 0}> : (vector<[4]xf32>, vector<4xf32>) -> vector<[4]xf32>
  "llvm.intr.vector.extract"(%s) <{pos = 4}> : (vector<[4]xf32>) -> vector<4xf32>
  "llvm.intr.vector.interleave2"(%w, %w) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
  "llvm.intr.vector.deinterleave2"(%x) : (vector<8xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
  "llvm.intr.matrix.column.major.load"(%p, %i) <{columns = 2 : i32, isVolatile = false, rows = 2 : i32}> : (!llvm.ptr, i32) -> vector<4xf32>
  "llvm.intr.matrix.column.major.store"(%w, %p, %i) <{columns = 2 : i32, isVolatile = false, rows = 2 : i32}> : (vector<4xf32>, !llvm.ptr, i32) -> ()
  "llvm.intr.matrix.multiply"(%w, %w) <{lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.matrix.transpose"(%w) <{columns = 2 : i32, rows = 2 : i32}> : (vector<4xf32>) -> vector<4xf32>
  "llvm.intr.masked.load"(%p, %m, %w) <{alignment = 4 : i32, nontemporal}> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.masked.store"(%w, %p, %m) <{alignment = 4 : i32}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  "llvm.intr.masked.gather"(%q, %m) <{alignment = 4 : i32}> : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  "llvm.intr.masked.scatter"(%w, %q, %m) <{alignment = 4 : i32}> : (vector<4xf32>, vector<4x!llvm.ptr>, vector<4xi1>) -> ()
  "llvm.intr.masked.expandload"(%p, %m, %w) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.masked.compressstore"(%w, %p, %m) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  "llvm.intr.vp.add"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.and"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.mul"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.or"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.smax"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.smin"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.umax"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.umin"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.xor"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.ashr"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.lshr"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.sdiv"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.shl"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.srem"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.sub"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.udiv"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.urem"(%v, %v, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.fadd"(%w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fdiv"(%w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fmul"(%w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.frem"(%w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fsub"(%w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fma"(%w, %w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fmuladd"(%w, %w, %w, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.sext"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.zext"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.trunc"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.sitofp"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.uitofp"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.inttoptr"(%v, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  "llvm.intr.vp.ptrtoint"(%q, %m, %i) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.fneg"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fpext"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fptrunc"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fptosi"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.fptoui"(%w, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.reduce.add"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.and"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.mul"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.or"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.smax"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.smin"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.umax"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.umin"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.xor"(%i, %v, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.fadd"(%f, %w, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.reduce.fmax"(%f, %w, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.reduce.fmin"(%f, %w, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.reduce.fmul"(%f, %w, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.merge"(%m, %w, %w, %i) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  "llvm.intr.vp.select"(%m, %w, %w, %i) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  "llvm.intr.vp.load"(%p, %m, %i) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.store"(%w, %p, %m, %i) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  "llvm.intr.experimental.vp.strided.load"(%p, %i, %m, %i) : (!llvm.ptr, i32, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.experimental.vp.strided.store"(%w, %p, %i, %m, %i) : (vector<4xf32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()
  llvm.return
}
