//! Every built-in op says what it does, with an example that is valid and uses it.

use mlirs::{BuiltInDialects, Context, Module, Op, ReadModule, op_descriptions};

/// An example is a module. After a comment `// Given %a: i32, …`, it is the body of a function of those values.
fn as_module(example: &str) -> String {
    let Some(given) = example.strip_prefix("// Given") else { return example.into() };
    let given = given.replace("\n//", " ");
    let (arguments, body) = given.split_once('\n').unwrap();
    format!("func.func @example({arguments}) {{\n{body}\nreturn\n}}")
}

fn holds(op: Op<'_>, name: &str) -> bool {
    op.regions().flat_map(|region| region.ops()).any(|inner| inner.name().as_str() == name || holds(inner, name))
}

fn check(name: &str, description: Option<&String>) -> Result<(), String> {
    let (words, rest) = description.ok_or("no description")?.split_once("```mlir\n").ok_or("no example")?;
    let example = rest.strip_suffix("```").ok_or("the example is not last")?;
    if !words.trim_end().ends_with('.') {
        return Err("no sentence before the example".into());
    }
    let cx = Context::builder().built_in_dialects().build();
    let module = Module::parse(&cx, &as_module(example)).map_err(|error| error.message().to_string())?;
    let is_used = holds(module.root(), name) || (name == "builtin.module" && example.starts_with("module"));
    if is_used { Ok(()) } else { Err("the example does not use it".into()) }
}

#[test]
fn every_built_in_op_has_a_description_and_a_valid_example() {
    let cx = Context::builder().built_in_dialects().build();
    let mut faults = Vec::new();
    let mut count = 0;
    for dialect in cx.dialect_names().map(|name| cx.dialect(name).unwrap()) {
        let descriptions = op_descriptions(dialect);
        for name in dialect.ops().iter().map(|op| op.as_str()) {
            count += 1;
            faults.extend(check(name, descriptions.get(name)).err().map(|fault| format!("{name}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count >= 680, "only {count} ops were checked");
}

#[test]
fn a_loaded_dialect_keeps_its_own_descriptions_under_a_built_in_name() {
    let td = r#"include "mlir/IR/OpBase.td"
                def Mine : Dialect { let name = "arith"; }
                def : Op<Mine, "addi"> { let description = "Mine."; }"#;
    let loaded = mlirs::DialectLoader::new().text("Mine.td", td).load(Context::builder()).unwrap();
    assert_eq!(op_descriptions(loaded.dialects()[0])["arith.addi"], "Mine.");
}
