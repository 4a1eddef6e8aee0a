//! Random types and attributes print, parse, and give the same handle.

use fastrand::Rng;
use mlirs_ir::{
    AffineExpr, AffineKind, AffineMap, AffineOperator, Attribute, Context, DYNAMIC, Dictionary, Float, FloatFormat,
    Location, LocationKind, Name, NamedAttribute, Result, Signedness, Type, WideInt,
};
use mlirs_source::SourceFile;

use super::{AliasCollector, Aliases, PrintState};
use crate::lexer::Kind;
use crate::{Parser, PrintOptions, Printer};

struct Generator {
    rng: Rng,
    cx: Context,
}

impl Generator {
    fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), cx: Context::builder().allow_unregistered_dialects(true).build() }
    }

    fn some<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(..4)).map(|_| make(self)).collect()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self) -> Name {
        let mut bytes = self.some(|g| if g.rng.bool() { g.rng.u8(..) } else { b'a' });
        bytes.push(b'z');
        Name::new(bytes)
    }

    fn number_type(&mut self) -> Type {
        let signedness = self.pick(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned]);
        match self.rng.u8(..8) {
            0 => Type::INDEX,
            1 => Type::I1,
            2..5 => Type::float(self.pick(&FloatFormat::ALL)),
            _ => Type::integer_with(self.pick(&[3, 8, 16, 32, 64, 65, 200]), signedness).unwrap(),
        }
    }

    fn number(&mut self, ty: Type) -> Attribute {
        let words =
            [self.rng.i64(..) >> self.rng.u32(..64), self.rng.i64(-1..1), self.rng.i64(..)].map(|word| word as u64);
        match ty.float_format() {
            Some(format) if format.width() > 64 => Attribute::float(Float::from_f64(format, self.rng.f64())),
            Some(format) => Attribute::float(Float::from_bits(format, self.rng.u128(..))),
            None => Attribute::wide_integer(ty, &WideInt::from_words(ty.constant_width().unwrap(), &words)),
        }
    }

    fn ty(&mut self, depth: u32) -> Type {
        let (element, shape) = (self.number_type(), self.some(|g| g.pick(&[0, 1, 16, DYNAMIC])));
        let ty = match if depth == 0 { 0 } else { self.rng.u8(..10) } {
            0 => Ok(element),
            1 => Type::complex(element),
            2 => Ok(Type::tuple(&self.some(|g| g.ty(depth - 1)).repeat(self.pick(&[1, 9])))),
            3 => Ok(Type::function(&self.some(|g| g.ty(depth - 1)), &self.some(|g| g.ty(depth - 1)))),
            4 => Type::scalable_vector(&[4, 2], &[self.rng.bool(), self.rng.bool()], element),
            5 => Type::tensor(&shape, element, self.rng.bool().then(|| self.attribute(depth - 1))),
            6 => Type::unranked_tensor(self.ty(depth - 1)),
            7 => Type::memref(&shape, element, Some(Attribute::strided(DYNAMIC, &shape)), Some(self.number(Type::I64))),
            8 => Type::memref(&[2, 2], self.ty(depth - 1), Some(self.affine_map()), None),
            _ => Type::opaque("other", self.pick(&["t", "t<a -> [b]>", "\"text\"", "1 2"])),
        };
        ty.unwrap_or(Type::NONE)
    }

    /// Only one operator, as simplifying is not idempotent: `a + (b + c)` is written without its parentheses.
    fn affine_map(&mut self) -> Attribute {
        use AffineOperator::*;
        let results = self.some(|g| {
            let right = [AffineKind::Symbol(0), AffineKind::Constant(g.rng.i64(-4..5))];
            let (left, right) = (AffineKind::Dim(g.rng.u32(..2)), g.pick(&right));
            AffineExpr::binary(
                g.pick(&[Add, Mul, Mod, FloorDiv, CeilDiv]),
                AffineExpr::new(left),
                AffineExpr::new(right),
            )
        });
        Attribute::affine_map(AffineMap { dims: 2, symbols: 1, results: &results })
    }

    fn dense(&mut self) -> Attribute {
        let (scalar, shape) = (self.number_type(), self.some(|g| g.pick(&[0, 1, 2, 3, 7])));
        let complex = Type::complex(scalar).ok().filter(|_| self.rng.u8(..4) == 0);
        let ty = Type::tensor(&shape, complex.unwrap_or(scalar), None).unwrap();
        let element = |_| match complex {
            Some(_) => Attribute::array(&[self.number(scalar), self.number(scalar)]),
            None => self.number(scalar),
        };
        let values: Vec<_> = (0..ty.element_count().unwrap()).map(element).collect();
        Attribute::dense(&self.cx, ty, &values).unwrap()
    }

    fn location(&mut self, depth: u32) -> Location {
        let [line, column, end_line, end_column] = [(); 4].map(|()| self.pick(&[0, 1, u32::MAX]));
        match self.rng.u8(..if depth == 0 { 2 } else { 5 }) {
            0 => Location::UNKNOWN,
            1 => Location::new(LocationKind::File { file: self.name(), line, column, end_line, end_column }),
            2 => Location::new(LocationKind::Name { name: self.name(), child: self.location(depth - 1) }),
            3 => Location::call_site(self.location(depth - 1), self.location(depth - 1)),
            _ => Location::fused(
                &self.some(|g| g.location(depth - 1)),
                self.rng.bool().then(|| self.attribute(depth - 1)),
            ),
        }
    }

    fn attribute(&mut self, depth: u32) -> Attribute {
        let scalar = self.number_type();
        match self.rng.u8(..if depth == 0 { 5 } else { 10 }) {
            0 => self.number(scalar),
            1 => self.dense(),
            2 => Attribute::nested_symbol_ref(self.name(), &self.some(Self::name)),
            3 => Attribute::i64_array(&self.some(|g| g.rng.i64(..))),
            4 => self.affine_map(),
            5 => Attribute::typed_string(self.name().as_bytes(), self.ty(depth - 1)),
            6 => Attribute::array(&self.some(|g| g.attribute(depth - 1))),
            7 => Dictionary::new(&self.some(|g| NamedAttribute::new(g.name(), g.attribute(depth - 1)))).into(),
            8 => self.location(depth).into(),
            _ => self.ty(depth).into(),
        }
    }
}

