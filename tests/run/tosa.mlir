// RUN: run -e nans
// RUN: run -e casts
// RUN: run -e unsigned --input=dense<[0,200,255]>:tensor<3xui8>
// RUN: run -e quantized --input=dense<[[0,128],[130,255]]>:tensor<2x2xui8>
// RUN: run -e wide
// RUN: run -e halves
// RUN: run -e state
// RUN: run -e unranked --input=dense<[[1,2,3],[4,5,6]]>:tensor<2x3xi32>
// RUN: ! run -e unranked --input=dense<1>:tensor<2xi32>
// RUN: run -e sizes --input=dense<[[1,2,3],[4,5,6]]>:tensor<2x3xi32>

func.func @nans() -> (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2x2xf32>) {
  %x = "tosa.const"() {values = dense<[[0xFF800000, 0x7FC00000], [0x7FC00000, 0x7FC00000]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %1 = tosa.reduce_max %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  %2 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2xi32>
  %3 = tosa.argmax %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2xi32>
  %4 = tosa.clamp %x {min_val = 1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %1, %2, %3, %4 : tensor<2x1xf32>, tensor<2x1xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2x2xf32>
}

func.func @casts() -> (tensor<6xi32>, tensor<6xui8>, tensor<2xi32>) {
  %x = "tosa.const"() {values = dense<[2.5, 3.5, -1.0e20, 1.0e20, 0x7FC00000, 200.0]> : tensor<6xf32>} : () -> tensor<6xf32>
  %0 = tosa.cast %x : (tensor<6xf32>) -> tensor<6xi32>
  %1 = tosa.cast %x : (tensor<6xf32>) -> tensor<6xui8>
  %a = "tosa.const"() {values = dense<[7, -2147483648]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tosa.const"() {values = dense<[0, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0, %1, %2 : tensor<6xi32>, tensor<6xui8>, tensor<2xi32>
}

func.func @unsigned(%x: tensor<3xui8>) -> (tensor<3xi8>, tensor<3xui8>) {
  %one = "tosa.const"() {values = dense<1073741824> : tensor<1xi32>} : () -> tensor<1xi32>
  %shift = "tosa.const"() {values = dense<30> : tensor<1xi8>} : () -> tensor<1xi8>
  %middle = "tosa.const"() {values = dense<-128> : tensor<1xi8>} : () -> tensor<1xi8>
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %one, %shift, %middle, %zero {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false}
    : (tensor<3xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  %1 = tosa.clamp %x {min_val = 10 : ui8, max_val = 210 : ui8} : (tensor<3xui8>) -> tensor<3xui8>
  return %0, %1 : tensor<3xi8>, tensor<3xui8>
}

!pixel = !quant.uniform<u8:f32, 0.5:128>
!columns = !quant.uniform<i8<-100:100>:f32:1, {0.25, 2.0:1}>
!blocks = !quant.uniform<i8:f32:{0:1, 1:2}, {{1.0}, {0.5:3}}>
func.func @quantized(%x: tensor<2x2x!pixel>) -> (tensor<2x2xf32>, tensor<2x2x!columns>, tensor<2x2xi8>, tensor<2x2x!pixel>) {
  %real = quant.dcast %x : tensor<2x2x!pixel> to tensor<2x2xf32>
  %0 = quant.qcast %real : tensor<2x2xf32> to tensor<2x2x!columns>
  %1 = quant.qcast %real : tensor<2x2xf32> to tensor<2x2x!blocks>
  %2 = quant.scast %1 : tensor<2x2x!blocks> to tensor<2x2xi8>
  %3 = tosa.reverse %x {axis = 0 : i32} : (tensor<2x2x!pixel>) -> tensor<2x2x!pixel>
  return %real, %0, %2, %3 : tensor<2x2xf32>, tensor<2x2x!columns>, tensor<2x2xi8>, tensor<2x2x!pixel>
}

// The sum, 3 * 2^30, needs the 48 bits.
func.func @wide() -> tensor<1x1x1xi16> {
  %a = "tosa.const"() {values = dense<-32768> : tensor<1x1x3xi16>} : () -> tensor<1x1x3xi16>
  %b = "tosa.const"() {values = dense<-32768> : tensor<1x3x1xi16>} : () -> tensor<1x3x1xi16>
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi16>} : () -> tensor<1xi16>
  %wide_zero = "tosa.const"() {values = dense<0> : tensor<1xi48>} : () -> tensor<1xi48>
  %scale = "tosa.const"() {values = dense<16384> : tensor<1xi16>} : () -> tensor<1xi16>
  %shift = "tosa.const"() {values = dense<44> : tensor<1xi8>} : () -> tensor<1xi8>
  %sum = tosa.matmul %a, %b, %zero, %zero : (tensor<1x1x3xi16>, tensor<1x3x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x1xi48>
  %0 = tosa.rescale %sum, %scale, %shift, %wide_zero, %zero {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
    : (tensor<1x1x1xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi16>) -> tensor<1x1x1xi16>
  return %0 : tensor<1x1x1xi16>
}

// Summed in `bf16`, this would stop at 256.
func.func @halves() -> tensor<1xbf16> {
  %x = "tosa.const"() {values = dense<1.0> : tensor<1024xbf16>} : () -> tensor<1024xbf16>
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1024xbf16>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

tosa.variable @total = dense<[1, 2]> : tensor<2xi32>
tosa.variable @unset : tensor<2xi32>
func.func private @double() -> tensor<2xi32> {
  %old = tosa.variable_read @total : tensor<2xi32>
  %new = tosa.add %old, %old : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.variable_write @total, %new : tensor<2xi32>
  return %old : tensor<2xi32>
}

func.func @state() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %0 = call @double() : () -> tensor<2xi32>
  %1 = call @double() : () -> tensor<2xi32>
  %2 = tosa.variable_read @total : tensor<2xi32>
  %3 = tosa.variable_read @unset : tensor<2xi32>
  tosa.variable_write @total, %3 : tensor<2xi32>
  return %0, %1, %2, %3 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

func.func @sizes(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<?x?xi32>) -> !tosa.shape<1>
  %columns = tosa.dim %x {axis = 1 : i32} : (tensor<?x?xi32>) -> !tosa.shape<1>
  %count = tosa.mul_shape %rows, %columns : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %three = tosa.log2_ceil_shape %count : (!tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %three, %rows : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x?xi32>, !tosa.shape<2>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

func.func private @row_sums(%x: tensor<*xi32>) -> tensor<*xi32> {
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<*xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

func.func @unranked(%x: tensor<*xi32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<*xi32>) -> tensor<*xi32>
  %1 = call @row_sums(%0) : (tensor<*xi32>) -> tensor<*xi32>
  %2 = call @row_sums(%x) : (tensor<*xi32>) -> tensor<*xi32>
  return %1, %2 : tensor<*xi32>, tensor<*xi32>
}
