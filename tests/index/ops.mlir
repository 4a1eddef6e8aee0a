// Every op of index, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @all(%a: index, %n: si8) {
  index.add %a, %a
  index.sub %a, %a
  index.mul %a, %a
  index.divs %a, %a
  index.divu %a, %a
  index.ceildivs %a, %a
  index.ceildivu %a, %a
  index.floordivs %a, %a
  index.rems %a, %a
  index.remu %a, %a
  index.maxs %a, %a
  index.maxu %a, %a
  index.mins %a, %a
  index.minu %a, %a
  index.shl %a, %a
  index.shrs %a, %a
  index.shru %a, %a
  index.and %a, %a
  index.or %a, %a
  index.xor %a, %a
  index.casts %n : si8 to index
  index.castu %a : index to i64
  index.cmp uge(%a, %a)
  index.sizeof
  index.constant -3
  index.bool.constant false
  return
}
