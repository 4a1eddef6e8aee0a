//! The clauses that give a region its arguments, and that region:
//! `reduction(mod: task, byref @sum %outer -> %inner : !llvm.ptr) {…}`.

use mlirs::text::{Argument, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle};
use mlirs::{Attribute, Result, Type, Values};

use super::super::{ClauseRegionDirective, ReductionModifierAttr};
use super::parse_choice;
use crate::accomp::{attribute_of_kind, is_symbol_reference, items, numbers, parse_each};

/// In `private_maps`, a variable that no map goes with.
const UNMAPPED: i64 = -1;

/// Where the parts of one clause are among the directive's arguments.
#[derive(Default)]
struct Clause {
    keyword: &'static str,
    /// Their types come next.
    variables: usize,
    symbols: Option<usize>,
    byref: Option<usize>,
    modifier: Option<usize>,
    barrier: Option<usize>,
    maps: Option<usize>,
}

/// Each string among the arguments is the role of the next one, or else the keyword of a new clause.
fn clauses(count: usize, code: impl Fn(usize) -> Option<&'static str>) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    for (word, next) in (0..count).filter_map(|index| Some((code(index)?, index + 1))) {
        match (word, clauses.last_mut()) {
            ("symbols", Some(clause)) => clause.symbols = Some(next),
            ("byref", Some(clause)) => clause.byref = Some(next),
            ("modifier", Some(clause)) => clause.modifier = Some(next),
            ("barrier", Some(clause)) => clause.barrier = Some(next),
            ("maps", Some(clause)) => clause.maps = Some(next),
            (keyword, _) => clauses.push(Clause { keyword, variables: next, ..Clause::default() }),
        }
    }
    clauses
}

fn parse_map_index(p: &mut OpParser<'_>) -> Result<i64> {
    if !p.eat("[") {
        return Ok(UNMAPPED);
    }
    p.expect("map_idx")?;
    p.expect("=")?;
    let index = p.integer()?;
    p.expect("]")?;
    Ok(index)
}

impl Clause {
    /// Reads what follows the keyword, and gives the region's arguments.
    fn parse(&self, p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result<Vec<Argument>> {
        p.expect("(")?;
        if let Some(slot) = self.modifier
            && p.eat("mod")
        {
            p.expect(":")?;
            arguments.set_attribute(slot, ReductionModifierAttr::get(parse_choice(p)?));
            p.expect(",")?;
        }
        let mut inner = Vec::new();
        let mut symbols = Vec::new();
        let mut byref = Vec::new();
        let mut maps = Vec::new();
        parse_each(p, |p| {
            byref.push(u8::from(self.byref.is_some() && p.eat("byref")));
            if self.symbols.is_some() {
                symbols.push(attribute_of_kind(p, is_symbol_reference)?);
            }
            arguments.push_operand(self.variables, p.operand()?);
            p.expect("->")?;
            inner.push(p.argument()?);
            if self.maps.is_some() {
                maps.push(parse_map_index(p)?);
            }
            Ok(())
        })?;
        p.expect(":")?;
        let types = p.types()?;
        if types.len() != inner.len() {
            return Err(p.error(format!("invalid `{}` format: each variable needs one type", self.keyword)));
        }
        p.expect(")")?;
        let barrier = (self.barrier.is_some() && p.eat("private_barrier")).then_some(Attribute::UNIT);
        let attributes = [
            (self.symbols, Some(Attribute::array(&symbols))),
            (self.byref, Some(Attribute::dense_array(Type::I1, &byref)?)),
            (self.maps, Some(Attribute::i64_array(&maps))),
            (self.barrier, barrier),
        ];
        for (slot, attribute) in attributes.into_iter().filter_map(|(slot, attribute)| slot.zip(attribute)) {
            arguments.set_attribute(slot, attribute);
        }
        types.iter().for_each(|&ty| arguments.push_type(self.variables + 1, ty));
        Ok(inner.into_iter().zip(types).map(|(argument, ty)| argument.with_type(ty)).collect())
    }

    fn print(&self, p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>, inner: Values<'_>) {
        let attribute = |slot: Option<usize>| arguments.attribute(slot?);
        let variables = arguments.values(self.variables);
        let symbols = items(attribute(self.symbols));
        let byref = numbers(attribute(self.byref));
        let maps = numbers(attribute(self.maps));
        write!(p, "{}(", self.keyword);
        if let Some(modifier) = attribute(self.modifier).and_then(Attribute::downcast::<ReductionModifierAttr>) {
            write!(p, "mod: {}, ", modifier.value());
        }
        p.separated(variables.zip(inner).enumerate(), |p, (index, (variable, argument))| {
            if byref.get(index).is_some_and(|&flag| flag != 0) {
                p.text("byref ");
            }
            if let Some(&symbol) = symbols.get(index) {
                p.attribute(symbol);
                p.text(" ");
            }
            p.operand(variable);
            p.text(" -> ");
            p.operand(argument);
            if let Some(map) = maps.get(index).filter(|&&map| map != UNMAPPED) {
                write!(p, " [map_idx={map}]");
            }
        });
        p.text(" : ");
        p.types(variables.types());
        p.text(") ");
        if attribute(self.barrier).is_some() {
            p.text("private_barrier ");
        }
    }
}

impl OpDirective for ClauseRegionDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut entry = Vec::new();
        for clause in clauses(arguments.count(), |index| arguments.code(index)) {
            if p.eat(clause.keyword) {
                entry.extend(clause.parse(p, arguments)?);
            }
        }
        arguments.push_region(0, p.region(&entry)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(body) = arguments.regions(0).next() else { return };
        let mut style = RegionStyle::new();
        let mut inner = body.arguments();
        for clause in clauses(arguments.count(), |index| arguments.code(index)) {
            let count = arguments.values(clause.variables).len();
            if count > 0 {
                clause.print(p, arguments, inner);
                inner = inner.after(count.min(inner.len()));
                style = style.without_arguments();
            }
        }
        p.region(body, style);
    }
}
