//! Inserting and renaming symbols, and finding their uses.

use mlirs_ir::*;

use crate::{add_module, empty_module, state};

fn path(steps: &[&str]) -> Attribute {
    let names: Vec<_> = steps.iter().map(Name::new).collect();
    Attribute::nested_symbol_ref(names[0], &names[1..])
}

fn nested(reference: Attribute) -> Attribute {
    Attribute::array(&[Attribute::UNIT, Dictionary::new(&[NamedAttribute::new("key", reference)]).into()])
}

fn add_user(module: &mut Module, block: BlockId, value: Attribute) -> OpId {
    let mut state = state("test.use", &[], 0);
    state.set_attribute("target", value);
    module.create_op(InsertionPoint::End(block), &state)
}

#[test]
fn renaming_changes_just_the_references_that_mean_the_symbol() {
    let mut module = empty_module();
    let body = module.body().id();
    let (outer, inside) = add_module(&mut module, body, "m");
    let (inner, _) = add_module(&mut module, inside, "f");
    add_module(&mut module, body, "f");
    let users = [(inside, path(&["f"])), (body, nested(path(&["m", "f"]))), (body, path(&["f"]))]
        .map(|(block, value)| add_user(&mut module, block, value));
    let targets = |module: &Module| users.map(|user| module.op(user).attribute("target").unwrap());

    let uses = module.op(inner).symbol_uses();
    let uses: Vec<_> = uses.iter().map(|it| (it.user.id(), it.reference)).collect();
    assert_eq!(uses, [(users[0], path(&["f"])), (users[1], path(&["m", "f"]))]);

    module.rename_symbol(inner, "g").unwrap();
    assert_eq!(targets(&module), [path(&["g"]), nested(path(&["m", "g"])), path(&["f"])]);
    module.rename_symbol(outer, "n").unwrap();
    assert_eq!(targets(&module), [path(&["g"]), nested(path(&["n", "g"])), path(&["f"])]);
    assert_eq!(module.root().lookup_symbol(path(&["n", "g"])).map(Op::id), Some(inner));
}

#[test]
fn a_renaming_that_fails_changes_nothing() {
    let mut module = empty_module();
    let body = module.body().id();
    let (symbol, _) = add_module(&mut module, body, "a");
    add_module(&mut module, body, "b");
    let user = add_user(&mut module, body, path(&["a"]));
    assert!(module.rename_symbol(symbol, "b").unwrap_err().message().contains("'b' is taken"));
    assert!(module.rename_symbol(user, "c").unwrap_err().message().contains("is not a symbol"));
    add_user(&mut module, body, Attribute::distinct(path(&["a"])));
    assert!(module.rename_symbol(symbol, "c").unwrap_err().message().contains("cannot be changed"));
    assert_eq!(module.op(symbol).symbol_name(), Some(Name::new("a")));
    assert_eq!(module.op(user).attribute("target"), Some(path(&["a"])));
}

#[test]
fn an_inserted_symbol_gets_a_free_name() {
    let mut module = empty_module();
    let (body, mut table) = (module.body().id(), SymbolTable::new(module.root()));
    let names = ["f", "f_0", "f"].map(|name| {
        let (symbol, _) = add_module(&mut module, body, name);
        table.insert(&mut module, symbol).as_str()
    });
    assert_eq!(names, ["f", "f_0", "f_1"]);
    module.verify().unwrap();
}
