// Ops with `builders` in the styles that projects write, and interfaces whose methods build ops.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Wires : Dialect { let name = "wires"; let cppNamespace = "::wires"; }

def Zeroed : TypeInterface<"Zeroed"> {
  let methods = [InterfaceMethod<"Builds a zero of the type.", "::mlir::Value", "buildZero",
                                 (ins "::mlir::OpBuilder &":$builder)>];
}

def Wires_BusType : TypeDef<Wires, "Bus", [Zeroed]> {
  let mnemonic = "bus";
  let parameters = (ins "::mlir::Type":$lane);
  let assemblyFormat = "`<` $lane `>`";
}

def Edge : I32EnumAttr<"Edge", "", [I32EnumAttrCase<"rising", 0>, I32EnumAttrCase<"falling", 1>]> {
  let cppNamespace = "::wires";
}

def Expand : OpInterface<"Expand"> {
  let methods = [InterfaceMethod<"Builds simpler ops that do the same.", "::mlir::Value", "expand",
                                 (ins "::mlir::OpBuilder &":$builder, "::mlir::ValueRange":$others)>];
}

def Wires_LiteralOp : Op<Wires, "literal"> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
  let builders = [
    OpBuilder<(ins "Type":$type, "int64_t":$number), [{
      build($_builder, $_state, type, $_builder.getIntegerAttr(type, number));
    }]>,
    OpBuilder<(ins "double":$real), [{
      auto type = $_builder.getF64Type();
      return build($_builder, $_state, type, $_builder.getFloatAttr(type, real));
    }]>,
    // Its body is in a C++ file.
    OpBuilder<(ins "StringRef":$digits)>,
    OpBuilder<(ins "bool":$bit), [{ build($_builder, $_state, bit ? "1" : "0"); }]>,
    OpBuilder<(ins "Value":$like), [{ build($_builder, $_state, like.getType(), zeroOf(like)); }]>,
    OpBuilder<(ins "Type":$endless), [{ build($_builder, $_state, endless); }]>,
  ];
}

def Wires_JoinOp : Op<Wires, "join", [SameOperandsAndResultType, Expand]> {
  let arguments = (ins Variadic<AnyInteger>:$inputs, UnitAttr:$strict);
  let results = (outs AnyInteger:$result);
  let builders = [OpBuilder<(ins "Value":$left, "Value":$right, CArg<"bool", "false">:$strict), [{
    build($_builder, $_state, ValueRange{left, right}, strict);
  }]>];
}

def Wires_RepeatOp : Op<Wires, "repeat"> {
  let arguments = (ins AnyType:$input, I32Attr:$times);
  let results = (outs AnyInteger:$result);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$input, "unsigned":$times), [{
      unsigned width = ::llvm::cast<IntegerType>(input.getType()).getWidth();
      build($_builder, $_state, $_builder.getIntegerType(width * times), input, times);
    }]>,
    OpBuilder<(ins "::mlir::Value":$times), [{ build($_builder, $_state, /*input=*/times, /*times=*/2); }]>,
  ];
}

def Wires_LatchOp : Op<Wires, "latch", [AttrSizedOperandSegments]> {
  let arguments = (ins AnyType:$input, Optional<I1>:$reset, Variadic<I1>:$enables, Edge:$edge,
                       OptionalAttr<StrAttr>:$label);
  let results = (outs Wires_BusType:$result);
  let builders = [OpBuilder<(ins "Value":$input, "const ::llvm::Twine &":$label, CArg<"Value", "{}">:$reset,
                                 CArg<"Edge", "Edge::falling">:$edge), [{
    build($_builder, $_state, BusType::get($_builder.getContext(), input.getType()), input, reset, /*enables=*/{}, edge,
          $_builder.getStringAttr(label));
  }]>];
}

def Wires_GroupOp : Op<Wires, "group", [SingleBlockImplicitTerminator<"DoneOp">]> {
  let arguments = (ins Variadic<AnyType>:$inputs, OptionalAttr<StrAttr>:$label);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "ValueRange":$inputs, CArg<"StringAttr", "nullptr">:$label,
                                 CArg<"ArrayRef<NamedAttribute>", "{}">:$extras), [{
    $_state.addOperands(inputs);
    $_state.addTypes(inputs.getTypes());
    if (label)
      $_state.addAttribute(getLabelAttrName($_state.name), label);
    else
      $_state.addAttribute("anonymous", $_builder.getUnitAttr());
    $_state.addAttributes(extras);
    (void)$_state.addRegion();
  }]>];
}

def Wires_DoneOp : Op<Wires, "done", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ /* Nothing to add. */ }]>];
}

def Wires_JumpOp : Op<Wires, "jump", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$target);
  let builders = [OpBuilder<(ins "Block *":$target), [{ build($_builder, $_state, ValueRange(), target); }]>];
}

def Wires_UseOp : Op<Wires, "use"> {
  let arguments = (ins FlatSymbolRefAttr:$part, OptionalAttr<DenseI64ArrayAttr>:$pins);
  let results = (outs I1);
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "FlatSymbolRefAttr":$symbol, "ArrayRef<int64_t>":$pins,
                   CArg<"ArrayRef<NamedAttribute>", "{}">:$extras), [{
      DenseI64ArrayAttr list;
      if (!pins.empty())
        list = $_builder.getDenseI64ArrayAttr(pins);
      $_state.types.push_back($_builder.getI1Type());
      $_state.addAttribute("part", symbol);
      if (list)
        $_state.addAttribute("pins", list);
      for (auto extra : extras)
        $_state.addAttribute(extra.getName(), extra.getValue());
    }]>,
    OpBuilder<(ins "StringAttr":$name, "ArrayRef<int64_t>":$pins), [{
      build($_builder, $_state, FlatSymbolRefAttr::get(name), pins);
    }]>,
    OpBuilder<(ins "StringRef":$text, "ArrayRef<int64_t>":$pins), [{
      build($_builder, $_state, $_builder.getStringAttr(text), pins);
    }]>,
  ];
}

// The module beside the generated code has a `probe` of its own, and calls Rust's `drop`.
def Wires_ProbeOp : Op<Wires, "probe">;
def Wires_DropOp : Op<Wires, "drop">;
