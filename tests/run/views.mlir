// RUN: run
// RUN: --expand-strided-metadata --lower-affine --convert-scf-to-cf --finalize-memref-to-llvm --convert-index-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts | run
func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()
memref.global "private" constant @table : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @scalar : memref<index> = dense<7>
memref.global "private" constant @indices : memref<3xindex> = dense<[2, 1, 12]>
memref.global "private" @scratch : memref<4xi64> = uninitialized

func.func @number(%x: index) {
  %w = arith.index_cast %x : index to i64
  call @printI64(%w) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// Prints the elements of a matrix on one line.
func.func @show(%any: memref<*xi64>) {
  %m = memref.cast %any : memref<*xi64> to memref<?x?xi64, strided<[?, ?], offset: ?>>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %any, %c0 : memref<*xi64>
  %columns = memref.dim %m, %c1 : memref<?x?xi64, strided<[?, ?], offset: ?>>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %m[%i, %j] : memref<?x?xi64, strided<[?, ?], offset: ?>>
      func.call @printI64(%x) : (i64) -> ()
      func.call @printComma() : () -> ()
    }
  }
  call @printNewline() : () -> ()
  return
}

func.func @unrank(%m: memref<?x?xi64>) -> (memref<*xi64>, index) attributes {llvm.emit_c_interface} {
  %u = memref.cast %m : memref<?x?xi64> to memref<*xi64>
  %rank = memref.rank %u : memref<*xi64>
  return %u, %rank : memref<*xi64>, index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloc(%c4, %c6) {alignment = 256} : memref<?x?xi64>
  scf.forall (%i, %j) in (4, %c6) {
    %row = index.mul %i, %c6
    %k = index.add %row, %j
    %x = index.casts %k : index to i64
    memref.store %x, %m[%i, %j] : memref<?x?xi64>
  }
  %all, %rank = call @unrank(%m) : (memref<?x?xi64>) -> (memref<*xi64>, index)
  call @show(%all) : (memref<*xi64>) -> ()
  call @number(%rank) : (index) -> ()
  %address = memref.extract_aligned_pointer_as_index %m : memref<?x?xi64> -> index
  %c256 = index.constant 256
  %misalignment = index.remu %address, %c256
  call @number(%misalignment) : (index) -> ()

  %sub = memref.subview %m[%c1, 1] [2, %c2] [2, %c2] : memref<?x?xi64> to memref<2x?xi64, strided<[?, ?], offset: ?>>
  %u0 = memref.cast %sub : memref<2x?xi64, strided<[?, ?], offset: ?>> to memref<*xi64>
  call @show(%u0) : (memref<*xi64>) -> ()

  %column = memref.subview %m[0, 3] [4, 1] [1, 1] : memref<?x?xi64> to memref<4xi64, strided<[?], offset: 3>>
  %square = memref.expand_shape %column [[0, 1]] output_shape [2, 2]
      : memref<4xi64, strided<[?], offset: 3>> into memref<2x2xi64, strided<[?, ?], offset: 3>>
  %u1 = memref.cast %square : memref<2x2xi64, strided<[?, ?], offset: 3>> to memref<*xi64>
  call @show(%u1) : (memref<*xi64>) -> ()

  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x?xi64> to memref<?x?xi64, strided<[1, ?]>>
  %dense = memref.alloca(%c6, %c4) : memref<?x?xi64>
  memref.copy %turned, %dense : memref<?x?xi64, strided<[1, ?]>> to memref<?x?xi64>
  %flat = memref.collapse_shape %dense [[0, 1]] : memref<?x?xi64> into memref<?xi64>
  %again = memref.reinterpret_cast %flat to offset: [2], sizes: [2, 3], strides: [%c4, 1]
      : memref<?xi64> to memref<2x3xi64, strided<[?, 1], offset: 2>>
  %u2 = memref.cast %again : memref<2x3xi64, strided<[?, 1], offset: 2>> to memref<*xi64>
  call @show(%u2) : (memref<*xi64>) -> ()

  %indices = memref.get_global @indices : memref<3xindex>
  %cube = memref.reshape %m(%indices) : (memref<?x?xi64>, memref<3xindex>) -> memref<?x?x?xi64>
  %x = memref.load %cube[%c1, %c0, %c2] : memref<?x?x?xi64>
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  %shape = memref.alloca(%c2) : memref<?xindex>
  memref.store %c2, %shape[%c0] : memref<?xindex>
  memref.store %c4, %shape[%c1] : memref<?xindex>
  %u3 = memref.reshape %all(%shape) : (memref<*xi64>, memref<?xindex>) -> memref<*xi64>
  call @show(%u3) : (memref<*xi64>) -> ()

  %table = memref.get_global @table : memref<2x3xi64>
  %bytes = memref.alloc() : memref<64xi8>
  %c8 = arith.constant 8 : index
  %view = memref.view %bytes[%c8][] : memref<64xi8> to memref<2x3xi64>
  memref.copy %table, %view : memref<2x3xi64> to memref<2x3xi64>
  %ten = arith.constant 10 : i64
  %old = memref.atomic_rmw addi %ten, %view[%c0, %c1] : (i64, memref<2x3xi64>) -> i64
  %older = memref.generic_atomic_rmw %view[%c1, %c2] : memref<2x3xi64> {
  ^bb0(%current: i64):
    %new = arith.muli %current, %old : i64
    memref.atomic_yield %new : i64
  }
  %u4 = memref.cast %view : memref<2x3xi64> to memref<*xi64>
  call @show(%u4) : (memref<*xi64>) -> ()

  %scratch = memref.get_global @scratch : memref<4xi64>
  memref.store %ten, %scratch[%c2] : memref<4xi64>
  %seven = memref.alloca_scope -> index {
    %scalar = memref.get_global @scalar : memref<index>
    %value = memref.load %scalar[] : memref<index>
    memref.alloca_scope.return %value : index
  }
  call @number(%seven) : (index) -> ()
  %longer = memref.realloc %bytes : memref<64xi8> to memref<128xi8>
  %kept = memref.view %longer[%c8][] : memref<128xi8> to memref<1x6xi64>
  %u5 = memref.cast %kept : memref<1x6xi64> to memref<*xi64>
  call @show(%u5) : (memref<*xi64>) -> ()
  memref.dealloc %longer : memref<128xi8>
  memref.dealloc %all : memref<*xi64>
  return
}
