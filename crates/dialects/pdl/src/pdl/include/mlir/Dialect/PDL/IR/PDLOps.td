// The ops of the `pdl` dialect.

#ifndef MLIR_DIALECT_PDL_IR_PDLOPS
#define MLIR_DIALECT_PDL_IR_PDLOPS

include "mlir/Dialect/PDL/IR/PDLTypes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class PDL_Op<string mnemonic, list<Trait> traits = []> : Op<PDL_Dialect, mnemonic, traits>;

defvar PDL_InPattern = HasParent<"pdl::PatternOp">;
defvar PDL_InRewrite = HasParent<"pdl::RewriteOp">;

def PDL_PatternOp : PDL_Op<"pattern", [IsolatedFromAbove, SingleBlock, Symbol, OpAsmOpInterface]> {
  let summary = "A match and its rewrite";
  let description = [{
    The body describes the ops to find, and ends in the `pdl.rewrite` that changes them. Where several patterns match, the
    one with the highest benefit applies.

    ```mlir
    pdl.pattern : benefit(1) {
      %root = pdl.operation "toy.log"
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins ConfinedAttr<I16Attr, [IntNonNegative]>:$benefit, OptionalAttr<SymbolNameAttr>:$sym_name);
  let assemblyFormat = "($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $bodyRegion";
  let regions = (region SizedRegion<1>:$bodyRegion);
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "pdl"; } }];
  let hasRegionVerifier = 1;
}

def PDL_RewriteOp : PDL_Op<"rewrite", [Terminator, PDL_InPattern, NoTerminator, NoRegionArguments, SingleBlock,
                                      AttrSizedOperandSegments, OpAsmOpInterface]> {
  let summary = "What is done to a match";
  let description = [{
    Its body builds, replaces and erases ops. With `with "name"` it has no body, and calls a native rewrite on the root and
    the arguments.

    ```mlir
    pdl.pattern : benefit(1) {
      %root = pdl.operation "toy.log"
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins Optional<PDL_Operation>:$root, OptionalAttr<StrAttr>:$name, Variadic<PDL_AnyType>:$externalArgs);
  let assemblyFormat = [{
    ($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? ($bodyRegion^)? attr-dict-with-keyword
  }];
  let regions = (region AnyRegion:$bodyRegion);
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "pdl"; } }];
  let hasRegionVerifier = 1;
}

