//! The shapes and registers of the `mma` and `wgmma` products.

use mlirs::dialects::llvm::StructType;
use mlirs::{Op, Result, Type, Verify};

use super::super::syntax::{FACTOR_TYPES, half_pair, held_elements};
use super::super::*;
use super::{fields, is_struct_of, require};
use MMATypes::{B1, Bf16, E2m1, E2m3, E3m2, E4m3, E5m2, F16, F64, S4, S8, Tf32, U4, U8};

/// A number of registers, and their type.
type Registers = (usize, Type);

/// What a thread holds in a product that the device has. Where there are several forms, any will do.
struct Variant {
    a: Registers,
    b: Registers,
    c: Vec<Registers>,
    result: Vec<Registers>,
}

/// How many elements of a row four lanes hold between them, in one register each.
fn row_length(elements: MMATypes, is_sparse: bool) -> Option<i32> {
    match elements {
        Tf32 => Some(4),
        F16 | Bf16 => Some(8),
        S8 | U8 => Some(16),
        S4 | U4 => Some(32),
        B1 => (!is_sparse).then_some(128),
        E4m3 | E5m2 | E3m2 | E2m3 | E2m1 => is_sparse.then_some(32),
        _ => None,
    }
}

fn is_integer(elements: MMATypes) -> bool {
    matches!(elements, S8 | U8 | S4 | U4 | B1)
}

fn tall_variant(elements: MMATypes, row: i32, depth: i32, is_sparse: bool) -> Option<Variant> {
    let is_small_float = matches!(elements, E4m3 | E5m2 | E3m2 | E2m3 | E2m1);
    let least = if is_sparse { 2 * row } else { row };
    if depth != least && (depth != 2 * least || is_small_float) {
        return None;
    }
    let register = if elements == F16 { half_pair() } else { Type::I32 };
    let c = if is_integer(elements) { vec![(4, Type::I32)] } else { vec![(2, half_pair()), (4, Type::F32)] };
    let result = if matches!(elements, Tf32 | Bf16) { vec![(4, Type::F32)] } else { c.clone() };
    Some(Variant { a: ((2 * depth / least) as usize, register), b: ((depth / row) as usize, register), c, result })
}

fn square_variant(elements: MMATypes, depth: i32, is_sparse: bool) -> Option<Variant> {
    let (factor, sums) = match elements {
        F16 if depth == 4 => ((2, half_pair()), vec![(4, half_pair()), (8, Type::F32)]),
        F64 if depth == 4 => ((1, Type::F64), vec![(2, Type::F64)]),
        _ if is_integer(elements) && row_length(elements, is_sparse) == Some(depth) => {
            ((1, Type::I32), vec![(2, Type::I32)])
        }
        _ => return None,
    };
    Some(Variant { a: factor, b: factor, c: sums.clone(), result: sums })
}

fn sizes(shape: MMAShapeAttr) -> String {
    format!("<{}, {}, {}>", shape.m(), shape.n(), shape.k())
}

fn find_variant(op: Op<'_>, shape: MMAShapeAttr, elements: MMATypes, is_sparse: bool) -> Result<Variant> {
    let variant = match shape.m() {
        16 => {
            let Some(row) = row_length(elements, is_sparse) else {
                return Err(op.location().error(format!("invalid shape or multiplicand type: {elements}")));
            };
            let accumulated = op.operand_group(2).types().next().and_then(|ty| held_elements(ty, true));
            require!(op, accumulated == held_elements(op.result(0).ty(), true), "ctype does not match dtype");
            tall_variant(elements, row, shape.k(), is_sparse)
        }
        8 => square_variant(elements, shape.k(), is_sparse),
        _ => None,
    };
    let variant = variant.filter(|_| shape.n() == 8);
    variant.ok_or_else(|| op.error(format!("unimplemented variant for MMA shape {}", sizes(shape))))
}

fn factor_types(op: Op<'_>) -> Result<[MMATypes; 2]> {
    let type_of = |group: usize| {
        let given = op.attribute(FACTOR_TYPES[group]).and_then(|ty| ty.downcast()).map(MMATypesAttr::value);
        let ty = given.or_else(|| held_elements(op.operand_group(group).types().next()?, false));
        ty.ok_or_else(|| op.error(format!("requires {} attribute", FACTOR_TYPES[group])))
    };
    Ok([type_of(0)?, type_of(1)?])
}

