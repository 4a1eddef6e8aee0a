// Names and text that Rust or rustdoc would take for something else, and hooks that are left out.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Awkward : Dialect { let name = "awkward"; let summary = "A <b>dialect</b> with a [link]"; }

def Option : I32EnumAttr<"Option", "", [
  I32EnumAttrCase<"Self", 0>, I32EnumAttrCase<"_2d", 1>, I32EnumAttrCase<"a_b", 2>, I32EnumAttrCase<"AB", 3, "\"">,
  I32EnumAttrCase<"alias", 3>]>;

def Awkward_Self : TypeDef<Awkward, "Some"> {
  let cppClassName = "Some";
  let mnemonic = "some";
  let parameters = (ins "int":$get, "bool":$cx, "::my::Thing":$made, ArrayRefParameter<"std::string">:$fn);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Awkward_lower_case : Op<Awkward, "clash"> {
  let description = [{
    Neither of these is a doctest, and Vec<T> is no [link] at https://example.com.

    ```
    panic!()
    ```

        panic!()
  }];
  let arguments = (ins AnyType:$in, AnyType:$op, AnyType:$builder, AnyType:$fooBar, AnyType:$foo_bar, AnyType,
                       Option:$value, OptionalAttr<AnyAttr>:$value_attr, UnitAttr:$set_value, UnitAttr:$new);
  let results = (outs AnyType:$self, AnyType);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def Awkward_EndOp : Op<Awkward, "end", [Terminator]> { let assemblyFormat = "attr-dict"; }

def Awkward_HolderOp : Op<Awkward, "holder"> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "awkward"; } }];
}
