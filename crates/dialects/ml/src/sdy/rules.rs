//! The syntax of sharding rules. Factors are named `i` to `z`, and then `z_1`, `z_2` and so on.

use mlirs::Result;
use mlirs::text::{CustomSyntax, Delimiter, Parser, Printer};

use super::syntax::{parse_list, print_list};
use super::{DimMappingAttr, OpShardingRuleAttr, TensorMappingAttr};

/// The factor that `z` names.
const LAST_LETTER: i64 = (b'z' - b'i') as i64;

const FACTOR_SETS: [&str; 4] = ["reduction", "need_replication", "permutation", "blocked_propagation"];

fn factors_of(mut word: &str) -> Option<Vec<i64>> {
    let mut factors = Vec::new();
    while let Some(letter) = word.bytes().next() {
        if let Some(rest) = word.strip_prefix("z_") {
            let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            factors.push(LAST_LETTER + i64::from(digits.parse::<u32>().ok()?));
            word = rest;
        } else {
            factors.push((b'i'..=b'z').contains(&letter).then(|| i64::from(letter - b'i'))?);
            word = &word[1..];
        }
    }
    Some(factors)
}

fn parse_factors(p: &mut Parser<'_>) -> Result<Vec<i64>> {
    p.optional_keyword_as(factors_of).ok_or_else(|| p.error("expected factors, named from 'i' to 'z' or like 'z_1'"))
}

fn print_factor(p: &mut Printer<'_>, factor: i64) {
    match factor {
        0..=LAST_LETTER => write!(p, "{}", char::from(b'i' + factor as u8)),
        _ => write!(p, "z_{}", factor.saturating_sub(LAST_LETTER)),
    }
}

/// `ij`.
impl CustomSyntax for DimMappingAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Ok(Self::get(&parse_factors(p)?))
    }

    fn print(self, p: &mut Printer<'_>) {
        for &factor in self.factor_indices() {
            print_factor(p, factor);
        }
    }
}

/// Reads `{i=2, j=4}`.
fn parse_sizes(p: &mut Parser<'_>) -> Result<Vec<i64>> {
    let mut sizes = Vec::new();
    p.list(Delimiter::Brace, |p| {
        let mark = p.mark();
        if parse_factors(p)? != [sizes.len() as i64] {
            return Err(p.error_at(mark, "expected the factors in order, from 'i' on"));
        }
        p.expect("=")?;
        p.integer().map(|size| sizes.push(size))
    })?;
    Ok(sizes)
}

/// `<([i, j])->([i]) {i=2, j=4} reduction={j}, custom>`.
impl CustomSyntax for OpShardingRuleAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let operands = parse_list::<TensorMappingAttr>(p, Delimiter::Paren)?;
        p.expect("->")?;
        let results = parse_list::<TensorMappingAttr>(p, Delimiter::Paren)?;
        let sizes = if p.is_at("{") { parse_sizes(p)? } else { Vec::new() };
        let mut sets = [const { Vec::new() }; 4];
        for (name, factors) in FACTOR_SETS.into_iter().zip(&mut sets) {
            if p.eat(name) {
                p.expect("=")?;
                p.list(Delimiter::Brace, |p| parse_factors(p).map(|named| factors.extend(named)))?;
            }
        }
        let is_custom = p.eat(",");
        if is_custom {
            p.expect("custom")?;
        }
        p.expect(">")?;
        Self::get(&sizes, &operands, &results, &sets[0], &sets[1], &sets[2], &sets[3], is_custom)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_list(p, "<(", self.operand_mappings(), ")");
        print_list(p, "->(", self.result_mappings(), ")");
        if !self.factor_sizes().is_empty() {
            p.text(" {");
            p.separated((0..).zip(self.factor_sizes()), |p, (factor, size)| {
                print_factor(p, factor);
                write!(p, "={size}");
            });
            p.text("}");
        }
        let sets = [
            self.reduction_factors(),
            self.need_replication_factors(),
            self.permutation_factors(),
            self.blocked_propagation_factors(),
        ];
        for (name, factors) in FACTOR_SETS.into_iter().zip(sets).filter(|(_, factors)| !factors.is_empty()) {
            write!(p, " {name}={{");
            p.separated(factors, |p, &factor| print_factor(p, factor));
            p.text("}");
        }
        p.text(if self.is_custom_rule() { ", custom>" } else { ">" });
    }
}