fn check_registers(op: Op<'_>, variant: &Variant) -> Result {
    for (group, (name, forms)) in
        [("A", &[variant.a][..]), ("B", &[variant.b]), ("C", &variant.c)].into_iter().enumerate()
    {
        let given = op.operand_group(group).types();
        if forms.iter().any(|&(count, register)| given.len() == count && given.clone().all(|ty| ty == register)) {
            continue;
        }
        let forms: String = forms.iter().map(|(count, register)| format!("{count}x{register} ")).collect();
        let given = given.map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ");
        return Err(
            op.error(format!("Could not match types for the {name} operands; expected one of {forms}but got {given}"))
        );
    }
    let given = op.result(0).ty();
    if variant.result.iter().any(|&(count, register)| is_struct_of(given, count, register)) {
        return Ok(());
    }
    let spell = |&(count, register): &Registers| {
        Ok(StructType::literal(op.context(), &vec![register; count], false)?.to_string())
    };
    let forms = variant.result.iter().map(spell).collect::<Result<Vec<_>>>()?.join(", ");
    Err(op.error(format!("Could not match allowed types for the result; expected one of {forms} but got {given}")))
}

fn check_overflow(op: Op<'_>, elements: MMATypes, overflow: Option<MMAIntOverflow>) -> Result {
    let can_overflow = matches!(elements, S8 | U8 | S4 | U4);
    require!(op, !can_overflow || overflow.is_some(), "op requires intOverflowBehavior attribute");
    Ok(())
}

impl Verify for MmaOp<'_> {
    fn verify(self) -> Result {
        let ([a, b], shape) = (factor_types(*self)?, self.shape());
        check_registers(*self, &find_variant(*self, shape, a, false)?)?;
        require!(self, a != B1 || self.b1_op().is_some(), "op requires b1Op attribute");
        check_overflow(*self, a, self.int_overflow_behavior())?;
        let is_row_by_column = (self.layout_a(), self.layout_b()) == (MMALayout::Row, MMALayout::Col);
        require!(
            self,
            is_row_by_column || (shape.m() == 8 && a == F16),
            "requires layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col> for shape {} with element types \
             {a} and {b}. Only m8n8k4 with f16 supports other layouts.",
            sizes(shape)
        );
        Ok(())
    }
}

impl Verify for MmaSpOp<'_> {
    fn verify(self) -> Result {
        let [a, _] = factor_types(*self)?;
        check_registers(*self, &find_variant(*self, self.shape(), a, true)?)?;
        check_overflow(*self, a, self.int_overflow_behavior())
    }
}

/// `depth` is the `k` of a product of 4-bit floats. One of wider floats has half of it.
fn check_scaling(
    op: Op<'_>,
    shape: MMAShapeAttr,
    depth: i32,
    (kind, size, format): (MMABlockScaleKind, ScaleVecSize, BlockScaleFormat),
) -> Result {
    use BlockScaleFormat::{Ue4m3, Ue8m0};
    let name = format!("mma.m16n8k{}", shape.k());
    let is_known = (shape.m(), shape.n()) == (16, 8) && (shape.k() == depth || shape.k() == depth / 2);
    let sparse = if op.is::<MmaSpBlockScaleOp>() { "sparse " } else { "" };
    require!(op, is_known, "unsupported Geom for {sparse}mma with block scaling");
    if shape.k() != depth {
        let fits = (kind, size, format) == (MMABlockScaleKind::Mxf8f6f4, ScaleVecSize::X1, Ue8m0);
        require!(op, fits, "unsupported Kind, ScaleVecSize and BlockScaleFormat attributes for {name}");
        return Ok(());
    }
    let are_narrow = factor_types(op).is_ok_and(|types| types == [E2m1, E2m1]);
    require!(op, are_narrow, "unsupported MMATypes attribute for {name}.(mxf4nvf4|mxf4)");
    match kind {
        MMABlockScaleKind::Mxf4 => {
            require!(op, size == ScaleVecSize::X2, "unsupported ScaleVecSize attribute for {name}.mxf4");
            require!(op, format == Ue8m0, "unsupported BlockScaleFormat attribute for {name}.mxf4");
        }
        MMABlockScaleKind::Mxf4nvf4 => {
            let fits = matches!((size, format), (ScaleVecSize::X2, Ue8m0) | (ScaleVecSize::X4, Ue4m3));
            require!(op, fits, "unsupported ScaleVecSize and BlockScaleFormat attributes for {name}.mxf4nvf4");
        }
        MMABlockScaleKind::Mxf8f6f4 => return Err(op.error(format!("unsupported Kind attribute for {name}"))),
    }
    Ok(())
}

