//! What records mean.

use mlirs_spec::*;

use crate::{load, loader};

fn dialect(text: &str) -> DialectSpec {
    load(text).unwrap().dialect("d").unwrap().clone()
}

fn op(text: &str) -> OpSpec {
    dialect(text).ops.remove(0)
}

fn format(op: &OpSpec) -> &OpFormat {
    let OpSyntax::Format(format) = &op.syntax else { panic!("{} has no format", op.name) };
    format
}

fn sources(rules: &[TypeRule]) -> Vec<(Part, Option<Part>)> {
    rules.iter().map(|rule| (rule.target, rule.source)).collect()
}

#[test]
fn arguments_split_into_operands_and_properties() {
    let op =
        op("def a : O<(ins I32:$x, DenseI32ArrayAttr:$sizes, VariadicOfVariadic<I32, \"sizes\">:$y, Optional<I1>:$z),
                           ?, (outs), [AttrSizedOperandSegments]>;");
    assert_eq!(op.arguments, [Part::Operand(0), Part::Property(0), Part::Operand(1), Part::Operand(2)]);
    let arities: Vec<_> = op.operands.iter().map(|operand| operand.arity).collect();
    assert_eq!(arities, [Arity::Single, Arity::VariadicOfVariadic(0), Arity::Optional]);
    assert_eq!(op.property_index(OPERAND_SEGMENT_SIZES), Some(1));
}

#[test]
fn traits_are_flat_unique_and_in_verification_order() {
    let spec = dialect(
        r#"def D_OuterOp : Op<D, "outer">;
           def a : O<(ins I32:$x), ?, (outs I32:$r),
                     [Commutative, AllTypesMatch<["x", "r"]>, TraitList<[Commutative, HasParent<"OuterOp">]>]>;"#,
    );
    let name = |item: &OpTrait| match item {
        OpTrait::Native(native) => format!("{}{:?}", native.name, native.arguments),
        OpTrait::Interface(interface) => interface.name.clone(),
        OpTrait::Predicate(id) => spec.constraint(*id).summary.clone(),
    };
    let names: Vec<_> = spec.ops[1].traits.iter().map(name).collect();
    assert_eq!(names, ["HasParent[\"d.outer\"]", "all of {x, r} have same type", "IsCommutative[]"]);
}

#[test]
fn effects_come_from_traits_and_decorators() {
    assert_eq!(op("def a : O<(ins), ?>;").effects, None);
    assert_eq!(op("def a : O<(ins), ?, (outs), [Pure]>;").effects, Some(vec![]));
    let op = op(r#"def a : O<(ins Arg<AnyMemRef, "", [MemRead]>:$x), ?, (outs), [MemoryEffects<[MemWrite]>]>;"#);
    let effects: Vec<_> = op.effects.iter().flatten().map(|effect| (effect.kind, effect.target)).collect();
    assert_eq!(effects, [(EffectKind::Write, None), (EffectKind::Read, Some(Part::Operand(0)))]);
    assert!(op.interface("MemoryEffectOpInterface").is_some());
}

#[test]
fn unspelled_types_follow_from_traits() {
    let op =
        op(r#"def a : O<(ins AnyType:$x, AnyType:$y, I1:$c), "$x $y $c attr-dict `:` type($r)", (outs AnyType:$r),
                             [AllTypesMatch<["x", "y", "r"]>]>;"#);
    let result = Some(Part::Result(0));
    assert_eq!(
        sources(&format(&op).type_rules),
        [(Part::Operand(0), result), (Part::Operand(1), result), (Part::Operand(2), None)]
    );
    assert_eq!(sources(&op.result_rules), [(Part::Result(0), Some(Part::Operand(0)))]);
}

#[test]
fn results_that_only_cpp_knows_are_left_to_inference() {
    let op =
        op(r#"def a : O<(ins), "attr-dict", (outs AnyType:$r), [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;"#);
    assert!(format(&op).infers_results && op.result_rules.is_empty());
    assert!(op.interface("InferTypeOpInterface").unwrap().declares_methods);
}

#[test]
fn each_attribute_has_its_style() {
    let spec = dialect(
        r#"def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Fast", 1, "fast">]> { let cppNamespace = "::d"; }
           def a : O<(ins OptionalAttr<Mode>:$m, SymbolNameAttr:$s, DefaultValuedAttr<I64Attr, "3">:$i, AnyAttr:$v,
                          UnitAttr:$u, I32Prop:$p), ?>;"#,
    );
    let [mode, symbol, integer, any, unit, native] = &spec.ops[0].properties[..] else { panic!() };
    assert_eq!((&mode.style, mode.is_optional), (&PropertyStyle::Enum(EnumId(0)), true));
    assert_eq!(spec.enums[0].cases, [EnumCase { symbol: "Fast".into(), text: "fast".into(), value: 1 }]);
    assert_eq!(symbol.style, PropertyStyle::SymbolName);
    assert!(
        matches!(integer.style, PropertyStyle::WithoutType(_)) && integer.default.is_some() && !integer.is_optional
    );
    assert_eq!(any.style, PropertyStyle::Attribute);
    assert!(unit.is_optional && unit.default.is_none());
    assert_eq!(native.native_kind, Some(NativeKind::Int { bits: 32, is_signed: true }));
}

#[test]
fn parameters_have_kinds_and_defaults() {
    let spec = dialect(
        r#"def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0>]> { let cppNamespace = "::d"; }
           def leaf : T<(ins), ?>;
           def node : T<(ins ArrayRefParameter<"::mlir::Type">:$a, "leafType":$b, "Side":$c, OptionalParameter<"unsigned">:$d,
                             OptionalParameter<"std::optional<int64_t>">:$e, "::my::Thing":$f), "`<` struct(params) `>`">;"#,
    );
    let found: Vec<_> =
        spec.types[1].parameters.iter().map(|found| (found.kind.clone(), found.default.clone())).collect();
    let expected = [
        (ParamKind::Array(Box::new(ParamKind::Type(Class::AnyType))), None),
        (ParamKind::Type(Class::Type("d.leaf".into())), None),
        (ParamKind::Enum(EnumId(0)), None),
        (ParamKind::Int { bits: 32, is_signed: false }, Some(Expr::Int(0))),
        (ParamKind::Int { bits: 64, is_signed: true }, None),
        (ParamKind::Foreign, None),
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_default_dialect_is_read_from_the_class_declaration() {
    let op = op(r#"def a : O<(ins), ?> {
                     let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "d"; } }];
                   }"#);
    assert_eq!(op.default_dialect, "d");
}

#[test]
fn roots_that_share_a_dialect_make_one_spec() {
    let shared = "include \"header.td\" def both : O<(ins I32:$x), ?>;";
    let roots = loader()
        .text("one.td", &format!("{shared} def Same : Op<D, \"one\">;"))
        .text("two.td", &format!("{shared} def Same : Op<D, \"two\">;"));
    let loaded = roots.load().unwrap();
    let names: Vec<_> = loaded.dialect("d").unwrap().ops.iter().map(|op| op.name.as_str()).collect();
    assert_eq!(names, ["d.both", "d.one", "d.two"]);

    let loaded = roots.skip_dialect("d").load().unwrap();
    assert!(loaded.dialect("d").is_none() && loaded.skipped[0].root_ops.contains(&"d.two".to_owned()));
}

#[test]
fn a_file_may_declare_only_interfaces() {
    let loaded =
        load(r#"def Sized : TypeInterface<"Sized"> { let methods = [InterfaceMethod<"", "int", "size">]; }"#).unwrap();
    let [interface] = &loaded.interfaces[..] else { panic!() };
    assert_eq!((interface.kind, interface.methods[0].name.as_str()), (InterfaceKind::Type, "size"));
}

#[test]
fn formats_keep_all_that_their_text_says() {
    let op_format =
        r#"(`none`) : ($x^ `:` qualified(type($x)))? `` oilist(`u` $u | `k`) custom<C>(ref($x), "1") `\n` attr-dict"#;
    let op = op(&format!("def a : O<(ins Optional<AnyType>:$x, UnitAttr:$u), [{{{op_format}}}]>;"));
    assert_eq!(op.format_text().unwrap(), op_format);

    let def_format = "`<` qualified($x) (`,` struct($y, custom<C>($z))^)? `>`";
    let parameters = r#""::mlir::Type":$x, OptionalParameter<"int">:$y, OptionalParameter<"int">:$z"#;
    let spec = dialect(&format!("def a : T<(ins {parameters}), [{{{def_format}}}]>;"));
    assert_eq!(spec.types[0].format_text().unwrap(), def_format);
}

#[test]
fn cpp_names_of_known_dialects_need_no_include() {
    let known = dialect("def Token : T<(ins), ?>;");
    let text = r#"include "mlir/IR/OpBase.td"
                  def E : Dialect { let name = "e"; }
                  def a : Op<E, "a"> { let arguments = (ins Type<CPred<"true">, "", "::d::TokenType">:$x); }"#;
    let known = &*Box::leak(Box::new(known));
    let named = mlirs_ods::KnownDialect { name: "d", cpp_namespace: "::d", spec: Box::new(move || known) };
    let other = mlirs_ods::KnownDialect {
        name: "other",
        cpp_namespace: "::elsewhere",
        spec: Box::new(|| panic!("it is not named")),
    };
    let loaded = loader().text("e.td", text).load_beside(&[named, other]).unwrap();
    assert_eq!(loaded.dialect("e").unwrap().ops[0].operands[0].class, Class::Type("d.Token".into()));
}
