//! Affine maps and sets.

use mlirs_ir::AffineKind::{Binary, Constant, Dim, Symbol};
use mlirs_ir::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs_ir::{AffineExpr, AffineMap, IntegerSet};

use crate::Printer;

impl Printer<'_> {
    /// Writes `(d0) -> (d0)`, with no `affine_map<>` around it.
    pub fn bare_affine_map(&mut self, map: AffineMap<'_>) {
        self.affine_declarations(map.dims, map.symbols);
        self.text(" -> (");
        self.separated(map.results, |p, &result| p.affine_expr(result));
        self.text(")");
    }

    pub(super) fn bare_integer_set(&mut self, set: IntegerSet<'_>) {
        self.affine_declarations(set.dims, set.symbols);
        self.text(" : (");
        self.separated(set.constraints, |p, &(expression, is_equality)| {
            p.affine_expr(expression);
            p.text(if is_equality { " == 0" } else { " >= 0" });
        });
        self.text(")");
    }

    fn affine_declarations(&mut self, dims: u32, symbols: u32) {
        self.text("(");
        self.separated(0..dims, |p, dim| p.affine_name("d", dim));
        self.text(")");
        if symbols > 0 {
            self.text("[");
            self.separated(0..symbols, |p, symbol| p.affine_name("s", symbol));
            self.text("]");
        }
    }

    fn affine_name(&mut self, letter: &str, position: u32) {
        self.text(letter);
        self.integer(position.into());
    }

    fn affine_expr(&mut self, expression: AffineExpr) {
        match expression.kind() {
            Dim(position) => self.affine_name("d", position),
            Symbol(position) => self.affine_name("s", position),
            Constant(value) => self.integer(value),
            Binary(Add, left, right) => {
                self.affine_expr(left);
                self.affine_term(right);
            }
            Binary(Mul, negated, factor) if factor.as_constant() == Some(-1) => {
                self.text("-");
                self.affine_operand(negated);
            }
            Binary(operator, left, right) => {
                self.affine_operand(left);
                self.text(match operator {
                    Add | Mul => " * ",
                    Mod => " mod ",
                    FloorDiv => " floordiv ",
                    CeilDiv => " ceildiv ",
                });
                self.affine_operand(right);
            }
        }
    }

    /// Writes ` + term`, or a subtraction if the term has a negative factor.
    fn affine_term(&mut self, term: AffineExpr) {
        let (scaled, factor) = match term.kind() {
            Binary(Mul, scaled, factor) => (Some(scaled), factor.as_constant()),
            _ => (None, term.as_constant()),
        };
        let Some(factor @ ..0) = factor else {
            self.text(" + ");
            return self.affine_expr(term);
        };
        self.text(" - ");
        match scaled {
            None => self.integer(factor.wrapping_neg()),
            Some(sum) if factor == -1 && matches!(sum.kind(), Binary(Add, ..)) => self.affine_operand(sum),
            Some(negated) if factor == -1 => self.affine_expr(negated),
            Some(scaled) => {
                self.affine_operand(scaled);
                self.text(" * ");
                self.integer(factor.wrapping_neg());
            }
        }
    }

    fn affine_operand(&mut self, operand: AffineExpr) {
        let is_compound = matches!(operand.kind(), Binary(..));
        self.text(if is_compound { "(" } else { "" });
        self.affine_expr(operand);
        self.text(if is_compound { ")" } else { "" });
    }
}