/// The definitions of the aliases, if any are wanted, and then the attribute.
fn print(attribute: Attribute, has_aliases: bool) -> Vec<u8> {
    let (options, mut collector) = (PrintOptions::new(), AliasCollector::new());
    Printer::new(&options, PrintState::collecting(&mut collector)).attribute(attribute);
    let aliases = if has_aliases { collector.finish() } else { Aliases::default() };
    let mut printer = Printer::new(&options, PrintState::printing(&aliases));
    printer.alias_definitions(false, |_| {});
    printer.text("value ");
    printer.attribute(attribute);
    printer.out
}

fn parse(cx: &Context, text: &[u8]) -> Result<Attribute> {
    let file = SourceFile::new("test", text);
    let mut parser = Parser::new(cx, &file);
    while parser.file_level_definition()? {}
    parser.expect("value")?;
    let attribute = parser.attribute()?;
    if parser.lexer.kind == Kind::End { Ok(attribute) } else { Err(parser.error("trailing text")) }
}

#[test]
fn printing_then_parsing_gives_the_same_handle() {
    let mut generator = Generator::new(1);
    for _ in 0..1500 {
        let attribute = generator.attribute(3);
        let text = print(attribute, generator.rng.bool());
        assert!(parse(&generator.cx, &text) == Ok(attribute), "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn damaged_text_is_read_or_refused_with_a_position() {
    let mut generator = Generator::new(2);
    for _ in 0..3000 {
        let mut text = print(generator.attribute(2), true);
        let at = generator.rng.usize(..text.len());
        match generator.rng.u8(..3) {
            0 => text.truncate(at),
            1 => drop(text.remove(at)),
            _ => text[at] = generator.pick(b"<>[](){},:-?*x#!@\"\\09.\n"),
        }
        if let Err(error) = parse(&generator.cx, &text) {
            assert!(error.position().is_some(), "{}", String::from_utf8_lossy(&text));
        }
    }
}

#[test]
fn a_long_chain_of_call_sites_needs_no_stack() {
    let callee = Location::file("f", 1, 1);
    let chain = Attribute::from((0..30_000).fold(callee, |caller, _| Location::call_site(callee, caller)));
    assert!(parse(&Context::builder().build(), &print(chain, true)) == Ok(chain));
    assert_eq!(print(chain, false).len(), "value loc(\"f\":1:1)".len() + 30_000 * "callsite(\"f\":1:1 at )".len());
}

#[test]
fn aliases_that_multiply_meet_a_named_limit() {
    for (link, message) in [("[#aN, #aN]", "expand past the limit"), ("distinct[N]<#aN>", "deeper than the limit")] {
        let links: String =
            (0..3000).map(|n| format!("#a{} = {}\n", n + 1, link.replace('N', &n.to_string()))).collect();
        let error = parse(&Context::builder().build(), format!("#a0 = 1\n{links}").as_bytes()).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}
