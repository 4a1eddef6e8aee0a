//! One round of what a language server or a notebook does all day.

use mlirs::DialectLoader;
use mlirs::pass::{PassManager, PassRegistry};
use mlirs::prelude::*;

/// Loads a dialect, then parses and canonicalises a module. Every name and constant in both is new for each `number`.
pub fn round(number: u64) {
    let td = format!(
        r#"include "mlir/IR/OpBase.td"
        include "mlir/IR/AttrTypeBase.td"
        include "mlir/Interfaces/SideEffectInterfaces.td"
        def Toy : Dialect {{ let name = "toy{number}"; }}
        def Cell : TypeDef<Toy, "Cell"> {{
          let mnemonic = "cell";
          let parameters = (ins "unsigned":$size);
          let assemblyFormat = "`<` $size `>`";
        }}
        def Wrap : Op<Toy, "wrap", [Pure]> {{
          let arguments = (ins I64:$value);
          let results = (outs Cell:$cell);
          let assemblyFormat = "$value attr-dict `:` qualified(type($cell))";
        }}"#
    );
    let table: Vec<_> = (number..number + 300).map(|value| value.to_string()).collect();
    let text = format!(
        r#"memref.global constant @table{number} : memref<300xi64> = dense<[{table}]>
        llvm.func @node{number}(!llvm.struct<"node{number}", (ptr, array<{number} x i8>)>)
        func.func @f{number}() -> !toy{number}.cell<{number}> attributes {{note = "{note}"}} {{
          %a = arith.constant {number} : i64
          %b = arith.addi %a, %a : i64
          %c = toy{number}.wrap %b : !toy{number}.cell<{number}>
          return %c : !toy{number}.cell<{number}>
        }}"#,
        table = table.join(", "),
        note = format_args!("round {number}"),
    );
    let loaded = DialectLoader::new().text("Toy.td", &td).load(Context::builder().built_in_dialects()).unwrap();
    let mut module = Module::parse(&loaded.into_builder().build(), &text).unwrap();
    PassManager::parse(&PassRegistry::new(), "builtin.module(canonicalize)").unwrap().run(&mut module).unwrap();
    let printed = module.to_string();
    assert!(
        printed.contains(&format!("arith.constant {} : i64", 2 * number)) && !printed.contains("addi"),
        "{printed}"
    );
}
