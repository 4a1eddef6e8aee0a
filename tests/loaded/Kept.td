// A dialect whose syntax and checks are partly C++.
include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/RegionKindInterface.td"

def Kept : Dialect { let name = "kept"; let cppNamespace = "::kept"; let hasOperationAttrVerify = 1; }

def AnyKeptAttr : AttrDef<Kept, "Any"> {
  let mnemonic = "any";
  let parameters = (ins "::kept::Content":$content);
  let hasCustomAssemblyFormat = 1;
}
def AnyKeptType : TypeDef<Kept, "Any"> {
  let mnemonic = "any";
  let parameters = (ins "::kept::Content":$content);
  let hasCustomAssemblyFormat = 1;
}
def UnitsAttr : AttrDef<Kept, "Units", [TypedAttrInterface]> {
  let mnemonic = "units";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "unsigned":$count);
  let assemblyFormat = "`<` $count `x` $type `>`";
}

def UseOp : Op<Kept, "use"> { let arguments = (ins AnyAttr:$a); }
def FussyOp : Op<Kept, "fussy"> { let hasVerifier = 1; }
def EitherOp : Op<Kept, "either"> { let results = (outs Type<Or<[I32.predicate, CPred<"isNice($_self)">]>>); }

// The getter of an `I32Attr` is unsigned.
def LaneOp : Op<Kept, "lane", [PredOpTrait<"lane is below 4", CPred<"getLane() < 4">>]> {
  let arguments = (ins I32Attr:$lane);
}
def FlagsOp : Op<Kept, "flags"> {
  let arguments = (ins ConfinedProp<BoolProp, CPred<"!$_self">>:$off,
                       OptionalProp<ConfinedProp<I32Prop, CPred<"$_self > 0">>>:$size);
}

class RegionsOp<string name> : Op<Kept, name, [RegionKindInterface, NoTerminator]> {
  let regions = (region AnyRegion:$first, AnyRegion:$second);
}
def MixedOp : RegionsOp<"mixed"> {
  let extraClassDefinition = [{
    RegionKind $cppClass::getRegionKind(unsigned index) {
      return index == 0 ? RegionKind::Graph : RegionKind::SSACFG;
    }
  }];
}
def SecretOp : RegionsOp<"secret">;

def Colour : IntProp<"int32_t"> { let printer = "printColour($_printer, $_storage)"; }
def PaintOp : Op<Kept, "paint"> { let arguments = (ins Colour:$colour); let assemblyFormat = "$colour attr-dict"; }
def CountOp : Op<Kept, "count"> { let arguments = (ins I32Prop:$count); let assemblyFormat = "$count attr-dict"; }
