//! The syntax of kernels, and of the region for one lane.

use mlirs::support::syntax::{SEGMENTS, exactly, print_bracketed_results, terminated_region};
use mlirs::text::{Argument, CustomOpSyntax, Delimiter, OpParser, OpPrinter, Operand, RegionStyle};
use mlirs::{Attribute, Dictionary, Op, OpState, Result, Type, Value, Values};

use super::super::{FuncOp, KERNEL, LaunchOp, WORKGROUP_ATTRIBUTIONS, WarpExecuteOnLane0Op, YieldOp, is_kernel};
use super::directives::{parse_async, print_async};

const WORKGROUP_DICTIONARIES: &str = "workgroup_attrib_attrs";
const PRIVATE_DICTIONARIES: &str = "private_attrib_attrs";

/// Reads `keyword(%buffer : type, …)`, if it is next.
fn parse_buffers(p: &mut OpParser<'_>, keyword: &str, allows_attributes: bool) -> Result<Vec<Argument>> {
    let mut buffers = Vec::new();
    if p.eat(keyword) {
        p.list(Delimiter::Paren, |p| p.typed_argument(allows_attributes).map(|buffer| buffers.push(buffer)))?;
    }
    Ok(buffers)
}

fn print_buffers(p: &mut OpPrinter<'_>, keyword: &str, buffers: Values<'_>, dictionaries: Option<Attribute>) {
    if buffers.is_empty() {
        return;
    }
    let dictionaries = dictionaries.and_then(Attribute::as_array).unwrap_or_default();
    write!(p, " {keyword}(");
    p.separated(buffers.enumerate(), |p, (index, buffer)| {
        p.operand(buffer);
        p.text(" : ");
        p.ty(buffer.ty());
        if let Some(dictionary) = dictionaries.get(index).and_then(|entry| entry.downcast::<Dictionary>()) {
            p.entries(dictionary.entries().iter().copied(), " {");
        }
    });
    p.text(")");
}

fn count_workgroup_buffers(state: &mut OpState, buffers: &[Argument]) {
    state.set_attribute(WORKGROUP_ATTRIBUTIONS, Attribute::integer(Type::I64, buffers.len() as i64));
}

impl CustomOpSyntax for FuncOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.set_attribute("sym_name", p.symbol_name()?);
        let start = p.mark();
        let has_names = p.eat("(") && p.is_at_value();
        p.rewind(start);
        let signature = p.signature(false)?;
        if !has_names && !signature.arguments.is_empty() {
            return Err(p.error_at(start, "gpu.func requires named arguments"));
        }
        state.set_attribute("function_type", Type::function(&signature.argument_types(), &signature.result_types()));
        signature.store_attributes(state);
        let workgroup = parse_buffers(p, "workgroup", true)?;
        let private = parse_buffers(p, "private", true)?;
        count_workgroup_buffers(state, &workgroup);
        for (name, buffers) in [(WORKGROUP_DICTIONARIES, &workgroup), (PRIVATE_DICTIONARIES, &private)] {
            if buffers.iter().any(|buffer| !buffer.attributes.is_empty()) {
                let dictionaries: Vec<Attribute> = buffers.iter().map(|buffer| buffer.attributes.into()).collect();
                state.set_attribute(name, Attribute::array(&dictionaries));
            }
        }
        if p.eat("kernel") {
            state.set_attribute(KERNEL, Attribute::UNIT);
        }
        p.attr_dict_with_keyword(state)?;
        state.regions.push(p.region(&[signature.arguments, workgroup, private].concat())?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.symbol_name(self.symbol_name().unwrap_or_else(|| "".into()));
        let (inputs, results) = self.function_type().as_function().unwrap_or_default();
        p.signature(*self, inputs, false, results);
        let arguments = self.kernel_arguments();
        print_buffers(p, "workgroup", arguments.workgroup, self.attribute(WORKGROUP_DICTIONARIES));
        print_buffers(p, "private", arguments.private, self.attribute(PRIVATE_DICTIONARIES));
        if is_kernel(*self) {
            p.text(" kernel");
        }
        let signature = ["sym_name", "function_type", "arg_attrs", "res_attrs"];
        let keywords = [KERNEL, WORKGROUP_ATTRIBUTIONS, WORKGROUP_DICTIONARIES, PRIVATE_DICTIONARIES];
        p.attr_dict_with_keyword(*self, &[signature, keywords].concat());
        p.text(" ");
        p.region(self.body(), RegionStyle::new().without_arguments());
    }
}

/// `(%x, %y, %z) in (%size_x = %a, %size_y = %b, %size_z = %c)`.
#[derive(Default)]
struct Level {
    ids: Vec<Argument>,
    sizes: Vec<Argument>,
    operands: Vec<Operand>,
}

