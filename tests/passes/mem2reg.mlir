// RUN: --mem2reg

llvm.func @use(!llvm.ptr)

llvm.func @loop(%c: i1, %a: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %first = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %second = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %first : !llvm.ptr
  llvm.store %a, %second : i32, !llvm.ptr
  llvm.br ^head
^head:
  %0 = llvm.load %first : !llvm.ptr -> i32
  %1 = llvm.load %second : !llvm.ptr -> i32
  llvm.store %1, %first : i32, !llvm.ptr
  llvm.store %0, %second : i32, !llvm.ptr
  llvm.switch %a : i32, ^exit [0: ^head, 1: ^exit, 2: ^head]
^unreachable:
  llvm.br ^head
^exit:
  llvm.return %0 : i32
}

// %inner becomes promotable once %outer is gone; %escaped never does.
llvm.func @addresses(%a: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %inner = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %outer = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %escaped = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
  %0 = llvm.load %outer : !llvm.ptr -> !llvm.ptr
  llvm.store %a, %0 : i32, !llvm.ptr
  llvm.call @use(%escaped) : (!llvm.ptr) -> ()
  %1 = llvm.load %inner : !llvm.ptr -> i32
  llvm.return %1 : i32
}

// An address that reaches a block argument keeps its slot.
llvm.func @merged_address(%c: i1, %p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %outer = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %inner = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %p, %outer : !llvm.ptr, !llvm.ptr
  llvm.cond_br %c, ^set, ^exit
^set:
  llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
  llvm.br ^exit
^exit:
  %0 = llvm.load %outer : !llvm.ptr -> !llvm.ptr
  llvm.call @use(%0) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @reinterpret(%byte: i8, %half: f16, %p: !llvm.ptr) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  llvm.store %half, %slot : f16, !llvm.ptr
  "llvm.intr.memcpy"(%p, %slot, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %0 = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %0 : i8
}

func.func @memref(%c: i1, %a: f32) -> f32 {
  %slot = memref.alloca() : memref<f32>
  cf.cond_br %c, ^set, ^exit
^set:
  memref.store %a, %slot[] : memref<f32>
  cf.br ^exit
^exit:
  %0 = memref.load %slot[] : memref<f32>
  return %0 : f32
}
