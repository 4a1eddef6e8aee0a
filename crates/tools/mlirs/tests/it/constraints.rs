//! Each line of `verdicts.txt` becomes two ops: one with its predicate, and one with the negation.

use mlirs::{Context, DialectLoader, Module, ReadModule, Type};

#[test]
fn predicates_are_true_false_or_unknown() {
    let lines = include_str!("verdicts.txt").lines().filter(|line| !line.starts_with('#'));
    let cases: Vec<Vec<&str>> = lines.map(|line| line.splitn(3, " ; ").collect()).collect();

    let mut td = String::from("include \"mlir/IR/OpBase.td\"\ndef Test : Dialect { let name = \"test\"; }\n");
    for (index, case) in cases.iter().enumerate() {
        let holds = format!("CPred<[{{ {} }}]>", case[2]);
        for (name, predicate) in [("fails", format!("Neg<{holds}>")), ("holds", holds)] {
            let part = match case[1].starts_with("attr ") {
                true => format!("arguments = (ins Attr<{predicate}>:$value)"),
                false => format!("results = (outs Type<{predicate}>:$value)"),
            };
            td += &format!("def Test_{name}{index} : Op<Test, \"{name}{index}\"> {{ let {part}; }}\n");
        }
    }
    let loaded = DialectLoader::new().text("Test.td", &td).load(Context::builder()).unwrap();
    let dialect = loaded.dialects()[0];
    dialect.define_type_predicate("test::isSmall", |ty| ty.bit_width().is_some_and(|width| width <= 8));
    dialect.define_type_function("test::widen", |_, ty| Type::integer(ty.bit_width()? * 2).ok());
    let cx = loaded.into_builder().build();

    let mut wrong = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let is_accepted = |name: &str| {
            let op = match case[1].strip_prefix("attr ") {
                Some(attribute) => format!("\"test.{name}{index}\"() <{{value = {attribute}}}> : () -> ()"),
                None => format!("\"test.{name}{index}\"() : () -> ({})", case[1]),
            };
            Module::parse(&cx, &op).is_ok()
        };
        let verdict = match (is_accepted("holds"), is_accepted("fails")) {
            (true, false) => "true",
            (false, true) => "false",
            (true, true) => "unknown",
            (false, false) => "refused either way",
        };
        if verdict != case[0] {
            wrong.push(format!("{verdict}: {}", case.join(" ; ")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
