// Debug info. Part of `LLVMAttrDefs.td`.

#ifndef LLVMIR_DEBUG_INFO
#define LLVMIR_DEBUG_INFO

// A node whose DWARF constants, known by their parameters' names, are written as keywords.
class LLVM_DIAttr<string name, string mnemonic, string doc, list<Trait> kinds, dag fields>
    : LLVM_Node<"DI" # name, "di_" # mnemonic, doc, fields, kinds> {
  let assemblyFormat = "`<` struct(" # !interleave(
      !foreach(key, !foreach(i, !range(!size(fields)), !getdagname(fields, i)), !cond(
          !eq(key, "tag") : "custom<DwarfTag>($tag)",
          !eq(key, "encoding") : "custom<DwarfEncoding>($encoding)",
          !eq(key, "sourceLanguage") : "custom<DwarfLanguage>($sourceLanguage)",
          !eq(key, "callingConvention") : "custom<DwarfConvention>($callingConvention)",
          true : "$" # key)), ", ") # ") `>`";
}

// Parameters that may be left out.
def LLVM_DIText : OptionalParameter<"StringAttr">;
def LLVM_DINumber : OptionalParameter<"unsigned">;
def LLVM_DISize : OptionalParameter<"uint64_t">;
def LLVM_DISwitch : OptionalParameter<"bool">;
def LLVM_DIId : OptionalParameter<"DistinctAttr">;
def LLVM_DIFileRef : OptionalParameter<"DIFileAttr">;
def LLVM_DIScopeRef : OptionalParameter<"DIScopeAttr">;
def LLVM_DITypeRef : OptionalParameter<"DITypeAttr">;
def LLVM_DIExpressionRef : OptionalParameter<"DIExpressionAttr">;
def LLVM_DIBound : OptionalParameter<"::mlir::Attribute">;
def LLVM_DINodes : OptionalArrayRefParameter<"DINodeAttr">;

//--- Expressions.

def LLVM_DIExpressionElemAttr : LLVM_Attr<"DIExpressionElem", "di_expression_elem"> {
  let summary = "One step of a DWARF expression";
  let parameters = (ins "unsigned":$opcode, OptionalArrayRefParameter<"uint64_t">:$arguments);
  let hasCustomAssemblyFormat = 1;
}
def LLVM_DIExpressionAttr : LLVM_Record<"DIExpression", "di_expression", "How a debugger computes a value",
    (ins OptionalArrayRefParameter<"DIExpressionElemAttr">:$operations), "`<` (`[` $operations^ `]`) : (``)? `>`"> {
  let constBuilderCall = "::mlir::LLVM::DIExpressionAttr::get($_builder.getContext(), $0)";
}

//--- Types.

let genMnemonicAlias = 1, summary = "No type, as for `void`" in
def LLVM_DINullTypeAttr : LLVM_Attr<"DINullType", "di_null_type", [LLVM_DIType]>;
def LLVM_DIBasicTypeAttr : LLVM_DIAttr<"BasicType", "basic_type", "A scalar type", [LLVM_DIType],
    (ins LLVM_DINumber:$tag, "StringAttr":$name, LLVM_DISize:$sizeInBits, LLVM_DINumber:$encoding)>;
def LLVM_DIDerivedTypeAttr : LLVM_DIAttr<"DerivedType", "derived_type", "A pointer, qualifier, typedef or member",
    [LLVM_DIType, LLVM_DIScope],
    (ins LLVM_DINumber:$tag, LLVM_DIText:$name, LLVM_DITypeRef:$baseType, LLVM_DISize:$sizeInBits,
         LLVM_DINumber:$alignInBits, LLVM_DISize:$offsetInBits,
         LLVM_Maybe<"std::optional<unsigned>">:$dwarfAddressSpace, LLVM_Maybe<"DINodeAttr">:$extraData)>;
def LLVM_DICompositeTypeAttr : LLVM_DIAttr<"CompositeType", "composite_type", "A record, array or enumeration",
    [LLVM_DIType, LLVM_DIScope, LLVM_DIRecursiveTypeAttrInterface],
    (ins LLVM_DIId:$recId, LLVM_DISwitch:$isRecSelf, LLVM_DINumber:$tag, LLVM_DIText:$name, LLVM_DIFileRef:$file,
         LLVM_DINumber:$line, LLVM_DIScopeRef:$scope, LLVM_DITypeRef:$baseType, LLVM_Maybe<"DIFlags">:$flags,
         LLVM_DISize:$sizeInBits, LLVM_DISize:$alignInBits, LLVM_DIExpressionRef:$dataLocation,
         LLVM_DIExpressionRef:$rank, LLVM_DIExpressionRef:$allocated, LLVM_DIExpressionRef:$associated,
         LLVM_DINodes:$elements)>;
def LLVM_DIStringTypeAttr : LLVM_DIAttr<"StringType", "string_type", "A Fortran string", [LLVM_DIType],
    (ins LLVM_DINumber:$tag, "StringAttr":$name, LLVM_DISize:$sizeInBits, LLVM_DINumber:$alignInBits,
         LLVM_Maybe<"DIVariableAttr">:$stringLength, LLVM_DIExpressionRef:$stringLengthExp,
         LLVM_DIExpressionRef:$stringLocationExp, LLVM_DINumber:$encoding)>;
def LLVM_DISubroutineTypeAttr : LLVM_DIAttr<"SubroutineType", "subroutine_type",
    "A signature: the result, then the parameters", [LLVM_DIType],
    (ins LLVM_DINumber:$callingConvention, OptionalArrayRefParameter<"DITypeAttr">:$types)>;

let genMnemonicAlias = 0 in {
  def LLVM_DISubrangeAttr : LLVM_DIAttr<"Subrange", "subrange", "One dimension of an array", [LLVM_DINode],
      (ins LLVM_DIBound:$count, LLVM_DIBound:$lowerBound, LLVM_DIBound:$upperBound, LLVM_DIBound:$stride)>;
  def LLVM_DIGenericSubrangeAttr : LLVM_DIAttr<"GenericSubrange", "generic_subrange",
      "Every dimension of an array of unknown rank", [LLVM_DINode],
      (ins LLVM_DIBound:$count, "::mlir::Attribute":$lowerBound, LLVM_DIBound:$upperBound,
           "::mlir::Attribute":$stride)>;
  def LLVM_DIAnnotationAttr : LLVM_DIAttr<"Annotation", "annotation", "A named note", [LLVM_DINode],
      (ins "StringAttr":$name, "StringAttr":$value)>;
}

//--- Scopes.

let assemblyFormat = "`<` $name `in` $directory `>`" in
def LLVM_DIFileAttr
    : LLVM_DIAttr<"File", "file", "A source file", [LLVM_DIScope], (ins "StringAttr":$name, "StringAttr":$directory)>;
def LLVM_DICompileUnitAttr : LLVM_DIAttr<"CompileUnit", "compile_unit", "One run of a compiler", [LLVM_DIScope],
    (ins "DistinctAttr":$id, "unsigned":$sourceLanguage, "DIFileAttr":$file, LLVM_DIText:$producer, "bool":$isOptimized,
         "DIEmissionKind":$emissionKind, LLVM_Maybe<"DINameTableKind">:$nameTableKind,
         LLVM_DIText:$splitDebugFilename)>;
def LLVM_DIModuleAttr : LLVM_DIAttr<"Module", "module", "A source module", [LLVM_DIScope],
    (ins LLVM_DIFileRef:$file, LLVM_DIScopeRef:$scope, LLVM_DIText:$name, LLVM_DIText:$configMacros,
         LLVM_DIText:$includePath, LLVM_DIText:$apinotes, LLVM_DINumber:$line, LLVM_DISwitch:$isDecl)>;
def LLVM_DINamespaceAttr : LLVM_DIAttr<"Namespace", "namespace", "A namespace", [LLVM_DIScope],
    (ins LLVM_DIText:$name, LLVM_DIScopeRef:$scope, "bool":$exportSymbols)>;
def LLVM_DICommonBlockAttr : LLVM_DIAttr<"CommonBlock", "common_block", "A Fortran common block", [LLVM_DIScope],
    (ins "DIScopeAttr":$scope, LLVM_Maybe<"DIGlobalVariableAttr">:$decl, "StringAttr":$name, LLVM_DIFileRef:$file,
         LLVM_DINumber:$line)>;
def LLVM_DISubprogramAttr : LLVM_DIAttr<"Subprogram", "subprogram", "A function",
    [LLVM_DILocalScope, LLVM_DIRecursiveTypeAttrInterface],
    (ins LLVM_DIId:$recId, LLVM_DISwitch:$isRecSelf, LLVM_DIId:$id, LLVM_Maybe<"DICompileUnitAttr">:$compileUnit,
         LLVM_DIScopeRef:$scope, LLVM_DIText:$name, LLVM_DIText:$linkageName, LLVM_DIFileRef:$file, LLVM_DINumber:$line,
         LLVM_DINumber:$scopeLine, LLVM_Maybe<"DISubprogramFlags">:$subprogramFlags,
         LLVM_Maybe<"DISubroutineTypeAttr">:$type, LLVM_DINodes:$retainedNodes, LLVM_DINodes:$annotations)>;
def LLVM_DILexicalBlockAttr : LLVM_DIAttr<"LexicalBlock", "lexical_block", "A block of statements", [LLVM_DILocalScope],
    (ins "DIScopeAttr":$scope, LLVM_DIFileRef:$file, LLVM_DINumber:$line, LLVM_DINumber:$column)>;
def LLVM_DILexicalBlockFile : LLVM_DIAttr<"LexicalBlockFile", "lexical_block_file",
    "The part of a block that is in another file", [LLVM_DILocalScope],
    (ins "DIScopeAttr":$scope, LLVM_DIFileRef:$file, "unsigned":$discriminator)>;

//--- What scopes hold.

def LLVM_DILocalVariableAttr : LLVM_DIAttr<"LocalVariable", "local_variable", "A local variable or a parameter",
    [LLVM_DIVariable],
    (ins "DIScopeAttr":$scope, LLVM_DIText:$name, LLVM_DIFileRef:$file, LLVM_DINumber:$line, LLVM_DINumber:$arg,
         LLVM_DINumber:$alignInBits, LLVM_DITypeRef:$type, LLVM_Maybe<"DIFlags">:$flags)>;
def LLVM_DIGlobalVariable : LLVM_DIAttr<"GlobalVariable", "global_variable", "A global variable", [LLVM_DIVariable],
    (ins LLVM_DIScopeRef:$scope, LLVM_DIText:$name, LLVM_DIText:$linkageName, "DIFileAttr":$file, "unsigned":$line,
         "DITypeAttr":$type, LLVM_DISwitch:$isLocalToUnit, LLVM_DISwitch:$isDefined, LLVM_DINumber:$alignInBits)>;
def LLVM_DIGlobalVariableExpressionAttr : LLVM_DIAttr<"GlobalVariableExpression", "global_variable_expression",
    "A global variable, and how to find it", [], (ins "DIGlobalVariableAttr":$var, LLVM_DIExpressionRef:$expr)> {
  let constBuilderCall = "$0";
}
def DIGlobalVariableExpressionArrayAttr
    : TypedArrayAttrBase<LLVM_DIGlobalVariableExpressionAttr, "an array of variable expressions">;
def LLVM_DILabelAttr : LLVM_DIAttr<"Label", "label", "A statement's label", [LLVM_DINode],
    (ins "DIScopeAttr":$scope, LLVM_DIText:$name, LLVM_DIFileRef:$file, LLVM_DINumber:$line)>;
def LLVM_DIImportedEntityAttr : LLVM_DIAttr<"ImportedEntity", "imported_entity", "A name brought into a scope",
    [LLVM_DINode],
    (ins LLVM_DINumber:$tag, "DIScopeAttr":$scope, "DINodeAttr":$entity, LLVM_DIFileRef:$file, LLVM_DINumber:$line,
         LLVM_DIText:$name, LLVM_DINodes:$elements)>;

#endif // LLVMIR_DEBUG_INFO
