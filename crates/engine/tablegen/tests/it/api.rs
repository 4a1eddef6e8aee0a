//! Reading records.

use mlirs_tablegen::{Loader, Value};

use crate::load;

const OPS: &str = "\
class Trait; def Pure : Trait; def ins;
class Op<string m> { string mnemonic = m; list<Trait> traits = [Pure]; string format = ?; bits<4> code4 = 9; }
def Z : Op<\"z\"> {
  dag arguments = (ins:$all Pure:$first, 2);
  let format = [{
    $first attr-dict
  }];
}
multiclass M { def Op : Op<NAME>; }
defm A : M;
";

#[test]
fn defs_come_in_order_of_definition() {
    let records = load(OPS).unwrap();
    assert_eq!(records.derived_from("Op").map(|op| op.name()).collect::<Vec<_>>(), ["Z", "AOp"]);
    assert_eq!(records.derived_from("Missing").count(), 0);
}

#[test]
fn typed_getters() {
    let records = load(OPS).unwrap();
    let (z, a) = (records.def("Z").unwrap(), records.def("AOp").unwrap());
    assert!(z.is_a("Op") && !z.is_a("Trait"));
    assert_eq!((a.string("mnemonic"), a.string("format"), a.string("missing")), (Some("A"), None, None));
    assert_eq!((z.int("code4"), z.int("mnemonic")), (Some(9), None));
    assert_eq!(z.defs("traits").collect::<Vec<_>>(), [records.def("Pure").unwrap()]);
    let dag = z.dag("arguments").unwrap();
    assert_eq!((dag.operator().unwrap().name(), dag.operator_name()), ("ins", Some("all")));
    assert!(matches!(dag.args().collect::<Vec<_>>()[..], [(Value::Def(_), Some("first")), (Value::Int(2), None)]));
}

#[test]
fn positions() {
    let records = load(OPS).unwrap();
    let format = records.def("Z").unwrap().field("format").unwrap();
    let offset = format.value().as_str().unwrap().find("attr-dict").unwrap();
    assert_eq!(format.position().to_string(), "t.td:5:16");
    assert_eq!(format.position_in_string(offset).to_string(), "t.td:6:12");
    let a = records.def("AOp").unwrap();
    assert_eq!((a.position().line(), a.instantiated_at().next().unwrap().line()), (9, 10));
}

#[test]
fn dumps_and_warnings_are_messages() {
    let loader = Loader::new().text("t.td", "class C<int used, int idle> { dump \"n=\" # used; }\ndef x : C<1, 2>;");
    let messages = |loader: Loader| loader.load().unwrap().messages().iter().map(|m| m.to_string()).collect::<Vec<_>>();
    assert_eq!(messages(loader.clone()), ["t.td:1:31: note: n=1"]);
    assert_eq!(
        messages(loader.warn_of_unused_parameters(true))[0],
        "t.td:1:23: warning: unused template argument: C:idle"
    );
}