impl Verify for MmaBlockScaleOp<'_> {
    fn verify(self) -> Result {
        check_scaling(*self, self.shape(), 64, (self.kind(), self.scale_vec_size(), self.block_scale_format()))
    }
}

impl Verify for MmaSpBlockScaleOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.ordered_metadata(), "'orderedMetadata' attribute is mandatory");
        check_scaling(*self, self.shape(), 128, (self.kind(), self.scale_vec_size(), self.block_scale_format()))
    }
}

/// The `k` of a warpgroup's product, if the device has one of these types.
fn warpgroup_depth(sum: WGMMATypes, a: WGMMATypes, b: WGMMATypes) -> Option<i32> {
    use WGMMATypes::{B1, Bf16, E4m3, E5m2, F16, F32, S8, S32, Tf32, U8};
    match (sum, a, b) {
        (F32, Tf32, Tf32) => Some(8),
        (F32 | F16, F16, F16) | (F32 | F16, Bf16, Bf16) => Some(16),
        (F32 | F16, E4m3 | E5m2, E4m3 | E5m2) | (S32, S8 | U8, S8 | U8) => Some(32),
        (S32, B1, B1) => Some(256),
        _ => None,
    }
}

impl Verify for WgmmaMmaAsyncOp<'_> {
    fn verify(self) -> Result {
        use WGMMATypes::{Bf16, F16, F32, S32};
        let registers = fields(self.results().ty()).unwrap_or_default();
        if let Some(odd) = registers.iter().find(|&ty| Some(ty) != registers.first()) {
            return Err(self.error(format!("all elements in struct must be same type but there is '{odd}'")));
        }
        let (sum, a, b, shape) = (self.type_d(), self.type_a(), self.type_b(), self.shape());
        require!(self, matches!(sum, F32 | F16 | S32), "does not support the given output type {sum}");
        let negates = self.scale_a() == WGMMAScaleIn::Neg || self.scale_b() == WGMMAScaleIn::Neg;
        require!(self, sum != S32 || !negates, "has s32 output, scaleA and scaleB cannot be neg");
        let depth = warpgroup_depth(sum, a, b);
        let depth = depth.ok_or_else(|| self.error(format!("{sum} += {a} * {b}, it is not supported.")))?;
        require!(self, shape.m() == 64, "shape 'm' must be 64");
        require!(self, shape.k() == depth, "shape 'k' must be {depth} for input type {a}");
        let width = shape.n();
        let step = if sum == S32 && width > 32 { 16 } else { 8 };
        let fits = (8..=256).contains(&width) && width % step == 0;
        require!(self, fits, "has input type {a} n is set to {width}, it is not supported.");
        let (layout_a, layout_b) = (self.layout_a(), self.layout_b());
        require!(
            self,
            matches!(a, F16 | Bf16) || (layout_a, layout_b) == (MMALayout::Row, MMALayout::Col),
            "given layouts layout_a = {layout_a} and layout_b = {layout_b} for input types {a} and {b} requires transpose. \
             However, this is only supported for: f16 and bf16"
        );
        let expected = width as usize / if sum == F16 { 4 } else { 2 };
        let count = registers.len();
        require!(self, count == expected, "results {expected}, however output struct has {count} elements");
        require!(
            self,
            sum == S32 || self.satfinite() != Some(MMAIntOverflow::Satfinite),
            " `satfinite` can be only used with s32 accumulator, however the current accumulator is {sum}"
        );
        Ok(())
    }
}
