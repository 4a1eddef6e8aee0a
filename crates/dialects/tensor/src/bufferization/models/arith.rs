//! The models of the `arith` ops.

use hashbrown::HashMap;
use mlirs::{Attribute, InsertionPoint, Name, SymbolTable, TypeKind};

use super::super::buffers::buffer_type;
use super::super::{AttachBufferizable, arith, memref, shape_of};
use super::*;

pub(crate) fn attach(_: mlirs::Dialect) {
    arith::ConstantOp::op_name().attach_bufferizable(&Constant);
    arith::SelectOp::op_name().attach_bufferizable(&Plain {
        uses: |op, operand| match operand {
            0 => only_reads(op, operand),
            _ => OperandUse::default().aliased_by(op.result(0), Aliasing::MaybeEquivalent),
        },
        ty: selected_type,
        rewrite: select,
    });
    arith::IndexCastOp::op_name().attach_bufferizable(&Plain { uses: passes_on, ty: recast_type, rewrite: index_cast });
}

fn selected_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    let choices = value.defining_op().into_iter().flat_map(|op| op.operands().after(1));
    types.join(value, choices, "true and false operands have")
}

fn select(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    if b.op(op).operand(0).ty() != Type::I1 {
        return Err(b.op(op).error("only i1 condition values are supported"));
    }
    let operands = operand_buffers(b, op)?;
    let choices = [operands[1], operands[2]].map(|buffer| b.value(buffer));
    let ty = b.types.join(b.op(op).result(0), choices, "true and false operands have")?;
    let first = b.buffer_as(operands[1], ty)?;
    let second = b.buffer_as(operands[2], ty)?;
    let new = arith::SelectOp::build(b.rewriter(), operands[0], first, second);
    replace_by(b, op, new)
}

fn recast_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    let source = types.of(value.defining_op().map_or(value, |op| op.operand(0)))?;
    let layout = if let TypeKind::MemRef { layout, .. } = *source.kind() { layout } else { None };
    buffer_type(value.ty(), layout, source.memory_space())
}

fn index_cast(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let ty = recast_type(b.op(op).result(0), &b.types)?;
    let source = b.operand_buffer(op, 0)?;
    let new = arith::IndexCastOp::build(b.rewriter(), ty, source);
    replace_by(b, op, new)
}

/// For each symbol table that has needed one, its constant globals.
#[derive(Default)]
pub(crate) struct Globals(HashMap<OpId, GlobalTable>);

struct GlobalTable {
    symbols: SymbolTable,
    /// By elements, type and alignment.
    names: HashMap<(Attribute, Type, Option<Attribute>), Name>,
}

impl GlobalTable {
    fn new(table: Op<'_>) -> Self {
        let mut names = HashMap::new();
        let globals = table.regions().flat_map(|region| region.ops()).filter(|op| op.is::<memref::GlobalOp>());
        for global in globals.filter(|global| global.attribute("constant").is_some()) {
            let ty = global.attribute("type").and_then(Attribute::as_type);
            if let (Some(elements), Some(ty), Some(name)) =
                (global.attribute("initial_value"), ty, global.symbol_name())
            {
                names.entry((elements, ty, global.attribute("alignment"))).or_insert(name);
            }
        }
        Self { symbols: SymbolTable::new(table), names }
    }
}

/// A constant becomes a global.
struct Constant;

impl Bufferizable for Constant {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        only_reads(op, operand)
    }

    fn is_writable(&self, _: Value<'_>, _: &Analysis<'_>) -> bool {
        false
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        types.fresh(value)
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let bytes = b.options().buffer_alignment;
        let alignment = (bytes != 0).then(|| Attribute::integer(Type::I64, i64::from(bytes)));
        let op = b.rewriter.op(id);
        let ty = b.types.fresh(op.result(0))?;
        let table = op.nearest_symbol_table();
        let body = table.and_then(|table| table.region(0).entry_block());
        let (Some(table), Some(body), Some(elements)) = (table, body, op.attribute("value")) else {
            return Err(op.error("needs a module for its global"));
        };
        let known = b.globals.0.entry(table.id()).or_insert_with(|| GlobalTable::new(table));
        let body = body.id();
        let name = *known.names.entry((elements, ty, alignment)).or_insert_with(|| {
            let sizes: Vec<String> = shape_of(ty).iter().map(i64::to_string).collect();
            let name = format!("__constant_{}x{}", sizes.join("x"), ty.element_type_or_self());
            let mut state = OpState::new(memref::GlobalOp::op_name(), b.rewriter.location());
            state.set_attribute("sym_name", Attribute::string(name));
            state.set_attribute("sym_visibility", Attribute::string("private"));
            state.set_attribute("type", ty);
            state.set_attribute("initial_value", elements);
            state.set_attribute("constant", Attribute::UNIT);
            if let Some(alignment) = alignment {
                state.set_attribute("alignment", alignment);
            }
            let global = b.rewriter.module_mut().create_op(InsertionPoint::Start(body), &state);
            known.symbols.insert(b.rewriter.module_mut(), global)
        });
        let new = memref::GetGlobalOp::build(b.rewriter(), ty, name);
        replace_by(b, id, new)
    }
}
