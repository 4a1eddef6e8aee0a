// RUN: ! run
func.func @main() {
  %0 = memref.alloc() : memref<4xf32, strided<[2]>>
  return
}
