//! What a loaded dialect keeps through bytecode and through edits, and what is said of its checks.

use mlirs::bytecode::{self, WriteOptions};
use mlirs::{BuiltInDialects, Context, DialectLoader, Module, ReadModule, Result, SourceFile};

use crate::mlirs;

const KEPT: &str = include_str!("../../../../../tests/loaded/Kept.td");

fn context(td: &str) -> Context {
    let builder = Context::builder().built_in_dialects().allow_unregistered_dialects(true);
    DialectLoader::new().text("Test.td", td).load(builder).unwrap().into_builder().build()
}

/// A dialect whose one op has a property `n` that is written and read by this C++.
fn encoded_by(write: &str, read: &str) -> Context {
    context(&format!(
        r#"include "mlir/IR/OpBase.td"
           def E : Dialect {{ let name = "e"; }}
           def N : IntProp<"int64_t"> {{
             let writeToMlirBytecode = [{{ {write} }}];
             let readFromMlirBytecode = [{{ {read} }}];
           }}
           def : Op<E, "op"> {{ let arguments = (ins ArrayProp<N>:$n); }}"#
    ))
}

fn encode(module: &Module, version: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytecode::write(module, &WriteOptions::new().version(version), &mut bytes).map(|_| bytes)
}

fn decode(cx: &Context, bytes: &[u8]) -> Result<Module> {
    Module::parse_source(cx, &SourceFile::new("bytes", bytes.to_vec()))
}

#[test]
fn a_property_has_the_encoding_that_its_cpp_gives_or_none() {
    let plain = encoded_by("$_writer.writeVarInt($_storage);", "return $_reader.readVarInt($_storage);");
    let signed = encoded_by("$_writer.writeSignedVarInt($_storage);", "return $_reader.readSignedVarInt($_storage);");
    let biased = encoded_by("$_writer.writeVarInt($_storage + 1);", "return $_reader.readVarInt($_storage);");
    let text = r#""e.op"() <{n = [3, 4]}> : () -> ()"#;
    let bytes = encode(&Module::parse(&plain, text).unwrap(), 6).unwrap();
    assert!(decode(&signed, &bytes).unwrap().to_string().contains("n = [-2, 2]"));
    assert!(decode(&biased, &bytes).unwrap_err().message().contains("an encoding that its dialect defines in C++"));
    assert!(encode(&Module::parse(&biased, text).unwrap(), 6).unwrap_err().message().contains("only C++ has"));

    // The first release ignored such C++, and its files still mean what they meant.
    let end = bytes.iter().position(|&byte| byte == 0).unwrap();
    let old = [&bytes[..5], b"mlirs0.1.0", &bytes[end..]].concat();
    assert!(decode(&biased, &old).unwrap().to_string().contains("n = [3, 4]"));
}

#[test]
fn a_dialect_version_is_written_again_or_refused() {
    let cx = context(KEPT);
    let mut module = Module::parse(&cx, r#""kept.use"() <{a = 1}> : () -> ()"#).unwrap();
    module.set_dialect_versions(vec![("kept".into(), vec![7, 1]), ("absent".into(), vec![2])]);
    let again = decode(&cx, &encode(&module, 6).unwrap()).unwrap();
    assert_eq!(again.dialect_versions(), module.dialect_versions());
    assert!(encode(&again, 0).unwrap_err().message().contains("'kept' would lose its version"));
}

#[test]
fn renaming_reaches_kept_text_or_refuses() {
    let cx = context(KEPT);
    let rename = |user: &str| {
        let mut module = Module::parse(&cx, &format!("func.func private @f()\n{user}")).unwrap();
        module.rename_symbol(module.body().first_op().unwrap().id(), "a b").map(|()| module.to_string())
    };
    let renamed = rename(r#""kept.use"() <{a = #kept.any<@f, @ff, "@f">}> {b = #other.x<@"f">} : () -> ()"#).unwrap();
    assert!(renamed.contains(r#"#kept.any<@"a b", @ff, "@f">}> {b = #other.x<@"a b">}"#), "{renamed}");
    for user in [r#"%0 = "other.op"() : () -> !kept.any<@f>"#, r#""other.op"() <{a = @f}> : () -> ()"#] {
        assert!(rename(user).unwrap_err().message().contains("cannot be changed"), "{user}");
    }
}

#[test]
fn kept_text_follows_a_resource_that_had_to_take_another_name() {
    let cx = context(KEPT);
    let text = |data: &str| {
        let user = r#""kept.use"() <{a = #kept.any<dense_resource<w> : tensor<1xi8>>}> : () -> ()"#;
        format!("{user} {{-# dialect_resources: {{ builtin: {{ w: \"0x01000000{data}\" }} }} #-}}")
    };
    let _first = Module::parse(&cx, &text("AA")).unwrap();
    let second = Module::parse(&cx, &text("BB")).unwrap().to_string();
    assert!(second.contains("dense_resource<w_1>") && second.contains("w_1: \"0x01000000BB\""), "{second}");
}

#[test]
fn every_command_says_once_what_was_not_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Kept.td");
    std::fs::write(&path, KEPT).unwrap();
    let load = format!("--load-dialect={}", path.display());
    let input = "module attributes {a.a = #kept.any<1>, a.b = #kept.any<2>} { llvm.func @main() { llvm.return } }";
    let mut commands = vec![vec!["opt"], vec!["translate", "--mlir-to-llvmir"]];
    if cfg!(all(feature = "jit", target_os = "linux")) {
        commands.push(vec!["run"]);
    }
    for command in commands {
        let outcome = mlirs(&[&command[..], &[&load]].concat(), input);
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(0), 1), "{}", outcome.stderr);
        assert!(outcome.stderr.contains("not checked") && outcome.stderr.contains("kept"), "{}", outcome.stderr);
        let outcome = mlirs(&[&command[..], &[&load, "--strict"]].concat(), input);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
        assert!(outcome.stderr.contains("error: '#kept.any' was not checked"), "{}", outcome.stderr);
    }
}

#[test]
fn a_resource_keeps_its_name_in_a_file_that_is_read_by_several_threads() {
    let padding = " ".repeat(4000);
    let function = |n| {
        let user = format!("\"t.op\"() {{a = #t.a<dense_resource<r{n}> : tensor<1xi8>>}} : () -> ()");
        format!("func.func @f{n}() {{\n  {user}{padding}\n  return\n}}\n")
    };
    let outcome = mlirs(&["opt", "--allow-unregistered-dialect"], &(0..800).map(function).collect::<String>());
    assert!(outcome.stdout.contains("<r799>") && !outcome.stdout.contains("_1>"), "{}", outcome.stderr);
}
