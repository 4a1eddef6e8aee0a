// What the ops of `hlfir` share.

#ifndef MLIRS_HLFIROPS_BASE_TD
#define MLIRS_HLFIROPS_BASE_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"
include "flang/Optimizer/HLFIR/HLFIROpBase.td"

class hlfir_Op<string mnemonic, string doc, list<Trait> traits = []> : Op<hlfir_Dialect, mnemonic, traits> {
  let summary = doc;
}

// An op whose text is `head`, and then its types as a function type.
class hlfir_SignedOp<string mnemonic, string doc, list<Trait> traits, string head, dag operands, dag answers>
    : hlfir_Op<mnemonic, doc, traits>, fir_Signed<head> {
  let arguments = operands;
  let results = answers;
}

def hlfir_ElementalOpInterface : OpInterface<"ElementalOpInterface"> {
  let description = "An op whose first region computes one element of an array from its one-based indices.";
  let cppNamespace = "::hlfir";
}
defvar hlfir_elemental = (ins Optional<AnyPolymorphicObject>:$mold, Variadic<AnyIntegerType>:$typeparams,
                              OptionalAttr<UnitAttr>:$unordered);
defvar hlfir_elementalFormat = "$shape" # fir_Clauses<["mold", "typeparams", "unordered"]>.result # " attr-dict `:` ";

#endif // MLIRS_HLFIROPS_BASE_TD
