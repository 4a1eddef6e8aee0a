//! The bodies of structs, and the sizes of types.

use mlirs::dialects::llvm::{ArrayType, PointerType, SetBodyError, StructType, VoidType};
use mlirs::prelude::*;
use mlirs::{Context, DataLayout, Module, Type};

fn context() -> Context {
    Context::builder().built_in_dialects().build()
}

#[test]
fn a_body_is_set_once() {
    let cx = context();
    let node = StructType::identified(&cx, "node");
    assert!(node.is_identified() && node.is_opaque() && !node.is_initialized());
    let void = VoidType::get().into();
    assert_eq!(node.set_body(&[void], false), Err(SetBodyError::InvalidField(void)));

    let fields = [Type::I32, PointerType::opaque(0).into()];
    assert_eq!(node.set_body(&fields, true), Ok(()));
    assert_eq!(node.set_body(&fields, true), Ok(()));
    assert_eq!(node.set_body(&fields, false), Err(SetBodyError::DifferentBody));
    assert!(node.is_packed() && node.is_initialized() && !node.is_opaque());
    assert_eq!(StructType::identified(&cx, "node").to_string(), r#"!llvm.struct<"node", packed (i32, ptr)>"#);
    assert!(StructType::opaque(&cx, "node").is_err());
    assert!(!StructType::identified(&context(), "node").is_initialized());

    assert_eq!(StructType::opaque(&cx, "handle").unwrap().set_body(&[], false), Err(SetBodyError::Opaque));
    assert_eq!(StructType::literal(&cx, &fields, false).unwrap().set_body(&fields, false), Err(SetBodyError::Literal));
}

#[test]
fn a_unique_name_gets_the_first_free_suffix() {
    let cx = context();
    let names =
        [(); 3].map(|()| StructType::uniquely_named(&cx, "s", &[], false).unwrap().identifier().unwrap().as_str());
    assert_eq!(names, ["s", "s.1", "s.2"]);
}

#[test]
fn one_body_wins_a_race() {
    let cx = context();
    for round in 0..20 {
        let (name, start) = (format!("raced{round}"), std::sync::Barrier::new(4));
        let set = |field| {
            start.wait();
            StructType::identified(&cx, name.as_str()).set_body(&[field], false).ok().map(|()| field)
        };
        let winners: Vec<Type> = std::thread::scope(|scope| {
            let threads = [Type::I8, Type::I16, Type::I32, Type::I64].map(|field| scope.spawn(move || set(field)));
            threads.into_iter().filter_map(|thread| thread.join().unwrap()).collect()
        });
        assert_eq!(StructType::identified(&cx, name.as_str()).fields(), winners);
    }
}

#[test]
fn sizes_follow_the_layout_of_the_module() {
    const ENTRIES: &str = "i64 = dense<64> : vector<2xi64>, i16 = dense<[16, 32]> : vector<2xi64>, index = 16, \
                           !llvm.ptr<1> = dense<32> : vector<3xi64>";
    // Entries, a type, then its size, alignment and preferred alignment.
    let cases = [
        ("", "i1", [1, 1, 1]),
        ("", "i64", [8, 4, 8]),
        ("", "f80", [10, 16, 16]),
        ("", "complex<f32>", [8, 4, 4]),
        ("", "vector<3xf32>", [16, 16, 16]),
        ("", "!llvm.array<3 x i24>", [12, 4, 4]),
        ("", "!llvm.struct<(i8, i64)>", [12, 4, 4]),
        ("", "!llvm.struct<packed (i8, i32)>", [5, 1, 1]),
        (ENTRIES, "i12", [2, 2, 4]),
        (ENTRIES, "i128", [16, 8, 8]),
        (ENTRIES, "index", [2, 2, 4]),
        (ENTRIES, "!llvm.ptr", [8, 8, 8]),
        (ENTRIES, "!llvm.ptr<1>", [4, 4, 4]),
        (ENTRIES, r#"!llvm.struct<"pair", (i64, i8)>"#, [16, 8, 8]),
    ];
    let cx = context();
    for (entries, ty, expected) in cases {
        let text = format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>, my.type = {ty}}} {{}}");
        let module = Module::parse(&cx, &text).unwrap();
        let layout = DataLayout::at(module.root()).of(module.root().attribute("my.type").unwrap().as_type().unwrap());
        assert_eq!(layout.map(|it| [it.size(), it.alignment, it.preferred_alignment]).unwrap(), expected, "{ty}");
    }
}

#[test]
fn fields_are_padded_unless_packed() {
    let (cx, mut layout) = (context(), DataLayout::default());
    let mut offsets = |is_packed| {
        let ty = StructType::literal(&cx, &[Type::I8, Type::F64, Type::I16, Type::I32], is_packed).unwrap();
        ty.field_offsets(&mut layout).unwrap()
    };
    assert_eq!(offsets(false), [0, 8, 16, 20]);
    assert_eq!(offsets(true), [0, 1, 9, 11]);
}

#[test]
fn a_type_without_a_size_is_an_error() {
    let cx = context();
    let endless = StructType::identified(&cx, "endless");
    endless.set_body(&[ArrayType::get(endless.into(), 1).unwrap().into()], false).unwrap();
    let cases: [(Type, &str); 4] = [
        (endless.into(), "contains itself"),
        (StructType::identified(&cx, "unset").into(), "is opaque"),
        (VoidType::get().into(), "has no size"),
        (ArrayType::get(Type::I64, u64::MAX).unwrap().into(), "does not fit"),
    ];
    for (ty, reason) in cases {
        assert!(DataLayout::default().of(ty).unwrap_err().message().contains(reason), "{ty}");
    }
}
