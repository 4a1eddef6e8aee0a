// RUN: --verify-roundtrip
// RUN: --canonicalize

func.func private @any(!quant.any<i8<-8:7>:f32>, !quant.any<u8>)
func.func private @calibrated(!quant.calibrated<f32<-0.5:1.25>>)
func.func private @uniform(!quant.uniform<u4:f16, 0.5:3>, !quant.uniform<i8<-127:127>:f32:1, {0.5, 2.0:-1}>)
func.func private @blocks(!quant.uniform<u8:f32:{0:1, 1:2}, {{0.1:200, 2.0}, {3.0, 4.0:1}}>)

!q = !quant.uniform<i8:f32, 0.5>
func.func @casts(%q: !q, %x: f32) -> (!q, !q, f32) {
  %real = quant.dcast %q : !q to f32
  %same = quant.qcast %real : f32 to !q
  %bits = quant.scast %q : !q to i8
  %again = quant.scast %bits : i8 to !q
  %narrow = quant.qcast %x : f32 to !q
  %rounded = quant.dcast %narrow : !q to f32
  return %same, %again, %rounded : !q, !q, f32
}
