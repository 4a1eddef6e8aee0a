use mlirs_spec::{BuiltinClass, Class, EnumCase, EnumSpec, Expr, Function, Operator};

use super::lower::{binary, call, equal};
use super::{Names, Scope};

fn names() -> Names {
    let mut names = Names::default();
    let list = Class::Type("demo.list".into());
    names.add_def("::mlir::demo", "ListType", list.clone(), vec!["element_type".into(), "length".into()]);
    names.add_members(list, "int twice() const { return getLength() * 2; } int loops() { return loops() + loops(); }");
    names.add_def("::other", "ListType", Class::Type("other.list".into()), Vec::new());
    names.add_def("::other", "IntegerType", Class::Type("other.int".into()), Vec::new());
    names.add_enum(&EnumSpec {
        name: "Mode".into(),
        cpp_namespace: "::mlir::demo".into(),
        origin: Default::default(),
        summary: String::new(),
        bit_width: 32,
        cases: vec![EnumCase { symbol: "Fast".into(), text: "fast".into(), value: 4 }],
        flags: None,
    });
    names
}

fn compile(cpp: &str) -> Expr {
    Scope { names: &names(), namespace: "::mlir::demo", op: None }.compile(cpp)
}

fn is_understood(expr: &Expr) -> bool {
    !expr.any(&mut |it| matches!(it, Expr::Unknown(_) | Expr::Foreign(..)))
}

#[test]
fn classes_resolve_as_in_cpp() {
    let names = names();
    let builtin = Class::Builtin(BuiltinClass::IntegerType);
    for (cpp, namespace, class) in [
        ("ListType", "::mlir::demo", Class::Type("demo.list".into())),
        ("demo::ListType", "::other", Class::Type("demo.list".into())),
        ("ListType", "::other::inner", Class::Type("other.list".into())),
        ("ListType", "::third", Class::Foreign("ListType".into())),
        ("IntegerType", "::other", Class::Type("other.int".into())),
        ("::mlir::IntegerType", "::other", builtin.clone()),
        ("IntegerType", "::mlir::demo", builtin),
        ("::mlir::Float32Type", "", Class::Builtin(BuiltinClass::float("f32").unwrap())),
        ("::mlir::quant::QuantizedType", "", Class::Foreign("quant::QuantizedType".into())),
    ] {
        assert_eq!(names.class(cpp, namespace), class, "{cpp} in {namespace}");
    }
}

#[test]
fn operators_bind_as_in_cpp() {
    assert_eq!(compile("1 + 2 * 3 >> 1 == 0x3u"), compile("(((1 + (2 * 3)) >> 1) == 3)"));
    let rank = call(Function::Size, [call(Function::Shape, [Expr::Subject])]);
    assert_eq!(compile("$_self.getRank() < 2"), binary(Operator::Less, rank, Expr::Int(2)));
    assert_eq!(compile("$_self == Mode::Fast"), equal(Expr::Subject, Expr::Int(4)));
}

#[test]
fn a_clause_that_is_not_understood_leaves_the_others() {
    assert_eq!(
        compile("(true) && (new Thing) && ::mlir::demo::isGood($_self)"),
        Expr::And(vec![
            Expr::Bool(true),
            Expr::Unknown("(new Thing)".into()),
            Expr::Foreign("demo::isGood".into(), vec![Expr::Subject]),
        ])
    );
}

#[test]
fn locals_follow_their_blocks() {
    let bind = |value, body| Expr::Let(Box::new([Expr::Int(value), body]));
    assert_eq!(compile("[] { int a = 1; { int a = 2; } return a; }()"), bind(1, bind(2, Expr::Local(0))));
    assert_eq!(compile("[] { int a = 1; { a = 2; } return a; }()"), bind(1, bind(2, Expr::Local(1))));
}

#[test]
fn members_are_inlined_unless_they_recurse() {
    assert!(is_understood(&compile("cast<ListType>($_self).twice() == 4")));
    assert!(!is_understood(&compile("cast<ListType>($_self).loops() == 4")));
    assert!(!is_understood(&compile("cast<ListType>($_self).getWidth() == 4")));
}

#[test]
fn deep_and_damaged_text_is_unknown() {
    for (open, close) in
        [("(", ")"), ("!", ""), ("f(", ")"), ("{", "}"), ("[]{return ", ";}()"), ("", ".f()"), ("a<", "")]
    {
        assert!(!is_understood(&compile(&format!("{}1{}", open.repeat(5000), close.repeat(5000)))), "{open}");
    }
    let whole = r#"[&](const Type &t) -> bool { if (auto v = dyn_cast<VectorType>(t)) return v.getShape()[0] >= 1.5e-3; /* é */ return "a\"" == "b"; }($_self)"#;
    assert!(is_understood(&compile(whole)));
    for (cut, _) in whole.char_indices().take_while(|&(cut, _)| cut <= whole.rfind('}').unwrap()) {
        assert!(!is_understood(&compile(&whole[..cut])), "{}", &whole[..cut]);
    }
}

#[test]
fn every_name_that_is_suggested_is_understood() {
    let forms = [
        "$_self.N()",
        "$_self.N(1)",
        "$_self.N<Type>()",
        "$_self.N<Type>(1)",
        "N($_self)",
        "N($_self, 1)",
        "N($_self, 1, 2)",
        "N<Type>($_self)",
        "N($_self, [](auto x) { return x; })",
    ];
    for name in super::KNOWN_NAMES.split_whitespace() {
        assert!(forms.iter().any(|form| is_understood(&compile(&form.replace('N', name)))), "{name}");
    }
}
