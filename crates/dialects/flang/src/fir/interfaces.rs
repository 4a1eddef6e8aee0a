//! How control flows through `fir`'s calls and branches.

use mlirs::{
    Attribute, BranchOpInterface, CallOpInterface, Callee, Op, Region, RegionBranchOpInterface, RegionSuccessor,
    SuccessorOperands, Values,
};

use super::{CallOp, IfOp, SelectCaseOp, SelectOp, SelectRankOp, SelectTypeOp};

impl<'a> CallOpInterface<'a> for CallOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        self.callee_attr().map_or_else(|| Callee::Value(self.operand(0)), Callee::Symbol)
    }

    fn arg_operands(&self) -> Values<'a> {
        self.args().after(usize::from(self.callee_attr().is_none()))
    }
}

impl<'a> RegionBranchOpInterface<'a> for IfOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        match from {
            Some(_) => vec![RegionSuccessor::parent(self.results())],
            None => vec![self.arm(true), self.arm(false)],
        }
    }

    fn entry_successor_regions(&self, constants: &[Option<Attribute>]) -> Vec<RegionSuccessor<'a>> {
        match constants.first().and_then(|&condition| condition?.as_bool()) {
            Some(condition) => vec![self.arm(condition)],
            None => self.successor_regions(None),
        }
    }
}

impl<'a> IfOp<'a> {
    fn arm(self, condition: bool) -> RegionSuccessor<'a> {
        let region = if condition { self.then_region() } else { self.else_region() };
        if region.is_empty() {
            RegionSuccessor::parent(self.results().slice(0..0))
        } else {
            RegionSuccessor::region(region, region.arguments())
        }
    }
}

/// Any of the four multiway branches. It need not be valid: a size that does not fit is cut short.
#[derive(Clone, Copy)]
pub(super) struct Switch<'a>(pub Op<'a>);

impl<'a> Switch<'a> {
    pub const TAGS: &'static str = "case_tags";
    pub const COMPARED_SIZES: &'static str = "compare_operand_offsets";
    pub const PASSED_SIZES: &'static str = "target_operand_offsets";

    pub fn tags(self) -> &'static [Attribute] {
        self.0.attribute(Self::TAGS).and_then(Attribute::as_array).unwrap_or_default()
    }

    pub fn sizes(self, name: &str) -> impl Iterator<Item = i64> + use<> {
        self.0.attribute(name).and_then(Attribute::as_dense_array).into_iter().flat_map(|sizes| sizes.integers())
    }

    /// For each case, the values with which the selector is compared.
    pub fn compared(self) -> impl Iterator<Item = Values<'a>> {
        split(self.0.operand_group(1), self.sizes(Self::COMPARED_SIZES))
    }

    /// For each case, the values that its successor is given.
    pub fn passed(self) -> impl Iterator<Item = Values<'a>> {
        split(self.0.operand_group(2), self.sizes(Self::PASSED_SIZES))
    }
}

fn split<'a>(values: Values<'a>, sizes: impl Iterator<Item = i64>) -> impl Iterator<Item = Values<'a>> {
    sizes.scan(values, |rest, size| {
        let size = usize::try_from(size).unwrap_or(0).min(rest.len());
        let group = rest.slice(0..size);
        *rest = rest.after(size);
        Some(group)
    })
}

macro_rules! switch_branches {
    ($($name:ident),*) => {$(
        impl<'a> BranchOpInterface<'a> for $name<'a> {
            fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
                let none = self.target_args().slice(0..0);
                if self.target_args().is_empty() {
                    return none.into();
                }
                Switch(**self).passed().nth(index).unwrap_or(none).into()
            }
        }
    )*};
}

switch_branches!(SelectOp, SelectRankOp, SelectCaseOp, SelectTypeOp);
