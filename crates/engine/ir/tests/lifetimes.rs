//! All that `unsafe` code frees, at a size that Miri can run. It has a process to itself, since it calls `reclaim`.
#![allow(unsafe_code)]

use mlirs_ir::*;
use mlirs_spec::{DialectSpec, OpSpec};

fn round(number: u8) {
    let op = OpSpec { name: "toy.op".into(), ..OpSpec::default() };
    let (dialect, owner) = Dialect::load(DialectSpec { name: "toy".into(), ops: vec![op], ..DialectSpec::default() });
    let refusal = format!("is refused in round {number}");
    let expected = format!("'toy.op' op {refusal}");
    let extension = Extension::of_loaded(dialect).hooks(move |toy| {
        let refusal = refusal.clone();
        toy.op("op").unwrap().attach_verifier(move |op| Err(op.error(&refusal)));
    });
    let cx = Context::builder().extension(extension).build();
    drop(owner);

    let bytes: Vec<u8> = (0..=u8::MAX).cycle().skip(number.into()).take(2000).collect();
    let table = Attribute::dense_from_bytes(&cx, Type::tensor(&[2000], Type::I8, None).unwrap(), bytes).unwrap();
    let long_name = Name::new("n".repeat(5000));
    let mut state = OpState::new(dialect.op("op").unwrap(), Location::UNKNOWN);
    state.set_attribute("table", table);
    state.set_attribute("name", long_name);
    let mut module = Module::new(&cx, Location::UNKNOWN);
    let op = module.create_op(InsertionPoint::End(module.body().id()), &state);
    assert_eq!(module.op(op).attribute("table"), Some(table));
    assert_eq!(long_name.as_str().len(), 5000);
    assert_eq!(module.verify().unwrap_err().message(), expected);

    drop((module, cx));
    assert!(dialect.is_freed());
    assert_eq!(dialect.name(), "toy");
}

#[test]
fn a_dialect_its_hooks_and_its_constants_are_freed_and_made_again() {
    for number in 0..3 {
        std::thread::spawn(move || round(number)).join().unwrap();
        round(number);
        // SAFETY: no other thread is left, and no handle is held.
        assert!(unsafe { reclaim() });
    }
}
