//! Ops with a syntax all their own.

use mlirs::text::{Argument, CustomOpSyntax, Delimiter, OpParser, OpPrinter, Operand, RegionStyle};
use mlirs::{Attribute, Op, OpName, OpState, RegionId, Result, Type};

use super::fields::{parse_integers, print_integers};
use crate::stablehlo::types::element;
use crate::stablehlo::{ConstantOp, DIALECT, OptimizationBarrierOp, ReduceOp, ReturnOp, WhileOp};

/// A region whose arguments the op has written.
const BODY: RegionStyle = RegionStyle::new().without_arguments();

/// A quantized constant's type is not that of its value, so it is written as in the generic form.
impl CustomOpSyntax for ConstantOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        if p.eat("(") {
            p.expect(")")?;
            if p.eat("<") {
                p.attr_dict(state)?;
                p.expect(">")?;
            }
            p.attr_dict(state)?;
            [":", "(", ")", "->"].into_iter().try_for_each(|word| p.expect(word))?;
            state.result_types.push(p.ty()?);
            return Ok(());
        }
        p.attr_dict(state)?;
        let mark = p.mark();
        let value = p.attribute()?;
        let ty = value.ty().filter(|ty| ty.is_shaped());
        state.result_types.push(ty.ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?);
        state.set_attribute("value", value);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        if self.value().ty() == Some(self.output().ty()) {
            p.attr_dict(*self, &["value"]);
            p.text(" ");
            return p.attribute(self.value());
        }
        p.text("() <{value = ");
        p.attribute(self.value());
        p.text("}>");
        p.attr_dict(*self, &["value"]);
        p.text(" : () -> ");
        p.ty(self.output().ty());
    }
}

impl CustomOpSyntax for OptimizationBarrierOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.attr_dict(state)?;
        let operands = p.operands()?;
        if operands.is_empty() {
            return if p.eat("(") { p.expect(")") } else { Ok(()) };
        }
        p.expect(":")?;
        let (inputs, results) = parse_paired_types(p)?;
        state.result_types.extend(results);
        p.resolve_all(state, &operands, &inputs)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.attr_dict(*self, &[]);
        if self.operand().is_empty() {
            return p.text("()");
        }
        p.text(" ");
        p.operands(self.operand());
        print_paired_types(p, *self);
    }
}

/// Reads the types that operands and results share, or else a function type.
fn parse_paired_types(p: &mut OpParser<'_>) -> Result<(Vec<Type>, Vec<Type>)> {
    if p.is_at("(") {
        return p.function_type().map(|(inputs, results)| (inputs.to_vec(), results.to_vec()));
    }
    p.types().map(|types| (types.clone(), types))
}

fn print_paired_types(p: &mut OpPrinter<'_>, op: Op<'_>) {
    p.text(" : ");
    if op.operands().types().eq(op.results().types()) {
        p.types(op.operands().types());
    } else {
        p.functional_type(op.operands().types(), op.results().types());
    }
}

impl CustomOpSyntax for WhileOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut carried = Vec::new();
        let mut inits = Vec::new();
        p.list(Delimiter::Paren, |p| {
            carried.push(p.argument()?);
            p.expect("=")?;
            p.operand().map(|init| inits.push(init))
        })?;
        let mut types = Vec::new();
        if !inits.is_empty() {
            p.expect(":")?;
            let (inputs, results) = parse_paired_types(p)?;
            state.result_types.extend(results);
            types = inputs;
        }
        p.resolve_all(state, &inits, &types)?;
        p.attr_dict_with_keyword(state)?;
        let carried: Vec<Argument> = carried.into_iter().zip(types).map(|(name, ty)| name.with_type(ty)).collect();
        for keyword in ["cond", "do"] {
            p.expect(keyword)?;
            state.regions.push(p.region(&carried)?);
        }
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text("(");
        p.separated(self.body().arguments().zip(self.operand()), |p, (argument, init)| {
            p.operand(argument);
            p.text(" = ");
            p.operand(init);
        });
        p.text(")");
        if !self.operand().is_empty() {
            print_paired_types(p, *self);
        }
        p.attr_dict_with_keyword(*self, &[]);
        p.newline();
        p.text("cond ");
        p.region(self.cond(), BODY);
        p.text(" do ");
        p.region(self.body(), BODY);
    }
}

/// Whether `applies` may name this kind of op.
fn is_combiner(name: OpName) -> bool {
    name.dialect() == Some(DIALECT.get()) && name.implements("IsCommutative")
}

