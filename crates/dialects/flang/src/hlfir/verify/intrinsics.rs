//! Fortran's intrinsic procedures. Extents and most element types may differ, since passes can refine either side.

use mlirs::{Op, Result, Value, Verify};

use super::super::query::Entity;
use super::super::{
    AllOp, AnyOp, CShiftOp, CharExtremumOp, CmpCharOp, ConcatOp, CountOp, DotProductOp, EOShiftOp, ExprType, IndexOp,
    MatmulOp, MatmulTransposeOp, MaxlocOp, MaxvalOp, MinlocOp, MinvalOp, ProductOp, ReshapeOp, SumOp, TransposeOp,
};
use mlirs::dialects::arith::CmpIPredicate;
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::verify::require;
use mlirs::dialects::fir::{CharacterType, LogicalType};

fn entity(value: Value<'_>) -> Entity {
    Entity::of(value.ty())
}

/// Gives each op the same verifier.
macro_rules! verify {
    ($($name:ident),+ => |$op:ident| $check:expr) => {$(
        impl Verify for $name<'_> {
            fn verify(self) -> Result {
                let $op = self;
                $check
            }
        }
    )+};
}

//--- Characters.

fn kind(string: Value<'_>) -> Option<u32> {
    entity(string).element.downcast().map(CharacterType::f_kind)
}

verify!(ConcatOp, CharExtremumOp => |op| {
    require!(op, op.strings().len() >= 2, "must be provided at least two string operands");
    let expected = kind(op.result(0));
    require!(op, op.strings().all(|it| kind(it) == expected), "strings must have the same KIND as the result type");
    Ok(())
});

fn check_same_kind(op: Op<'_>) -> Result {
    require!(op, kind(op.operand(0)) == kind(op.operand(1)), "character arguments must have the same KIND");
    Ok(())
}

verify!(IndexOp => |op| check_same_kind(*op));

impl Verify for CmpCharOp<'_> {
    fn verify(self) -> Result {
        use CmpIPredicate::{Uge, Ugt, Ule, Ult};
        check_same_kind(*self)?;
        let predicate = self.predicate_attr().and_then(|it| CmpIPredicate::from_value(it.as_u64()?));
        require!(self, !matches!(predicate, Some(Ult | Ule | Ugt | Uge)), "expected signed predicate");
        Ok(())
    }
}

//--- Reductions.

/// An op that reduces its first operand, whole or along one dimension.
struct Reduction<'a> {
    op: Op<'a>,
    /// What Fortran calls the first operand.
    argument: &'static str,
    rank: usize,
    has_dim: bool,
}

impl<'a> Reduction<'a> {
    fn of_mask(op: Op<'a>, dim: Option<Value<'_>>) -> Self {
        Self { op, argument: "MASK", rank: entity(op.operand(0)).rank(), has_dim: dim.is_some() }
    }

    fn of_array(op: Op<'a>, dim: Option<Value<'_>>, mask: Option<Value<'_>>) -> Result<Self> {
        let rank = entity(op.operand(0)).rank();
        let mask_rank = mask.map_or(0, |mask| entity(mask).rank());
        require!(op, mask_rank == 0 || mask_rank == rank, "MASK must be conformable to ARRAY");
        Ok(Self { op, argument: "ARRAY", rank, has_dim: dim.is_some() })
    }

    fn expression(&self) -> Option<ExprType> {
        self.op.result(0).ty().downcast()
    }

    fn gives_array(&self) -> bool {
        self.has_dim && self.rank > 1
    }

    fn check_array(&self, result: ExprType) -> Result {
        require!(self.op, !result.shape().is_empty(), "result must be an array");
        require!(self.op, result.shape().len() + 1 == self.rank, "result rank must be one less than {}", self.argument);
        Ok(())
    }

    /// The result is an array with one dimension less, or a scalar that `is_scalar` accepts.
    fn check(&self, is_scalar: bool, scalar_problem: &str, expression_problem: &str) -> Result {
        match self.expression() {
            Some(result) if self.gives_array() => self.check_array(result),
            Some(_) => Err(self.op.error(expression_problem)),
            None if is_scalar => Ok(()),
            None => Err(self.op.error(scalar_problem)),
        }
    }

    fn check_numerical(&self) -> Result {
        self.check(self.op.result(0).ty().is_numerical(), NOT_A_NUMBER, NOT_A_NUMBER)
    }

    fn check_extremum(&self) -> Result {
        match self.expression().filter(|result| result.element_type().is::<CharacterType>()) {
            Some(result) if self.gives_array() => self.check_array(result),
            Some(result) if result.shape().is_empty() => Ok(()),
            Some(_) => Err(self.op.error("result must be scalar character")),
            None => self.check_numerical(),
        }
    }

    fn check_location(&self) -> Result {
        let op = self.op;
        if self.has_dim && self.rank == 1 {
            require!(op, op.result(0).ty().is_fortran_integer(), "result must be scalar integer");
            return Ok(());
        }
        let result = self.expression().ok_or_else(|| op.error("result must be of numerical expr type"))?;
        require!(op, !result.shape().is_empty(), "result must be an array");
        require!(op, result.element_type().is_fortran_integer(), "result must have integer elements");
        require!(op, self.has_dim || result.shape().len() == 1, "result rank must be 1");
        if self.has_dim { self.check_array(result) } else { Ok(()) }
    }
}

