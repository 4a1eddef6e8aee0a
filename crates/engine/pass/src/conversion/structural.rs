//! Converting the types of an op that only passes values on, whatever number of types each becomes.

use mlirs_ir::{
    Attribute, Block, BlockId, Build, CallOpInterface, InsertionPoint, Op, OpId, OpState, Region, Type, Values,
};
use mlirs_spec::{Arity, ValueSpec};

use super::types::{FUNCTION_TYPE, signature, types_in};
use super::{ConversionRewriter, Failure, PatternResult};

pub(super) fn convert(rewriter: &mut ConversionRewriter<'_>, id: OpId) -> PatternResult {
    let op = rewriter.op(id);
    let flags = op.flags();
    let leaves_region = op.name().implements("ReturnLike") || op.name().implements("RegionBranchTerminatorOpInterface");
    let names_function = flags.is_constant && op.results().types().all(|ty| ty.as_function().is_some());
    let is_call = op.interface::<dyn CallOpInterface>().is_some();
    if flags.is_function || flags.is_branch || flags.is_region_branch || leaves_region || names_function || is_call {
        return rewriter.try_convert_types(id);
    }
    Err(Failure::mismatch("the op is no function, call, branch, loop or return"))
}

impl ConversionRewriter<'_> {
    /// Converts every type of an op: of its operands, results and block arguments, and its signature if it is a
    /// function. The op keeps its id unless a result becomes several or none. Gives `None`, and changes nothing, if
    /// the types are legal already or the op cannot take the new ones.
    pub fn convert_types(&mut self, op: OpId) -> Option<()> {
        self.try_convert_types(op).ok()
    }

    fn try_convert_types(&mut self, id: OpId) -> PatternResult {
        let op = self.op(id);
        let mut is_legal = true;
        for ty in types_in(op) {
            is_legal &= self.expanded_type(ty)? == [ty];
        }
        if is_legal {
            return Err(Failure::mismatch("its types are legal already"));
        }
        let mut state = self.converted_state(op)?;
        let keeps_results = op.results().types().all(|ty| self.expansion(ty).len() == 1);
        let blocks: Vec<BlockId> = op.regions().flat_map(Region::blocks).map(Block::id).collect();

        self.set_insertion_point(InsertionPoint::Before(id));
        state.operands = self.converted_operands(id).into();
        for block in blocks {
            self.convert_block_arguments(block);
        }
        if keeps_results {
            self.modify(id, |module| {
                module.set_operands(id, &state.operands);
                for (slot, &value) in state.properties.iter().enumerate() {
                    module.set_property(id, slot, value);
                }
                module.set_discardable_attributes(id, mlirs_ir::Dictionary::new(&state.discardable));
            });
            for (result, &ty) in self.op(id).results().ids().into_iter().zip(&state.result_types).rev() {
                self.retype(result, ty);
            }
            return Ok(());
        }
        let new = self.create(&state);
        for index in 0..self.op(id).region_count() {
            let (from, to) = (self.op(id).region(index).id(), self.op(new).region(index).id());
            self.move_blocks(from, to);
        }
        self.replace_op_with_parts(id, &self.op(new).results().ids());
        Ok(())
    }

    /// All that the converted op has, but for its operands and the content of its regions.
    fn converted_state(&self, op: Op<'_>) -> PatternResult<OpState> {
        let mut state = OpState::from_op(op);
        state.result_types = op.results().types().flat_map(|ty| self.expansion(ty)).collect();
        match op.name().spec() {
            Some(spec) => {
                let mut operand_sizes = Vec::new();
                for (index, group) in spec.operands.iter().enumerate() {
                    operand_sizes.push(self.group_size(group, op.operand_group(index))?);
                    let lists = op.operand_lists(index).into_iter().map(|list| self.part_count(list));
                    state.set_operand_list_sizes(index, &lists.collect::<Vec<_>>());
                }
                state.set_operand_segments(&operand_sizes);
                let mut result_sizes = Vec::new();
                for (index, group) in spec.results.iter().enumerate() {
                    result_sizes.push(self.group_size(group, op.result_group(index))?);
                }
                state.set_result_segments(&result_sizes);
            }
            None if op.has_regions() && state.result_types.len() != op.results().len() => {
                return Err(Failure::mismatch("an unregistered op with regions cannot change its number of results"));
            }
            None => {}
        }

        if let Some(ty) = signature(op) {
            replace_attribute(&mut state, FUNCTION_TYPE, self.try_converted_type(ty)?.into());
            if let Some((inputs, results)) = ty.as_function() {
                self.spread_attributes(&mut state, "arg_attrs", inputs.iter().copied());
                self.spread_attributes(&mut state, "res_attrs", results.iter().copied());
            }
        } else if let Some(call) = op.interface::<dyn CallOpInterface>() {
            self.spread_attributes(&mut state, "arg_attrs", call.arg_operands().types());
            self.spread_attributes(&mut state, "res_attrs", op.results().types());
        }
        Ok(state)
    }

    fn part_count(&self, values: Values<'_>) -> usize {
        values.types().map(|ty| self.expansion(ty).len()).sum()
    }

    fn group_size(&self, group: &ValueSpec, values: Values<'_>) -> PatternResult<usize> {
        let size = self.part_count(values);
        if size != values.len() && matches!(group.arity, Arity::Single | Arity::Optional) {
            return Err(Failure::mismatch(format!("its '{}' is one value, and would become {size}", group.name)));
        }
        Ok(size)
    }

    /// What is said of an argument or a result is said of each of its parts.
    fn spread_attributes(&self, state: &mut OpState, name: &str, types: impl Iterator<Item = Type>) {
        let Some(old) = state.attribute(name).and_then(Attribute::as_array) else { return };
        let spread = old.iter().zip(types).flat_map(|(&each, ty)| std::iter::repeat_n(each, self.expansion(ty).len()));
        replace_attribute(state, name, Attribute::array(&spread.collect::<Vec<_>>()));
    }
}

fn replace_attribute(state: &mut OpState, name: &str, value: Attribute) {
    state.discardable.retain(|entry| entry.name != name);
    state.set_attribute(name, value);
}