impl<'a> ReduceOp<'a> {
    /// The one op of the body, if its name says all there is to say about the body.
    fn sole_combiner(self) -> Option<Op<'a>> {
        let body = self.body().single_block()?;
        let combiner = body.first_op().filter(|op| is_combiner(op.name()))?;
        let end = combiner.next()?.downcast::<ReturnOp>()?;
        let scalar = Type::tensor(&[], element(self.inputs().first()?.ty()), None).ok()?;
        let is_plain = self.inputs().len() == 1
            && combiner.operands().eq(body.arguments())
            && end.operands().eq(combiner.results())
            && combiner.operands().chain(combiner.results()).all(|value| value.ty() == scalar)
            && combiner.discardable_attributes().is_empty()
            && end.discardable_attributes().is_empty();
        is_plain.then_some(combiner)
    }
}

/// The body that `applies` stands for.
fn combining_region(p: &mut OpParser<'_>, state: &OpState, combiner: OpName, scalar: Type) -> RegionId {
    let region = p.empty_region();
    let module = p.module_mut();
    let block = module.append_block(region, &[(scalar, state.location); 2]);
    let mut combine = OpState::new(combiner, state.location);
    combine.operands.extend(module.block(block).arguments().ids());
    combine.result_types.push(scalar);
    let combined = module.create_op(mlirs::InsertionPoint::End(block), &combine);
    let mut end = OpState::new(ReturnOp::op_name(), state.location);
    end.operands.push(module.op(combined).result(0).id());
    module.create_op(mlirs::InsertionPoint::End(block), &end);
    region
}

/// Reads `(%input init: %start), …`, and gives all inputs and then all starts.
fn parse_reduced(p: &mut OpParser<'_>) -> Result<Vec<Operand>> {
    let mut inputs = Vec::new();
    let mut starts = Vec::new();
    while p.eat("(") {
        inputs.push(p.operand()?);
        p.expect("init")?;
        p.expect(":")?;
        starts.push(p.operand()?);
        p.expect(")")?;
        p.eat(",");
    }
    inputs.append(&mut starts);
    Ok(inputs)
}

/// Reads `reducer(%a: T, %b: T) … {…}`, which pairs each running value with its element.
fn parse_reducer(p: &mut OpParser<'_>) -> Result<RegionId> {
    p.expect("reducer")?;
    let mut running = Vec::new();
    let mut elements = Vec::new();
    while p.eat("(") {
        running.push(p.typed_argument(false)?);
        p.expect(",")?;
        elements.push(p.typed_argument(false)?);
        p.expect(")")?;
    }
    running.append(&mut elements);
    p.region(&running)
}

impl CustomOpSyntax for ReduceOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let operands = parse_reduced(p)?;
        let mut combiner = None;
        if p.eat("applies") {
            let mark = p.mark();
            let word = p.keyword()?;
            combiner = DIALECT.get().ops().iter().copied().find(|name| name.as_str() == word && is_combiner(*name));
            if combiner.is_none() {
                let message = "expected the inner-op to be a commutative binary-op from the stablehlo dialect, with \
                               zero region, producing single result";
                return Err(p.error_at(mark, message));
            }
        }
        ["across", "dimensions", "="].into_iter().try_for_each(|word| p.expect(word))?;
        state.set_attribute("dimensions", Attribute::i64_array(&parse_integers(p)?));
        p.attr_dict(state)?;
        p.expect(":")?;
        let mark = p.mark();
        let (inputs, results) = p.function_type()?;
        state.result_types.extend_from_slice(results);
        p.resolve_all(state, &operands, inputs)?;
        let body = match (combiner, inputs.first()) {
            (None, _) => parse_reducer(p)?,
            (Some(_), None) => return Err(p.error_at(mark, "input types list cannot be empty")),
            (Some(combiner), Some(&input)) => {
                let scalar = p.locate(mark, Type::tensor(&[], element(input), None))?;
                combining_region(p, state, combiner, scalar)
            }
        };
        state.regions.push(body);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.separated(self.inputs().zip(self.init_values()), |p, (input, start)| {
            p.text("(");
            p.operand(input);
            p.text(" init: ");
            p.operand(start);
            p.text(")");
        });
        let combiner = self.sole_combiner();
        if let Some(combiner) = combiner {
            p.text(" applies ");
            p.text(combiner.name().as_str());
        }
        p.text(" across dimensions = ");
        print_integers(p, self.dimensions().integers());
        p.attr_dict(*self, &["dimensions"]);
        p.text(" : ");
        p.functional_type(self.operands().types(), self.results().types());
        if combiner.is_some() {
            return;
        }
        p.newline();
        p.text(" reducer");
        let arguments = self.body().arguments();
        for (running, element) in arguments.zip(arguments.after(self.inputs().len())) {
            p.text("(");
            p.typed_argument(running);
            p.text(", ");
            p.typed_argument(element);
            p.text(") ");
        }
        p.text(" ");
        p.region(self.body(), BODY);
    }
}
