//! How control and values reach a task, and what a call calls.

use mlirs::{Attribute, CallOpInterface, Callee, Region, RegionBranchOpInterface, RegionSuccessor, Type, Values};

use super::{CallOp, ExecuteOp, ValueType};

/// What an `!async.value` holds.
pub(super) fn contents(ty: Type) -> Option<Type> {
    ty.downcast::<ValueType>().map(|value| value.value_type())
}

impl<'a> RegionBranchOpInterface<'a> for ExecuteOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        vec![match from {
            Some(_) => RegionSuccessor::parent(self.body_results()),
            None => RegionSuccessor::region(self.body_region(), self.body_region().arguments()),
        }]
    }

    fn entry_successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.body_operands()
    }

    fn are_types_compatible(&self, passed: Type, expected: Type) -> bool {
        contents(passed).unwrap_or(passed) == contents(expected).unwrap_or(expected)
    }
}

impl<'a> CallOpInterface<'a> for CallOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Symbol(self.callee_attr().unwrap_or(Attribute::UNIT))
    }

    fn arg_operands(&self) -> Values<'a> {
        self.operands()
    }
}
