//! Loads small `.td` files on the embedded prelude.

mod diagnostics;
mod specs;

use mlirs_ods::{LoadError, Loaded, Loader};

const HEADER: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class O<dag args, string format, dag rets = (outs), list<Trait> traits = []> : Op<D, NAME, traits> {
  let arguments = args;
  let results = rets;
  let assemblyFormat = format;
}
class T<dag params, string format> : TypeDef<D, NAME> {
  let mnemonic = NAME;
  let parameters = params;
  let assemblyFormat = format;
}
"#;

/// A loader whose roots can include `header.td`.
fn loader() -> Loader {
    Loader::new().fallback(|path| (path == "header.td").then_some(HEADER))
}

fn load(text: &str) -> Result<Loaded, LoadError> {
    loader().text("test.td", &format!("include \"header.td\" {text}")).load()
}