const NOT_A_NUMBER: &str = "result must be of numerical scalar type";
const NOT_A_LOGICAL: &str = "result must be of logical type";

verify!(AllOp, AnyOp => |op| {
    Reduction::of_mask(*op, op.dim()).check(op.result(0).ty().is::<LogicalType>(), NOT_A_LOGICAL, NOT_A_LOGICAL)
});
verify!(CountOp => |op| {
    let is_number = op.result(0).ty().is_numerical();
    Reduction::of_mask(*op, op.dim()).check(is_number, NOT_A_NUMBER, "result must be of numerical array type")
});
verify!(SumOp, ProductOp => |op| Reduction::of_array(*op, op.dim(), op.mask())?.check_numerical());
verify!(MinvalOp, MaxvalOp => |op| Reduction::of_array(*op, op.dim(), op.mask())?.check_extremum());
verify!(MinlocOp, MaxlocOp => |op| Reduction::of_array(*op, op.dim(), op.mask())?.check_location());

//--- Products.

fn check_logical_together(op: Op<'_>) -> Result {
    let [lhs, rhs, result] =
        [op.operand(0), op.operand(1), op.result(0)].map(|it| entity(it).element.is::<LogicalType>());
    require!(op, lhs == rhs, "if one array is logical, so should the other be");
    require!(op, lhs == result, "the result type should be a logical only if the argument types are logical");
    Ok(())
}

impl Verify for DotProductOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.operands().all(|it| entity(it).rank() == 1), "both arrays must have rank 1");
        let ty = self.result(0).ty();
        let is_scalar = ty.is_numerical() || ty.is::<LogicalType>();
        require!(self, is_scalar, "the result must be of scalar numerical or logical type");
        Ok(())
    }
}

impl Verify for MatmulOp<'_> {
    fn verify(self) -> Result {
        let ranks = (entity(self.lhs()).rank(), entity(self.rhs()).rank());
        require!(self, matches!(ranks, (1 | 2, 1 | 2)), "array must have either rank 1 or rank 2");
        require!(self, ranks != (1, 1), "at least one array must have rank 2");
        check_logical_together(*self)
    }
}

impl Verify for MatmulTransposeOp<'_> {
    fn verify(self) -> Result {
        let ranks = (entity(self.lhs()).rank(), entity(self.rhs()).rank());
        require!(self, matches!(ranks, (2, 1 | 2)), "array must have either rank 1 or rank 2");
        Ok(())
    }
}

//--- Rearranging.

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let ranks = (entity(self.array()).rank(), entity(self.result(0)).rank());
        require!(self, ranks == (2, 2), "input and output arrays should have rank 2");
        Ok(())
    }
}

/// Checks that two entities have one type, but for the lengths of strings.
fn check_same_element(op: Op<'_>, one: Entity, other: Entity, problem: &str) -> Result {
    match one.element.downcast::<CharacterType>().zip(other.element.downcast::<CharacterType>()) {
        Some((one, other)) => require!(op, one.f_kind() == other.f_kind(), "character KIND mismatch: {problem}"),
        None => require!(op, one.element == other.element, "{problem}"),
    }
    Ok(())
}

fn check_shift(op: Op<'_>, boundary: Option<Value<'_>>) -> Result {
    let (array, result) = (entity(op.operand(0)), entity(op.result(0)));
    check_same_element(op, array, result, "input and output arrays should have the same element type")?;
    require!(op, array.rank() == result.rank(), "input and output arrays should have the same rank");
    require!(op, array.may_conform_to(result), "output array's shape conflicts with the input array's shape");
    let check_rank = |name: &str, operand: Entity| {
        let fits = !operand.is_array || operand.rank() + 1 == array.rank();
        require!(op, fits, "{name}'s rank must be 1 less than the input array's rank");
        Ok(())
    };
    check_rank("SHIFT", entity(op.operand(1)))?;
    let Some(boundary) = boundary.map(entity) else { return Ok(()) };
    check_same_element(op, array, boundary, "ARRAY and BOUNDARY operands must have the same element type")?;
    check_rank("BOUNDARY", boundary)
}

verify!(CShiftOp => |op| check_shift(*op, None));
verify!(EOShiftOp => |op| check_shift(*op, op.boundary()));

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        let check_integer_vector = |name: &str, vector: Entity| {
            require!(self, vector.rank() == 1, "{name} must be an array of rank 1");
            require!(self, vector.element.is_integer(), "{name} must be an integer array");
            Ok(())
        };
        let (array, shape, result) = (entity(self.array()), entity(self.shape()), entity(self.result(0)));
        check_same_element(*self, array, result, "ARRAY and the result must have the same element type")?;
        let matches = array.is_polymorphic == result.is_polymorphic;
        require!(self, matches, "ARRAY must be polymorphic iff result is polymorphic");
        check_integer_vector("SHAPE", shape)?;
        require!(self, shape.extents[0] >= 0, "SHAPE must have known size");
        require!(self, shape.extents[0] == result.rank() as i64, "SHAPE's extent must match the result rank");
        if let Some(pad) = self.pad() {
            check_same_element(*self, array, entity(pad), "ARRAY and PAD must be of the same type")?;
        }
        self.order().map_or(Ok(()), |order| check_integer_vector("ORDER", entity(order)))
    }
}
