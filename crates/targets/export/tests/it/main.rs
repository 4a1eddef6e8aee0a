//! Each `cases/NAME.mlir` exports to `NAME.ll`. `BLESS=1` rewrites those; check what it writes with `opt -S`.

use std::path::Path;
use std::{env, fs};

use mlirs_dialects_llvm::llvm;
use mlirs_export::{LlvmIr, to_llvm_ir};
use mlirs_ir::{Context, Result};
use mlirs_source::SourceFile;
use mlirs_text::{ParseOptions, parse_module};

fn export_on(is_multithreaded: bool, text: &str) -> Result<LlvmIr> {
    let builder = Context::builder().dialect(&llvm::DIALECT).dialect(&mlirs_dialects_llvm::dlti::DIALECT);
    let cx = builder.allow_unregistered_dialects(true).multithreaded(is_multithreaded).build();
    let module =
        parse_module(&cx, &SourceFile::new("input.mlir", text.to_owned()), &ParseOptions::new()).unwrap().module;
    module.verify().unwrap();
    to_llvm_ir(&module)
}

fn export(text: &str) -> Result<LlvmIr> {
    export_on(true, text)
}

#[test]
fn cases() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let inputs: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "mlir").collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let got = export(&fs::read_to_string(&input).unwrap()).unwrap().to_string();
        if env::var_os("BLESS").is_some() {
            fs::write(input.with_extension("ll"), &got).unwrap();
        }
        assert_eq!(got, fs::read_to_string(input.with_extension("ll")).unwrap(), "{}", input.display());
    }
}

#[test]
fn what_cannot_be_exported_is_an_error_at_its_op() {
    let doubled: String = (1..40).map(|i| format!("%{i} = llvm.add %{0}, %{0} : i64 ", i - 1)).collect();
    let address = "llvm.mlir.global @g() : i64 { %p = llvm.mlir.addressof @g : !llvm.ptr %0 = llvm.ptrtoint %p : !llvm.ptr to i64";
    for (text, op, reason) in [
        ("\n\"my.op\"() : () -> ()", "my.op", "not in the llvm dialect"),
        ("llvm.func @f() {\n%0 = \"my.op\"() : () -> index\nllvm.return }", "my.op", "not in the llvm dialect"),
        ("\nllvm.func @f(!llvm.struct<(i0)>)", "llvm.func", "no type 'i0'"),
        ("llvm.func @outer()\nmodule { llvm.func @inner() }", "builtin.module", "no nested modules"),
        ("\nllvm.fence seq_cst", "llvm.fence", "outside any function"),
        ("\nllvm.mlir.global extern_weak @g(1 : i8) : i8", "llvm.mlir.global", "cannot have a value"),
        ("\nllvm.func @f(i8 {llvm.zero_ext})", "llvm.func", "'llvm.zero_ext' is unknown"),
        ("\nllvm.func @\"\"()", "llvm.func", "name is empty"),
        ("\nllvm.func @f(!llvm.struct<\"a\", (struct<\"a\">)>)", "llvm.func", "contains itself"),
        ("\nllvm.func @f() attributes {passthrough = [[\"cold\", \"1\"]]}", "llvm.func", "takes no value"),
        ("\nllvm.func @f() attributes {passthrough = [3]}", "llvm.func", "not a string"),
        ("\nllvm.mlir.global @g(1.0 : f32) : f64", "llvm.mlir.global", "does not fit the type 'f64'"),
        (
            "\nllvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>",
            "llvm.mlir.global",
            "does not fit",
        ),
        (
            "\nllvm.mlir.global @g(dense<1> : tensor<4000000000xi8>) : !llvm.array<4000000000 x i8>",
            "llvm.mlir.global",
            "at most 2147483648 bytes",
        ),
        (&format!("{address}\n%1 = llvm.mul %0, %0 : i64\nllvm.return %1 : i64 }}"), "llvm.mul", "not a constant"),
        (&format!("{address}\n{doubled}\nllvm.return %39 : i64 }}"), "llvm.add", "at most 65536 bytes"),
        (
            "llvm.comdat @a { llvm.comdat_selector @s any }\nllvm.comdat @b { llvm.comdat_selector @s any }",
            "llvm.comdat_selector",
            "same name",
        ),
    ] {
        let error = export(text).unwrap_err();
        assert!(error.message().starts_with(&format!("'{op}' op cannot be exported")), "{error}");
        assert!(error.message().contains(reason), "{error}");
        assert_eq!(error.position().unwrap().line(), 2, "{error}");
    }
}

#[test]
fn the_zero_of_a_target_type_is_one_that_llvm_reads() {
    for (name, value) in [("spirv.Event", "zeroinitializer"), ("spirv.Image", "undef")] {
        let ty = format!("!llvm.target<\"{name}\">");
        let ir =
            export(&format!("llvm.mlir.global @g() : {ty} {{ %0 = llvm.mlir.zero : {ty} llvm.return %0 : {ty} }}"));
        assert!(ir.unwrap().to_string().contains(&format!("@g = global target(\"{name}\") {value}\n")));
    }
}

#[test]
fn what_llvm_would_refuse_as_written_is_put_its_way() {
    let text = r#"
        llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @gone, count = 3>]>]
        llvm.func @f(%n: i64, %m: i32) {
          %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
          %same = llvm.bitcast %slot : !llvm.ptr to !llvm.ptr
          llvm.intr.lifetime.start %same : !llvm.ptr
          llvm.call_intrinsic "llvm.experimental.stackmap"(%n, %m, %slot) : (i64, i32, !llvm.ptr) -> ()
          llvm.return
        }"#;
    let ir = export(text).unwrap().to_string();
    for part in
        ["%3 = alloca", "start.p0(ptr %3)", "(i64, i32, ...) @llvm.experimental.stackmap(", "{ptr @f, null, i64 3}"]
    {
        assert!(ir.contains(part), "{part} in {ir}");
    }
}

#[test]
fn the_text_is_the_same_on_any_number_of_threads() {
    let function = |i: usize| {
        let (width, name) = (i % 50 + 1, i % 70);
        format!(
            "llvm.func @f{i}(%a: i{width}, %c: i1, %s: !llvm.struct<\"s{name}\", (i8)>) {{
               %0 = llvm.intr.ctpop(%a) : (i{width}) -> i{width}
               llvm.cond_br %c weights([1, {name}]), ^exit, ^exit
             ^exit:
               llvm.return
             }}\n"
        )
    };
    let text: String = (0..1500).map(function).collect();
    let serial = export_on(false, &text).unwrap().to_string();
    assert_eq!((serial.matches(" = type ").count(), serial.matches("declare ").count()), (70, 50));
    assert!(serial == export_on(true, &text).unwrap().to_string());
}
