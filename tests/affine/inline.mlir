// RUN: --inline=default-pipeline=
func.func private @copy(%m: memref<8xindex>, %i: index) {
  %v = affine.load %m[%i] : memref<8xindex>
  affine.store %v, %m[0] : memref<8xindex>
  return
}

func.func private @gather(%m: memref<8xindex>) {
  %v = affine.load %m[0] : memref<8xindex>
  affine.store %v, %m[%v] : memref<8xindex>
  return
}

func.func private @double(%i: index) -> index {
  %v = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%i]
  return %v : index
}

// In a loop, a loaded index is not a dimension and a counter is not a symbol.
func.func @calls(%m: memref<8xindex>, %n: index) {
  call @gather(%m) : (memref<8xindex>) -> ()
  affine.for %i = 0 to 4 {
    func.call @copy(%m, %i) : (memref<8xindex>, index) -> ()
    func.call @gather(%m) : (memref<8xindex>) -> ()
    %a = func.call @double(%i) : (index) -> index
    %b = func.call @double(%n) : (index) -> index
  }
  scf.for %i = %n to %n step %n {
    func.call @copy(%m, %i) : (memref<8xindex>, index) -> ()
  }
  return
}
