llvm.func @jump(%a: i32) -> i32 {
  %to = llvm.blockaddress <function = @jump, tag = <id = 4>> : !llvm.ptr
  llvm.indirectbr %to : !llvm.ptr, [^target(%a : i32)]
^target(%x: i32):
  llvm.blocktag <id = 4>
  llvm.return %x : i32
}

// LLVM reads this only if the block has a name.
llvm.func @later() -> !llvm.ptr {
  %0 = llvm.blockaddress <function = @jump, tag = <id = 4>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
