// RUN: run
// RUN: --arith-expand --convert-math-to-llvm | run
func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()

// Prints thousandths, which every math library agrees on.
func.func @real(%x: f64) {
  %scale = arith.constant 1000.0 : f64
  %scaled = arith.mulf %x, %scale fastmath<nnan,contract> : f64
  %rounded = math.round %scaled : f64
  %n = arith.fptosi %rounded : f64 to i64
  call @printI64(%n) : (i64) -> ()
  call @printComma() : () -> ()
  return
}

func.func @whole(%x: i32) {
  %n = arith.extsi %x : i32 to i64
  call @printI64(%n) : (i64) -> ()
  call @printComma() : () -> ()
  return
}

func.func @flag(%x: i1) {
  %n = arith.extui %x : i1 to i32
  call @whole(%n) : (i32) -> ()
  return
}

func.func @pair(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  call @real(%re) : (f64) -> ()
  call @real(%im) : (f64) -> ()
  return
}

func.func @reals(%x: f64, %y: f64, %n: i32) {
  %absf = math.absf %x : f64
  call @real(%absf) : (f64) -> ()
  %ceil = math.ceil %x : f64
  call @real(%ceil) : (f64) -> ()
  %floor = math.floor %x : f64
  call @real(%floor) : (f64) -> ()
  %trunc = math.trunc %x : f64
  call @real(%trunc) : (f64) -> ()
  %roundeven = math.roundeven %x : f64
  call @real(%roundeven) : (f64) -> ()
  %sqrt = math.sqrt %x : f64
  call @real(%sqrt) : (f64) -> ()
  %rsqrt = math.rsqrt %x : f64
  call @real(%rsqrt) : (f64) -> ()
  %cbrt = math.cbrt %x : f64
  call @real(%cbrt) : (f64) -> ()
  %exp = math.exp %x : f64
  call @real(%exp) : (f64) -> ()
  %exp2 = math.exp2 %x : f64
  call @real(%exp2) : (f64) -> ()
  %expm1 = math.expm1 %x : f64
  call @real(%expm1) : (f64) -> ()
  %log = math.log %x : f64
  call @real(%log) : (f64) -> ()
  %log2 = math.log2 %x : f64
  call @real(%log2) : (f64) -> ()
  %log10 = math.log10 %x : f64
  call @real(%log10) : (f64) -> ()
  %log1p = math.log1p %x : f64
  call @real(%log1p) : (f64) -> ()
  %erf = math.erf %x : f64
  call @real(%erf) : (f64) -> ()
  %erfc = math.erfc %x : f64
  call @real(%erfc) : (f64) -> ()
  %sin = math.sin %x : f64
  call @real(%sin) : (f64) -> ()
  %sinh = math.sinh %x : f64
  call @real(%sinh) : (f64) -> ()
  %asin = math.asin %x : f64
  call @real(%asin) : (f64) -> ()
  %asinh = math.asinh %x : f64
  call @real(%asinh) : (f64) -> ()
  %cos = math.cos %x : f64
  call @real(%cos) : (f64) -> ()
  %cosh = math.cosh %x : f64
  call @real(%cosh) : (f64) -> ()
  %acos = math.acos %x : f64
  call @real(%acos) : (f64) -> ()
  %tan = math.tan %x : f64
  call @real(%tan) : (f64) -> ()
  %tanh = math.tanh %x : f64
  call @real(%tanh) : (f64) -> ()
  %atan = math.atan %x : f64
  call @real(%atan) : (f64) -> ()
  %atanh = math.atanh %x : f64
  call @real(%atanh) : (f64) -> ()
  %sincos:2 = math.sincos %x : f64
  call @real(%sincos#1) : (f64) -> ()
  %atan2 = math.atan2 %x, %y : f64
  call @real(%atan2) : (f64) -> ()
  %copysign = math.copysign %x, %y : f64
  call @real(%copysign) : (f64) -> ()
  %powf = math.powf %x, %y : f64
  call @real(%powf) : (f64) -> ()
  %maximumf = arith.maximumf %x, %y : f64
  call @real(%maximumf) : (f64) -> ()
  %minimumf = arith.minimumf %x, %y : f64
  call @real(%minimumf) : (f64) -> ()
  %maxnumf = arith.maxnumf %x, %y : f64
  call @real(%maxnumf) : (f64) -> ()
  %minnumf = arith.minnumf %x, %y : f64
  call @real(%minnumf) : (f64) -> ()
  %remf = arith.remf %x, %y : f64
  call @real(%remf) : (f64) -> ()
  %fma = math.fma %x, %y, %y : f64
  call @real(%fma) : (f64) -> ()
  %fpowi = math.fpowi %y, %n : f64, i32
  call @real(%fpowi) : (f64) -> ()
  %clampf = math.clampf %sin to [%y, %x] : f64
  call @real(%clampf) : (f64) -> ()
  %isnan = math.isnan %x : f64
  call @flag(%isnan) : (i1) -> ()
  %isinf = math.isinf %x : f64
  call @flag(%isinf) : (i1) -> ()
  %isfinite = math.isfinite %x : f64
  call @flag(%isfinite) : (i1) -> ()
  %isnormal = math.isnormal %x : f64
  call @flag(%isnormal) : (i1) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @integers(%x: i32, %y: i32) {
  %absi = math.absi %x : i32
  call @whole(%absi) : (i32) -> ()
  %ctlz = math.ctlz %x : i32
  call @whole(%ctlz) : (i32) -> ()
  %cttz = math.cttz %x : i32
  call @whole(%cttz) : (i32) -> ()
  %ctpop = math.ctpop %x : i32
  call @whole(%ctpop) : (i32) -> ()
  %ipowi = math.ipowi %x, %y : i32
  call @whole(%ipowi) : (i32) -> ()
  %ceildivsi = arith.ceildivsi %x, %y : i32
  call @whole(%ceildivsi) : (i32) -> ()
  %ceildivui = arith.ceildivui %x, %y : i32
  call @whole(%ceildivui) : (i32) -> ()
  %floordivsi = arith.floordivsi %x, %y : i32
  call @whole(%floordivsi) : (i32) -> ()
  %mulsi_extended:2 = arith.mulsi_extended %x, %y : i32
  call @whole(%mulsi_extended#1) : (i32) -> ()
  %mului_extended:2 = arith.mului_extended %x, %y : i32
  call @whole(%mului_extended#1) : (i32) -> ()
  %addui_extended:2 = arith.addui_extended %x, %y : i32, i1
  call @flag(%addui_extended#1) : (i1) -> ()
  %addi = arith.addi %x, %y overflow<nsw> : i32
  call @whole(%addi) : (i32) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @complexes(%z: complex<f64>, %w: complex<f64>) {
  %neg = complex.neg %z : complex<f64>
  call @pair(%neg) : (complex<f64>) -> ()
  %conj = complex.conj %z : complex<f64>
  call @pair(%conj) : (complex<f64>) -> ()
  %sign = complex.sign %z : complex<f64>
  call @pair(%sign) : (complex<f64>) -> ()
  %sqrt = complex.sqrt %z : complex<f64>
  call @pair(%sqrt) : (complex<f64>) -> ()
  %rsqrt = complex.rsqrt %z : complex<f64>
  call @pair(%rsqrt) : (complex<f64>) -> ()
  %exp = complex.exp %z : complex<f64>
  call @pair(%exp) : (complex<f64>) -> ()
  %expm1 = complex.expm1 %z : complex<f64>
  call @pair(%expm1) : (complex<f64>) -> ()
  %log = complex.log %z : complex<f64>
  call @pair(%log) : (complex<f64>) -> ()
  %log1p = complex.log1p %z : complex<f64>
  call @pair(%log1p) : (complex<f64>) -> ()
  %sin = complex.sin %z : complex<f64>
  call @pair(%sin) : (complex<f64>) -> ()
  %cos = complex.cos %z : complex<f64>
  call @pair(%cos) : (complex<f64>) -> ()
  %tan = complex.tan %z : complex<f64>
  call @pair(%tan) : (complex<f64>) -> ()
  %tanh = complex.tanh %z : complex<f64>
  call @pair(%tanh) : (complex<f64>) -> ()
  %add = complex.add %z, %w : complex<f64>
  call @pair(%add) : (complex<f64>) -> ()
  %sub = complex.sub %z, %w : complex<f64>
  call @pair(%sub) : (complex<f64>) -> ()
  %mul = complex.mul %z, %w : complex<f64>
  call @pair(%mul) : (complex<f64>) -> ()
  %div = complex.div %z, %w : complex<f64>
  call @pair(%div) : (complex<f64>) -> ()
  %pow = complex.pow %z, %w : complex<f64>
  call @pair(%pow) : (complex<f64>) -> ()
  %atan2 = complex.atan2 %z, %w : complex<f64>
  call @pair(%atan2) : (complex<f64>) -> ()
  %abs = complex.abs %z : complex<f64>
  call @real(%abs) : (f64) -> ()
  %angle = complex.angle %z : complex<f64>
  call @real(%angle) : (f64) -> ()
  %eq = complex.eq %z, %w : complex<f64>
  call @flag(%eq) : (i1) -> ()
  %neq = complex.neq %z, %w : complex<f64>
  call @flag(%neq) : (i1) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %x = arith.constant 0.625 : f64
  %y = arith.constant -1.75 : f64
  %three = arith.constant 3 : i32
  %minus = arith.constant -20 : i32
  call @reals(%x, %y, %three) : (f64, f64, i32) -> ()
  call @integers(%minus, %three) : (i32, i32) -> ()
  call @integers(%three, %minus) : (i32, i32) -> ()
  %z = complex.create %x, %y : complex<f64>
  %w = complex.constant [-0.25, 0.125] : complex<f64>
  call @complexes(%z, %w) : (complex<f64>, complex<f64>) -> ()
  call @complexes(%w, %z) : (complex<f64>, complex<f64>) -> ()
  return
}