fn parse_level(p: &mut OpParser<'_>) -> Result<Level> {
    let mut level = Level::default();
    let start = p.mark();
    p.list(Delimiter::Paren, |p| p.argument().map(|id| level.ids.push(id.with_type(Type::INDEX))))?;
    if level.ids.len() != 3 {
        return Err(p.error_at(start, format!("expected 3 arguments, but got {}", level.ids.len())));
    }
    p.expect("in")?;
    for opening in ["(", ",", ","] {
        p.expect(opening)?;
        level.sizes.push(p.argument()?.with_type(Type::INDEX));
        p.expect("=")?;
        level.operands.push(p.operand()?);
    }
    p.expect(")")?;
    Ok(level)
}

fn print_level(p: &mut OpPrinter<'_>, keyword: &str, op: LaunchOp<'_>, starts: [usize; 2], operands: [Value<'_>; 3]) {
    let [ids, sizes] = starts.map(|start| op.body().arguments().slice(start..start + 3));
    write!(p, " {keyword}(");
    p.operands(ids);
    p.text(") in (");
    p.separated(sizes.zip(operands), |p, (size, operand)| {
        p.operand(size);
        p.text(" = ");
        p.operand(operand);
    });
    p.text(")");
}

impl CustomOpSyntax for LaunchOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (token, dependencies) = parse_async(p)?;
        p.resolve_all_as(state, &dependencies, super::super::AsyncTokenType::get().into())?;
        state.result_types.extend(token);
        let cluster = if p.eat("clusters") { parse_level(p)? } else { Level::default() };
        p.expect("blocks")?;
        let grid = parse_level(p)?;
        p.expect("threads")?;
        let block = parse_level(p)?;
        p.resolve_all_as(state, &[grid.operands, block.operands, cluster.operands].concat(), Type::INDEX)?;
        let has_shared_memory = p.eat("dynamic_shared_memory_size");
        if has_shared_memory {
            let size = p.operand()?;
            p.resolve_all_as(state, &[size], Type::I32)?;
        }
        let mut segments = [1; 11];
        segments[0] = dependencies.len();
        segments[7..10].fill(usize::from(!cluster.ids.is_empty()));
        segments[10] = usize::from(has_shared_memory);
        state.set_operand_segments(&segments);
        for name in ["module", "function"] {
            if p.eat(name) {
                p.expect("(")?;
                state.set_attribute(name, p.attribute()?);
                p.expect(")")?;
            }
        }
        let workgroup = parse_buffers(p, "workgroup", false)?;
        let private = parse_buffers(p, "private", false)?;
        count_workgroup_buffers(state, &workgroup);
        let arguments = [grid.ids, block.ids, grid.sizes, block.sizes, cluster.ids, cluster.sizes, workgroup, private];
        state.regions.push(p.region(&arguments.concat())?);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        if self.async_token().is_some() || !self.async_dependencies().is_empty() {
            p.text(" ");
            print_async(p, self.async_token().is_some(), self.async_dependencies());
        }
        let sizes = self.sizes();
        if let Some(cluster) = sizes.cluster {
            print_level(p, "clusters", self, [Self::CLUSTER_ID, Self::CLUSTER_SIZE], cluster);
        }
        print_level(p, "blocks", self, [Self::BLOCK_ID, Self::GRID_SIZE], sizes.grid);
        print_level(p, "threads", self, [Self::THREAD_ID, Self::BLOCK_SIZE], sizes.block);
        if let Some(size) = sizes.shared_bytes {
            p.text(" dynamic_shared_memory_size ");
            p.operand(size);
        }
        for (keyword, name) in [("module", self.module()), ("function", self.function())] {
            if let Some(name) = name {
                write!(p, " {keyword}(");
                p.symbol_name(name);
                p.text(")");
            }
        }
        let arguments = self.kernel_arguments();
        print_buffers(p, "workgroup", arguments.workgroup, None);
        print_buffers(p, "private", arguments.private, None);
        p.text(" ");
        p.region(self.body(), RegionStyle::new().without_arguments());
        p.attr_dict(*self, &[SEGMENTS, WORKGROUP_ATTRIBUTIONS, "module", "function"]);
    }
}

impl CustomOpSyntax for WarpExecuteOnLane0Op<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let lane = p.operand_list(Delimiter::Paren)?;
        let lane = exactly(p, 1, lane)?;
        p.expect("[")?;
        state.set_attribute("warp_size", Attribute::integer(Type::I64, p.integer()?));
        p.expect("]")?;
        p.resolve_all_as(state, &lane, Type::INDEX)?;
        if p.eat("args") {
            p.expect("(")?;
            let operands = p.operands()?;
            p.expect(":")?;
            let types = p.types()?;
            p.expect(")")?;
            p.resolve_all(state, &operands, &types)?;
        }
        state.result_types.extend(p.optional_arrow_types()?);
        terminated_region(p, state, &[], YieldOp::op_name())?;
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let op: Op<'_> = *self;
        p.text("(");
        p.operand(self.laneid());
        write!(p, ")[{}]", self.warp_size());
        if !self.args().is_empty() {
            p.text(" args(");
            p.operands(self.args());
            p.text(" : ");
            p.types(self.args().types());
            p.text(")");
        }
        print_bracketed_results(p, op);
        p.text(" ");
        p.region(self.warp_region(), RegionStyle::new().terminator(!op.results().is_empty()));
        p.attr_dict(op, &["warp_size"]);
    }
}
