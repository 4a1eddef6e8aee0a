//! What the compiler must refuse. Each group starts with code that compiles, and each case differs from it in one
//! place, so that a case cannot pass by failing for another reason.

/// Makes a doctest with every hook, and one without each.
macro_rules! hooks {
    (@test $name:ident $mode:literal $($hook:literal)*) => {
        #[doc = concat!(
            "```", $mode, "\nuse mlirs::{text::*, *};\ninclude!(concat!(env!(\"OUT_DIR\"), \"/hooked.rs\"));\n",
            $($hook, "\n",)*
            "fn main() {}\n```"
        )]
        struct $name;
    };
    ([$($before:literal)*]) => {
        hooks!(@test WithEveryHook "standalone_crate" $($before)*);
    };
    ([$($before:literal)*] $name:ident: $hook:literal, $($later_name:ident: $later:literal,)*) => {
        hooks!(@test $name "compile_fail,E0277" $($before)* $($later)*);
        hooks!([$($before)* $hook] $($later_name: $later,)*);
    };
}

hooks! {
    []
    WithoutOpVerifier: "impl Verify for FirstOp<'_> { fn verify(self) -> Result { Ok(()) } }",
    WithoutTypeVerifier: "impl Verify for UnitType { fn verify(self) -> Result { Ok(()) } }",
    WithoutOpSyntax: "impl CustomOpSyntax for FirstOp<'_> {
        fn parse(_: &mut OpParser, _: &mut OpState) -> Result { Ok(()) }
        fn print(self, _: &mut OpPrinter) {} }",
    WithoutTypeSyntax: "impl CustomSyntax for UnitType {
        fn parse(_: &mut Parser) -> Result<Self> { Self::get() }
        fn print(self, _: &mut Printer) {} }",
    WithoutDirective: "impl OpDirective for NothingDirective {
        fn parse(_: &mut OpParser, _: &mut ParsedArguments) -> Result { Ok(()) }
        fn print(_: &mut OpPrinter, _: PrintedArguments) {} }",
    WithoutInference: "impl InferTypeOpInterface for SecondOp<'_> {
        fn infer_return_types(_: Inference) -> Result<Vec<Type>> { Ok(vec![Type::I1]) } }",
    WithoutCoreInterface: "impl<'a> CastOpInterface<'a> for FirstOp<'a> {
        fn are_cast_compatible(&self, _: &[Type], _: &[Type]) -> bool { true } }",
    WithoutFolder: "impl pass::Fold for FirstOp<'_> {
        fn fold(self, _: &[Option<Attribute>]) -> Option<pass::Folded> { None } }",
    WithoutOwnInterface: "impl<'a> Heavy<'a> for FirstOp<'a> { fn weight(&self) -> i32 { 1 } }",
}

/// Makes a doctest of all the right lines, and one of each wrong line.
macro_rules! uses {
    (@test $name:ident $mode:literal $($line:literal)*) => {
        #[doc = concat!(
            "```", $mode, "\nuse {mlirs::prelude::*, mlirs_codegen_tests::demo::*};\n",
            "fn check(b: &mut Builder, op: OpId, value: ValueId) {\n", $($line, "\n",)* "}\n```"
        )]
        struct $name;
    };
    ($($name:ident: $right:literal, $wrong:literal;)*) => {
        uses!(@test RightUses "" $($right)*);
        $(uses!(@test $name "compile_fail" $wrong);)*
    };
}

uses! {
    OpForValue: "AddOp::build(b, value, value);", "AddOp::build(b, value, op);";
    OtherEnum: "SettingsOp::set_side(b, op, Side::Left);", "SettingsOp::set_side(b, op, Color::Red);";
    RequiredAttributeRemoved: "SettingsOp::set_limit(b, op, None);", "SettingsOp::set_small(b, op, None);";
    UncheckedGet: "let _: PercentAttr = PercentAttr::get(1).unwrap();", "let _: PercentAttr = PercentAttr::get(1);";
    ForgedWrapper: "let _ = Type::I1.downcast::<BufferType>();", "let _ = BufferType(Type::I1);";
    ViewAcrossEdit:
        "let view = b.module().op(op); view.name(); b.module_mut().erase_op(op);",
        "let view = b.module().op(op); b.module_mut().erase_op(op); view.name();";
}