def PDL_OperationOp : PDL_Op<"operation", [AttrSizedOperandSegments]> {
  let summary = "An op to match or to build";
  let description = [{
    In a match, the op has exactly these operands and result types, and at least these attributes; with no name it is of any
    kind. In a rewrite, it is built before the root.

    ```mlir
    pdl.pattern : benefit(1) {
      %x = pdl.operand
      %t = pdl.type
      %root = pdl.operation "toy.copy"(%x : !pdl.value) -> (%t : !pdl.type)
      pdl.rewrite %root {
        %new = pdl.operation "toy.move"(%x : !pdl.value) -> (%t : !pdl.type)
        pdl.replace %root with %new
      }
    }
    ```
  }];
  let arguments = (ins OptionalAttr<StrAttr>:$opName, Variadic<PDL_InstOrRangeOf<PDL_Value>>:$operandValues,
                       Variadic<PDL_Attribute>:$attributeValues, StrArrayAttr:$attributeValueNames,
                       Variadic<PDL_InstOrRangeOf<PDL_Type>>:$typeValues);
  let results = (outs PDL_Operation:$op);
  let assemblyFormat = [{
    ($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)?
    custom<OperationOpAttributes>($attributeValues, $attributeValueNames)
    (`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict
  }];
  let hasVerifier = 1;
}

def PDL_OperandOp : PDL_Op<"operand", [PDL_InPattern]> {
  let summary = "A value from outside the match";
  let description = [{
    It matches any value, or any of the given type.

    ```mlir
    pdl.pattern : benefit(1) {
      %x = pdl.operand
      %t = pdl.type
      %root = pdl.operation "toy.copy"(%x : !pdl.value) -> (%t : !pdl.type)
      pdl.rewrite %root {
        pdl.replace %root with (%x : !pdl.value)
      }
    }
    ```
  }];
  let arguments = (ins Optional<PDL_Type>:$valueType);
  let results = (outs PDL_Value:$value);
  let assemblyFormat = "(`:` $valueType^)? attr-dict";
  let hasVerifier = 1;
}

def PDL_OperandsOp : PDL_Op<"operands", [PDL_InPattern]> {
  let summary = "A range of values from outside the match";
  let description = [{
    It matches any number of values, or those of the given types.

    ```mlir
    pdl.pattern : benefit(1) {
      %all = pdl.operands
      %root = pdl.operation "toy.log"(%all : !pdl.range<value>)
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins Optional<PDL_RangeOf<PDL_Type>>:$valueType);
  let results = (outs PDL_RangeOf<PDL_Value>:$value);
  let assemblyFormat = "(`:` $valueType^)? attr-dict";
  let hasVerifier = 1;
}

def PDL_AttributeOp : PDL_Op<"attribute"> {
  let summary = "An attribute";
  let description = [{
    It matches any attribute, any of the given type, or one constant. In a rewrite it must be a constant.

    ```mlir
    pdl.pattern : benefit(1) {
      %level = pdl.attribute = "debug"
      %root = pdl.operation "toy.log" {"level" = %level}
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins Optional<PDL_Type>:$valueType, OptionalAttr<AnyAttr>:$value);
  let results = (outs PDL_Attribute:$attr);
  let assemblyFormat = "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword";
  let hasVerifier = 1;
}

def PDL_TypeOp : PDL_Op<"type"> {
  let summary = "A type";
  let description = [{
    It matches any type, or one constant.

    ```mlir
    pdl.pattern : benefit(1) {
      %t = pdl.type : i32
      %root = pdl.operation "toy.log" -> (%t : !pdl.type)
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins OptionalAttr<TypeAttr>:$constantType);
  let results = (outs PDL_Type:$result);
  let assemblyFormat = "attr-dict (`:` $constantType^)?";
  let hasVerifier = 1;
}

def PDL_TypesOp : PDL_Op<"types"> {
  let summary = "A range of types";
  let description = [{
    It matches any number of types, or one constant list.

    ```mlir
    pdl.pattern : benefit(1) {
      %all = pdl.types : [i32, i1]
      %root = pdl.operation "toy.log" -> (%all : !pdl.range<type>)
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins OptionalAttr<TypeArrayAttr>:$constantTypes);
  let results = (outs PDL_RangeOf<PDL_Type>:$result);
  let assemblyFormat = "attr-dict (`:` $constantTypes^)?";
  let hasVerifier = 1;
}

def PDL_ResultOp : PDL_Op<"result", [Pure]> {
  let summary = "One result of an op";
  let description = [{
    The index counts values, whatever groups the op declares.

    ```mlir
    pdl.pattern : benefit(1) {
      %t = pdl.type
      %source = pdl.operation "toy.zero" -> (%t : !pdl.type)
      %x = pdl.result 0 of %source
      %root = pdl.operation "toy.log"(%x : !pdl.value)
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins PDL_Operation:$parent, I32Attr:$index);
  let results = (outs PDL_Value:$val);
  let assemblyFormat = "$index `of` $parent attr-dict";
}

def PDL_ResultsOp : PDL_Op<"results", [Pure]> {
  let summary = "The results of an op, or one group of them";
  let description = [{
    The index counts the groups that the op declares. With none, it is every result.

    ```mlir
    pdl.pattern : benefit(1) {
      %t = pdl.types
      %source = pdl.operation "toy.split" -> (%t : !pdl.range<type>)
      %all = pdl.results of %source
      %root = pdl.operation "toy.log"(%all : !pdl.range<value>)
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins PDL_Operation:$parent, OptionalAttr<I32Attr>:$index);
  let results = (outs PDL_InstOrRangeOf<PDL_Value>:$val);
  let assemblyFormat = "($index^)? `of` $parent custom<ResultsValueType>(ref($index), type($val)) attr-dict";
  let hasVerifier = 1;
}

def PDL_RangeOp : PDL_Op<"range", [Pure, PDL_InRewrite]> {
  let summary = "Values or types in a row";
  let description = [{
    It joins single ones and ranges into one range.

    ```mlir
    pdl.pattern : benefit(1) {
      %x = pdl.operand
      %t = pdl.type
      %root = pdl.operation "toy.copy"(%x : !pdl.value) -> (%t : !pdl.type)
      pdl.rewrite %root {
        %one = pdl.range %x : !pdl.value
        pdl.replace %root with (%one : !pdl.range<value>)
      }
    }
    ```
  }];
  let arguments = (ins Variadic<PDL_AnyType>:$arguments);
  let results = (outs PDL_RangeOf<AnyTypeOf<[PDL_Type, PDL_Value]>>:$result);
  let assemblyFormat = [{
    ($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict
  }];
  let hasVerifier = 1;
}

def PDL_ReplaceOp : PDL_Op<"replace", [AttrSizedOperandSegments, PDL_InRewrite]> {
  let summary = "Replaces an op";
  let description = [{
    The results of another op, or a list of values, take the place of its results, and it is erased.

    ```mlir
    pdl.pattern : benefit(1) {
      %x = pdl.operand
      %t = pdl.type
      %root = pdl.operation "toy.copy"(%x : !pdl.value) -> (%t : !pdl.type)
      pdl.rewrite %root {
        pdl.replace %root with (%x : !pdl.value)
      }
    }
    ```
  }];
  let arguments = (ins PDL_Operation:$opValue, Optional<PDL_Operation>:$replOperation,
                       Variadic<PDL_InstOrRangeOf<PDL_Value>>:$replValues);
  let assemblyFormat = "$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict";
  let hasVerifier = 1;
}

def PDL_EraseOp : PDL_Op<"erase", [PDL_InRewrite]> {
  let summary = "Erases an op";
  let description = [{
    Its results must have no uses.

    ```mlir
    pdl.pattern : benefit(1) {
      %root = pdl.operation "toy.log"
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins PDL_Operation:$opValue);
  let assemblyFormat = "$opValue attr-dict";
}

def PDL_ApplyNativeConstraintOp : PDL_Op<"apply_native_constraint", [PDL_InPattern]> {
  let summary = "A test that code defines";
  let description = [{
    The match goes on only if the function of this name accepts the arguments, or with `isNegated` refuses them.

    ```mlir
    pdl.pattern : benefit(1) {
      %root = pdl.operation "toy.log"
      pdl.apply_native_constraint "isNoisy"(%root : !pdl.operation)
      pdl.rewrite %root {
        pdl.erase %root
      }
    }
    ```
  }];
  let arguments = (ins StrAttr:$name, Variadic<PDL_AnyType>:$args, DefaultValuedAttr<BoolAttr, "false">:$isNegated);
  let results = (outs Variadic<PDL_AnyType>:$results);
  let assemblyFormat = "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict";
  let hasVerifier = 1;
}

def PDL_ApplyNativeRewriteOp : PDL_Op<"apply_native_rewrite", [PDL_InRewrite]> {
  let summary = "A step of a rewrite that code defines";
  let description = [{
    It calls the function of this name, which may change IR and give results.

    ```mlir
    pdl.pattern : benefit(1) {
      %root = pdl.operation "toy.log"
      pdl.rewrite %root {
        pdl.apply_native_rewrite "silence"(%root : !pdl.operation)
      }
    }
    ```
  }];
  let arguments = (ins StrAttr:$name, Variadic<PDL_AnyType>:$args);
  let results = (outs Variadic<PDL_AnyType>:$results);
  let assemblyFormat = "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict";
  let hasVerifier = 1;
}

#endif // MLIR_DIALECT_PDL_IR_PDLOPS
