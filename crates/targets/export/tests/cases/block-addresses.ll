source_filename = "LLVMDialectModule"


define i32 @jump(i32 %0) {
  indirectbr ptr blockaddress(@jump, %tag.4), [label %tag.4]
tag.4:
  %2 = phi i32 [ %0, %1 ]
  ret i32 %2
}

define ptr @later() {
  ret ptr blockaddress(@jump, %tag.4)
}

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
