// RUN: --load-dialect=Formats.td --verify-roundtrip
// RUN: --load-dialect=Formats.td --mlir-print-op-generic
func.func @formats(%i: i32, %n: index, %v: vector<4xf32>) {
  %a, %b = fmt.new : <f32, align 8>, !fmt.box<f64, align 4 [2, 3]>
  fmt.either some %i
  fmt.either nothing
  fmt.clauses step 2 mode "two words" strict
  fmt.clauses step 1 mode fast
  fmt.attributes <write, read> #fmt.point<y = 2, x = -1> attributes {extra}
  fmt.properties 3 pinned <{note = "x"}>
  fmt.properties 4
  "fmt.properties"() : () -> ()
  "fmt.properties"() <{size = 5 : i8}> : () -> ()
  fmt.lanes none x "y|x"
  %c:2 = fmt.call(%i, %n) : (i32, index) -> (f32, f32)
  %e = fmt.first %v : vector<4xf32>
  fmt.slice [%n, 4] of 2x?
  fmt.slice [] of []
  fmt.global private var = 1 : i32
  fmt.global public let : i32 = "text"
  %x = fmt.negate %i : i32
  %y = fmt.negate %i : (i32) -> i64
  fmt.switch
  case 1 {
    fmt.either nothing
  }
  return
}
