source_filename = "LLVMDialectModule"

@counts = global i128 0, !dbg !0

declare !dbg !8 void @declared()

define void @walk(ptr %0) !dbg !15 {
    #dbg_value(ptr %0, !16, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 32), !18)
    #dbg_label(!19, !20)
  call void @declared(), !dbg !24
  br label %2
2:
  %3 = phi ptr [ %0, %1 ], !dbg !25
  ret void, !dbg !26
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!27}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "counts", scope: !2, file: !3, line: 2, type: !4, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "a \22compiler\22", isOptimized: true, emissionKind: FullDebug, globals: !28)
!3 = !DIFile(filename: "list.c", directory: "/src")
!4 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, elements: !7)
!5 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DISubrange(count: 4, lowerBound: -1)
!7 = !{!6}
!8 = !DISubprogram(name: "declared", scope: !3, file: !3, type: !9, spFlags: 0)
!9 = !DISubroutineType(cc: DW_CC_normal, types: !14)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !3, line: 1, size: 64, flags: 4194307, elements: !13)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !12, size: 64)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64, dwarfAddressSpace: 0)
!13 = !{!11}
!14 = !{null, !10}
!15 = distinct !DISubprogram(name: "walk", scope: !3, file: !3, line: 3, type: !9, scopeLine: 4, spFlags: 24, unit: !2)
!16 = !DILocalVariable(name: "n", scope: !17, file: !3, line: 5, type: !10)
!17 = distinct !DILexicalBlock(scope: !15, file: !3, line: 5, column: 2)
!18 = !DILocation(line: 5, column: 3, scope: !17)
!19 = !DILabel(scope: !15, name: "again", file: !3, line: 6)
!20 = !DILocation(line: 6, column: 1, scope: !15)
!21 = distinct !DISubprogram(name: "step", scope: !22, file: !3, type: !9, spFlags: 8, unit: !2)
!22 = !DINamespace(name: "n", scope: null)
!23 = !DILocation(line: 7, column: 3, scope: !15)
!24 = !DILocation(line: 20, column: 1, scope: !21, inlinedAt: !23)
!25 = !DILocation(line: 9, column: 2, scope: !15)
!26 = !DILocation(line: 8, column: 0, scope: !15)
!27 = !{i32 2, !"Debug Info Version", i32 3}
!28 = !{!0}
