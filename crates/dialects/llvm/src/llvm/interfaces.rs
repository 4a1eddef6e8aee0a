//! Calls, branches and indices, as analyses see them.

use mlirs::{
    BranchOpInterface, CallOpInterface, CallableOpInterface, Callee, Region, SuccessorOperands, Type, Value, Values,
};

use super::{BrOp, CallOp, CondBrOp, FuncOp, FunctionType, GEPOp, IndirectBrOp, InvokeOp, SwitchOp};
use mlirs::support::lists::operand_list;

/// One index of `llvm.getelementptr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GEPIndex<'a> {
    /// A number that the op holds.
    Constant(i32),
    /// An operand.
    Value(Value<'a>),
}

impl<'a> GEPOp<'a> {
    /// What stands for an operand in `raw_constant_indices`.
    pub const DYNAMIC_INDEX: i32 = i32::MIN;

    /// Its indices in order.
    pub fn indices(self) -> impl Iterator<Item = GEPIndex<'a>> {
        let mut values = self.dynamic_indices();
        self.raw_constant_indices().integers().filter_map(move |index| match index as i32 {
            Self::DYNAMIC_INDEX => values.next().map(GEPIndex::Value),
            index => Some(GEPIndex::Constant(index)),
        })
    }
}

impl FuncOp<'_> {
    /// Its function type.
    pub fn signature(self) -> FunctionType {
        FunctionType(self.function_type())
    }
}

impl<'a> CallableOpInterface<'a> for FuncOp<'a> {
    fn callable_region(&self) -> Option<Region<'a>> {
        Some(self.body()).filter(|body| !body.is_empty())
    }

    fn argument_types(&self) -> &'static [Type] {
        self.signature().params()
    }

    fn result_types(&self) -> &'static [Type] {
        self.signature().results()
    }
}

macro_rules! calls {
    ($($call:ident),*) => {$(
        impl<'a> CallOpInterface<'a> for $call<'a> {
            fn callable_for_callee(&self) -> Callee<'a> {
                self.callee_attr().map_or_else(|| Callee::Value(self.operand(0)), Callee::Symbol)
            }

            fn arg_operands(&self) -> Values<'a> {
                let operands = self.callee_operands();
                operands.after(usize::from(self.callee_attr().is_none()).min(operands.len()))
            }
        }
    )*};
}

calls!(CallOp, InvokeOp);

impl<'a> BranchOpInterface<'a> for BrOp<'a> {
    fn successor_operands(&self, _index: usize) -> SuccessorOperands<'a> {
        self.operands().into()
    }
}

impl<'a> BranchOpInterface<'a> for CondBrOp<'a> {
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
        if index == 0 { self.true_dest_operands() } else { self.false_dest_operands() }.into()
    }
}

impl<'a> BranchOpInterface<'a> for InvokeOp<'a> {
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
        if index == 0 { self.normal_dest_operands() } else { self.unwind_dest_operands() }.into()
    }
}

impl<'a> BranchOpInterface<'a> for SwitchOp<'a> {
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
        match index.checked_sub(1) {
            None => self.default_operands().into(),
            Some(case) => operand_list(self.operand_group(2), self.attribute("case_operand_segments"), case).into(),
        }
    }
}

impl<'a> BranchOpInterface<'a> for IndirectBrOp<'a> {
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a> {
        operand_list(self.operand_group(1), self.attribute("indbr_operand_segments"), index).into()
    }
}
