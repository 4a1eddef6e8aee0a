//! Affine expressions that name values in place of dimensions and symbols: `%i * 2 + symbol(%n)`.

use hashbrown::HashMap;
use mlirs::AffineKind::{Binary, Constant, Dim, Symbol};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs::interfaces::affine::constant;
use mlirs::text::{Delimiter, OpParser, OpPrinter};
use mlirs::{AffineExpr, Result, Type, ValueId, Values};

use crate::affine::ValueMap;
use crate::affine::value_map::Inputs;

/// Reads expressions that share their operands. A value is a dimension or a symbol as it is first written.
#[derive(Default)]
struct Reader {
    inputs: Inputs,
    names: HashMap<ValueId, AffineExpr>,
    /// The operators and brackets of the current expression, which bound its depth.
    levels: u32,
}

/// Reads `open`, any number of expressions, and `close`.
pub(super) fn parse_list(p: &mut OpParser<'_>, delimiter: Delimiter) -> Result<ValueMap> {
    let mut reader = Reader::default();
    let mut results = Vec::new();
    parse_items(p, delimiter, "in affine map", |p| {
        reader.levels = 0;
        reader.sum(p).map(|result| results.push(result))
    })?;
    Ok(reader.inputs.with_results(results))
}

/// Reads round or square brackets around any number of items.
pub(super) fn parse_items(
    p: &mut OpParser<'_>,
    delimiter: Delimiter,
    purpose: &str,
    mut item: impl FnMut(&mut OpParser<'_>) -> Result,
) -> Result {
    let (open, close) = if matches!(delimiter, Delimiter::Paren) { ("(", ")") } else { ("[", "]") };
    p.expect_for(open, purpose)?;
    if !p.is_at(close) {
        item(p)?;
        while p.eat(",") {
            item(p)?;
        }
    }
    p.expect_for(close, purpose)
}

pub(super) fn parse_one(p: &mut OpParser<'_>) -> Result<ValueMap> {
    let mut reader = Reader::default();
    let result = reader.sum(p)?;
    Ok(reader.inputs.with_results(vec![result]))
}

impl Reader {
    fn deepen(&mut self, p: &OpParser<'_>) -> Result {
        self.levels += 1;
        let limit = p.context().nesting_limit();
        if self.levels >= limit {
            return Err(p.error(format!("affine expression is deeper than the limit of {limit} levels")));
        }
        Ok(())
    }

    fn sum(&mut self, p: &mut OpParser<'_>) -> Result<AffineExpr> {
        let mut sum = self.product(p, false)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| p.eat(sign)) {
            self.deepen(p)?;
            let term = self.product(p, true)?;
            sum = if sign == "+" { sum + term } else { sum - term };
        }
        Ok(sum)
    }

    fn product(&mut self, p: &mut OpParser<'_>, follows_operator: bool) -> Result<AffineExpr> {
        let mut left = self.operand(p, follows_operator)?;
        loop {
            let mark = p.mark();
            let operators = [("*", Mul), ("mod", Mod), ("floordiv", FloorDiv), ("ceildiv", CeilDiv)];
            let Some((word, operator)) = operators.into_iter().find(|(word, _)| p.eat(word)) else { return Ok(left) };
            self.deepen(p)?;
            let right = self.operand(p, true)?;
            if !(right.is_symbolic() || (operator == Mul && left.is_symbolic())) {
                let side = match operator {
                    Mul => "at least one of the multiply operands".to_owned(),
                    _ => format!("right operand of {word}"),
                };
                let message = format!("non-affine expression: {side} has to be either a constant or symbolic");
                return Err(p.error_at(mark, message));
            }
            left = AffineExpr::binary(operator, left, right);
        }
    }

    fn operand(&mut self, p: &mut OpParser<'_>, follows_operator: bool) -> Result<AffineExpr> {
        if p.is_at_value() {
            return self.value(p, false);
        }
        if p.eat("symbol") {
            p.expect_for("(", "after symbol keyword")?;
            let name = self.value(p, true)?;
            return p.expect_for(")", "after symbol keyword").map(|()| name);
        }
        if p.eat("-") {
            self.deepen(p)?;
            return Ok(-self.operand(p, follows_operator)?);
        }
        if p.eat("(") {
            if p.is_at(")") {
                return Err(p.error("no expression inside parentheses"));
            }
            self.deepen(p)?;
            let inner = self.sum(p)?;
            return p.expect(")").map(|()| inner);
        }
        if p.peek_keyword().is_some() {
            return Err(p.missing("use of undeclared identifier"));
        }
        let mark = p.mark();
        match p.optional_integer::<i64>() {
            Ok(Some(number)) => Ok(constant(number)),
            Err(_) => Err(p.error_at(mark, "constant too large for index")),
            Ok(None) if follows_operator => Err(p.error("missing right operand of binary operator")),
            Ok(None) if p.is_at("+") || p.is_at("*") => Err(p.error("missing left operand of binary operator")),
            Ok(None) => Err(p.error("expected affine expression")),
        }
    }

    fn value(&mut self, p: &mut OpParser<'_>, is_symbol: bool) -> Result<AffineExpr> {
        let operand = p.optional_operand()?.ok_or_else(|| p.missing("expected ssa identifier"))?;
        let value = p.resolve(operand, Type::INDEX)?;
        Ok(*self.names.entry(value).or_insert_with(|| self.inputs.push(value, is_symbol)))
    }
}

