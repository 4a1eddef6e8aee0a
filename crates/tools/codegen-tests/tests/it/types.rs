//! Types, attributes and enums.

use std::sync::Barrier;

use mlirs::prelude::*;
use mlirs::text::{parse_attribute, parse_type};
use mlirs_codegen_tests::awkward::Option_;
use mlirs_codegen_tests::demo::*;

use crate::context;

#[test]
fn a_type_is_checked_read_and_downcast() {
    let buffer = BufferType::get(Type::F32, &[2, 3], Some(16)).unwrap();
    assert_eq!((buffer.element_type(), buffer.shape(), buffer.alignment()), (Type::F32, &[2, 3][..], Some(16)));
    assert_eq!(parse_type(&context(), &buffer.to_string()).unwrap().downcast(), Some(buffer));
    assert_eq!(
        parse_type(&context(), "!demo.buffer<f16[1]>").unwrap().downcast::<BufferType>().unwrap().alignment(),
        None
    );
    assert!(!buffer.is::<NodeType>() && !Type::F32.is::<BufferType>());
    assert!(BufferType::get(Type::I32, &[1], None).unwrap_err().message().contains("elementType"));
}

#[test]
fn an_attribute_that_is_built_equals_one_that_is_parsed() {
    let parse = |text| parse_attribute(&context(), text).unwrap();
    let plain = TagAttr::get("a", false, None, None);
    assert_eq!(parse(r#"#demo.tag<text = "a">"#), *plain);
    let full = TagAttr::get("b", true, Some(SideAttr::get(Side::Right)), Some(Attribute::UNIT));
    assert_eq!(parse(&full.to_string()), *full);
    assert_eq!(
        (full.text().as_str(), full.is_loud(), full.side().map(SideAttr::value)),
        ("b", true, Some(Side::Right))
    );
    assert_eq!((plain.side(), plain.extra()), (None, None));
}

#[test]
fn hooks_of_an_attribute_are_attached() {
    assert_eq!(parse_attribute(&context(), "#demo.percent<5>").unwrap(), *PercentAttr::get(50).unwrap());
    assert_eq!(PercentAttr::get(101).unwrap_err().message(), "more than the whole");
    let module = Module::parse(&context(), "module attributes {demo.a = #demo.percent<5>} {}").unwrap();
    assert!(module.to_string().starts_with("#share = #demo.percent<5>\n"), "{module}");
}

#[test]
fn interfaces_are_found_from_the_untyped_handle() {
    let buffer: Type = BufferType::get(Type::F32, &[2, 3], None).unwrap().into();
    assert_eq!(buffer.interface::<dyn HasSize>().unwrap().size(), Some(24));
    assert!(Type::F32.interface::<dyn HasSize>().is_none());
    let tag: Attribute = TagAttr::get("a", false, None, None).into();
    assert_eq!(tag.interface::<dyn Named>().unwrap().label(), "a");
}

#[test]
fn enums_convert() {
    assert_eq!(Color::ALL, [Color::Red, Color::DarkGreen]);
    assert_eq!((Color::DarkGreen.to_string().as_str(), Color::DarkGreen as u32), ("dark-green", 7));
    assert_eq!(
        ("dark-green".parse().ok(), Color::try_from(7), Color::from_value(2)),
        (Some(Color::DarkGreen), Ok(Color::DarkGreen), None)
    );
    assert_eq!("blue".parse::<Color>().unwrap_err().message(), "'blue' is not one of: red, dark-green");
    assert_eq!(Option_::ALL, [Option_::Self_, Option_::_2d, Option_::AB, Option_::Ab]);
    assert_eq!("alias".parse::<Option_>().unwrap().as_str(), "\"");
}

#[test]
fn flags_are_sets_and_print_as_their_attribute_does() {
    assert_eq!((Access::READ | Access::WRITE, !Access::READ_WRITE), (Access::READ_WRITE, Access::EXECUTE));
    assert!(Access::all().contains(Access::READ_WRITE) && !(Access::all() - Access::READ).contains(Access::READ_WRITE));
    assert_eq!((Access::from_bits(8), Access::default()), (None, Access::NONE));
    assert!("r|q".parse::<Access>().is_err());
    for flags in (0..8).filter_map(Access::from_bits) {
        assert_eq!(flags.to_string().parse().ok(), Some(flags));
        assert_eq!(AccessAttr::get(flags).to_string(), format!("#demo.access<{flags}>"));
    }
}

#[test]
fn a_recursive_type_is_set_once_in_each_context() {
    let (cx, text) = (context(), r#"!demo.node<"list", tuple<i32, !demo.node<"list">>>"#);
    let node = NodeType::get(&cx, "list");
    let next = Type::tuple(&[Type::I32, *node]);
    assert!(node.set_next(next).is_ok() && node.set_next(next).is_ok() && node.set_next(Type::I1).is_err());
    assert_eq!(node.to_string(), text);
    assert_eq!(parse_type(&cx, text).unwrap(), *node);
    assert_eq!(NodeType::get(&context(), "list").next(), None);
}

#[test]
fn of_threads_that_race_to_set_a_type_one_wins() {
    let (cx, start) = (context(), Barrier::new(4));
    let bodies = [Type::I1, Type::I8, Type::I16, Type::I32];
    let race = |body| -> Vec<bool> {
        start.wait();
        (0..200).map(|round| NodeType::get(&cx, &*round.to_string()).set_next(body).is_ok()).collect()
    };
    let wins =
        std::thread::scope(|scope| bodies.map(|body| scope.spawn(move || race(body))).map(|it| it.join().unwrap()));
    for round in 0..200 {
        let winners = bodies.iter().zip(&wins).filter(|(_, wins)| wins[round]).map(|(&body, _)| Some(body));
        assert_eq!(winners.collect::<Vec<_>>(), [NodeType::get(&cx, &*round.to_string()).next()]);
    }
}
