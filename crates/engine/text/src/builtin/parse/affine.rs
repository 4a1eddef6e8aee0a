//! Affine maps and sets.

use hashbrown::HashMap;
use mlirs_ir::{AffineExpr, AffineKind, AffineMap, AffineOperator, AttrKind, Attribute, IntegerSet, Result};
use smallvec::SmallVec;

use super::shown;
use crate::lexer::Kind;
use crate::{Delimiter, Parser};

/// The dimensions and symbols, by name.
type Scope<'s> = HashMap<&'s [u8], AffineExpr>;

impl<'s> Parser<'s> {
    /// Reads `(d0) -> (d0)`, with no `affine_map<>` around it.
    pub fn bare_affine_map(&mut self) -> Result<Attribute> {
        let (mark, map) = (self.mark(), self.map_or_set()?);
        match map.kind() {
            AttrKind::AffineMap(_) => Ok(map),
            _ => Err(self.error_at(mark, "expected AffineMap, but got IntegerSet")),
        }
    }

    pub(super) fn affine_map(&mut self) -> Result<Attribute> {
        self.lexer.advance();
        self.expect_for("<", "in affine map")?;
        let map = self.bare_affine_map()?;
        self.expect_for(">", "in affine map").map(|()| map)
    }

    pub(super) fn affine_set(&mut self) -> Result<Attribute> {
        self.lexer.advance();
        self.expect_for("<", "in integer set")?;
        let (mark, set) = (self.mark(), self.map_or_set()?);
        match set.kind() {
            AttrKind::IntegerSet(_) => self.expect_for(">", "in integer set").map(|()| set),
            _ => Err(self.error_at(mark, "expected IntegerSet, but got AffineMap")),
        }
    }

    fn map_or_set(&mut self) -> Result<Attribute> {
        let mut scope = Scope::new();
        let dims =
            self.declarations(Delimiter::Paren, "in dimensional identifier list", AffineKind::Dim, &mut scope)?;
        let symbols = match self.is_at("[") {
            true => self.declarations(Delimiter::Square, "in symbol list", AffineKind::Symbol, &mut scope)?,
            false => 0,
        };
        if self.eat("->") {
            let mut results = SmallVec::<[AffineExpr; 8]>::new();
            self.list_for(Delimiter::Paren, "in affine map range", |p| {
                p.affine_sum(&scope).map(|sum| results.push(sum))
            })?;
            return Ok(Attribute::affine_map(AffineMap { dims, symbols, results: &results }));
        }
        if !self.eat(":") {
            return Err(self.missing("expected '->' or ':'"));
        }
        let mut constraints = Vec::new();
        self.list_for(Delimiter::Paren, "in integer set constraint list", |p| {
            p.affine_constraint(&scope).map(|constraint| constraints.push(constraint))
        })?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::constant(0), true));
        }
        Ok(Attribute::integer_set(IntegerSet { dims, symbols, constraints: &constraints }))
    }

    fn declarations(
        &mut self,
        delimiter: Delimiter,
        purpose: &str,
        kind: fn(u32) -> AffineKind,
        scope: &mut Scope<'s>,
    ) -> Result<u32> {
        let mut count = 0;
        self.list_for(delimiter, purpose, |p| {
            let mark = p.mark();
            let name = p.take(Kind::Word).ok_or_else(|| p.missing("expected bare identifier"))?;
            if scope.insert(name, AffineExpr::new(kind(count))).is_some() {
                return Err(p.error_at(mark, format!("redefinition of identifier '{}'", shown(name))));
            }
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn affine_constraint(&mut self, scope: &Scope<'_>) -> Result<(AffineExpr, bool)> {
        let left = self.affine_sum(scope)?;
        self.state.comparisons += 1;
        let relation = [">", "<", "="].into_iter().find(|first| self.eat(first));
        if relation.is_none() || !self.eat("=") {
            return Err(self.error("expected '== affine-expr' or '>= affine-expr' at end of affine constraint"));
        }
        let right = self.affine_sum(scope)?;
        Ok((if relation == Some("<") { right - left } else { left - right }, relation == Some("=")))
    }

    fn affine_sum(&mut self, scope: &Scope<'_>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(scope, false)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            let term = self.affine_product(scope, true)?;
            sum = self.shallow(if sign == "+" { sum + term } else { sum - term })?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, scope: &Scope<'_>, follows_operator: bool) -> Result<AffineExpr> {
        let mut left = self.affine_operand(scope, follows_operator)?;
        loop {
            let (mark, word) = (self.mark(), self.lexer.token());
            let operator = match word {
                b"*" => AffineOperator::Mul,
                b"mod" => AffineOperator::Mod,
                b"floordiv" => AffineOperator::FloorDiv,
                b"ceildiv" => AffineOperator::CeilDiv,
                _ => return Ok(left),
            };
            self.lexer.advance();
            let right = self.affine_operand(scope, true)?;
            if !(right.is_symbolic() || (operator == AffineOperator::Mul && left.is_symbolic())) {
                let operand = match operator {
                    AffineOperator::Mul => "at least one of the multiply operands".to_owned(),
                    _ => format!("right operand of {}", shown(word)),
                };
                return Err(self.error_at(
                    mark,
                    format!("non-affine expression: {operand} has to be either a constant or symbolic"),
                ));
            }
            left = self.shallow(AffineExpr::binary(operator, left, right))?;
        }
    }

    fn affine_operand(&mut self, scope: &Scope<'_>, follows_operator: bool) -> Result<AffineExpr> {
        let token = self.lexer.token();
        let operand = match (self.lexer.kind, token) {
            (Kind::Word, _) if let Some(&declared) = scope.get(token) => declared,
            (Kind::Percent, _) | (_, b"symbol") => return Err(self.error("unexpected ssa identifier")),
            (Kind::Word, _) => return Err(self.missing("use of undeclared identifier")),
            (Kind::Integer, _) => {
                let value = self.optional_small_integer();
                return value.map(AffineExpr::constant).ok_or_else(|| self.error("constant too large for index"));
            }
            (_, b"(") => {
                self.lexer.advance();
                if self.is_at(")") {
                    return Err(self.error("no expression inside parentheses"));
                }
                let inner = self.nested(|p| p.affine_sum(scope))?;
                return self.expect(")").map(|()| inner);
            }
            (_, b"-") => {
                self.lexer.advance();
                return match self.nested(|p| p.affine_operand(scope, follows_operator)) {
                    Ok(operand) => Ok(-operand),
                    Err(error) if error.iter().count() > 1 => Err(error),
                    Err(error) => Err(error.followed_by(self.error("missing operand of negation"))),
                };
            }
            _ if follows_operator => return Err(self.error("missing right operand of binary operator")),
            (_, b"+" | b"*") => return Err(self.error("missing left operand of binary operator")),
            _ => return Err(self.error("expected affine expression")),
        };
        self.lexer.advance();
        Ok(operand)
    }

    /// Each operator of a chain is a level of the expression, though the text is flat.
    fn shallow(&self, expression: AffineExpr) -> Result<AffineExpr> {
        if expression.depth() > self.nesting_limit {
            return Err(self.too_deep("affine expression is"));
        }
        Ok(expression)
    }
}