/// Writes expressions with the names of their operands, of which the first `dims` are dimensions.
#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub operands: Values<'a>,
    pub dims: usize,
}

impl Writer<'_> {
    pub fn list(self, p: &mut OpPrinter<'_>, results: &[AffineExpr]) {
        for (position, &result) in results.iter().enumerate() {
            p.text(if position == 0 { "" } else { ", " });
            self.expr(p, result);
        }
    }

    fn expr(self, p: &mut OpPrinter<'_>, expr: AffineExpr) {
        match expr.kind() {
            Dim(position) => p.operands(self.operands.get(position as usize)),
            Symbol(position) => {
                p.text("symbol(");
                p.operands(self.operands.get(self.dims + position as usize));
                p.text(")");
            }
            Constant(value) => p.integer(value),
            Binary(Add, left, right) => {
                self.expr(p, left);
                self.term(p, right);
            }
            Binary(Mul, negated, factor) if factor.as_constant() == Some(-1) => {
                p.text("-");
                self.bracketed(p, negated);
            }
            Binary(operator, left, right) => {
                self.bracketed(p, left);
                p.text(match operator {
                    Add | Mul => " * ",
                    Mod => " mod ",
                    FloorDiv => " floordiv ",
                    CeilDiv => " ceildiv ",
                });
                self.bracketed(p, right);
            }
        }
    }

    /// Writes ` + term`, or a subtraction if the term has a negative factor.
    fn term(self, p: &mut OpPrinter<'_>, term: AffineExpr) {
        let (scaled, factor) = match term.kind() {
            Binary(Mul, scaled, factor) => (Some(scaled), factor.as_constant()),
            _ => (None, term.as_constant()),
        };
        let Some(factor @ ..0) = factor else {
            p.text(" + ");
            return self.expr(p, term);
        };
        p.text(" - ");
        match scaled {
            None => p.integer(factor.wrapping_neg()),
            Some(sum) if factor == -1 && matches!(sum.kind(), Binary(Add, ..)) => self.bracketed(p, sum),
            Some(negated) if factor == -1 => self.expr(p, negated),
            Some(scaled) => {
                self.bracketed(p, scaled);
                p.text(" * ");
                p.integer(factor.wrapping_neg());
            }
        }
    }

    fn bracketed(self, p: &mut OpPrinter<'_>, expr: AffineExpr) {
        let is_compound = matches!(expr.kind(), Binary(..));
        p.text(if is_compound { "(" } else { "" });
        self.expr(p, expr);
        p.text(if is_compound { ")" } else { "" });
    }
}
