//! What `LinalgNamedOps.td` says of a named op: its loops, subscripts and body.

use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::interfaces::structured::{IteratorType, operand_shape};
use mlirs::{AffineExpr, Attribute, Context, OpName, Type};

use super::attributes::maps_attribute;

const TRAIT: &str = "LinalgDefinition";

/// A loop counter, plus another if the subscript is a sliding window.
type Subscript = (usize, Option<usize>);

pub(super) struct Definition {
    /// `None` if there is a loop for each dimension of the destination.
    loop_count: Option<usize>,
    subscripts: Vec<Vec<Subscript>>,
    /// The words of the body, each function before its arguments.
    pub body: Vec<String>,
    /// The maps without strides or dilations, if it has fixed loops. Most ops have just these.
    pub usual_maps: Option<Attribute>,
}

impl Definition {
    pub fn exists(name: OpName) -> bool {
        name.spec().is_some_and(|spec| spec.native_trait(TRAIT).is_some())
    }

    pub fn of(cx: &Context, name: OpName) -> Option<&Self> {
        cx.derived_for_op(name, || Self::read(name)).as_ref()
    }

    fn read(name: OpName) -> Option<Self> {
        let [loops, subscripts, body] = &name.spec()?.native_trait(TRAIT)?.arguments[..] else { return None };
        let loops = loops.strip_prefix("loops ")?;
        let subscript = |text: &str| {
            let mut counters = text.split('+').map(|letter| loops.find(letter));
            Some((counters.next()??, counters.next().flatten()))
        };
        let operand =
            |text: &str| text.split([' ', '[']).filter(|word| !word.is_empty()).filter_map(subscript).collect();
        let mut definition = Self {
            usual_maps: None,
            loop_count: (loops != "*").then_some(loops.len()),
            subscripts: subscripts.split_terminator(']').map(operand).collect(),
            body: body.split([' ', '(', ')']).filter(|word| !word.is_empty()).map(String::from).collect(),
        };
        definition.usual_maps = definition.loop_count.map(|_| maps_attribute(&definition.maps(&[], &|_| None)));
        Some(definition)
    }

    pub fn operand_count(&self) -> usize {
        self.subscripts.len()
    }

    /// The maps of an op with operands of these types, whose attributes `attribute` looks up.
    pub fn maps(&self, types: &[Type], attribute: &dyn Fn(&str) -> Option<Attribute>) -> Vec<Map> {
        let Some(loop_count) = self.loop_count else {
            let rank = types.last().map_or(0, |&ty| operand_shape(ty).len());
            let map =
                |&ty: &Type| if operand_shape(ty).is_empty() { Map::new(rank, 0, []) } else { Map::identity(rank) };
            return types.iter().map(map).collect();
        };
        let scaled = |counter: usize, factors: &str, window: u64| {
            let factors = attribute(factors).and_then(Attribute::as_dense).filter(|factors| window < factors.len());
            dim(counter) * constant(factors.and_then(|factors| factors.get(window)?.as_i64()).unwrap_or(1))
        };
        let mut windows = 0..;
        let mut expression = |&(counter, offset): &Subscript| -> AffineExpr {
            let Some(offset) = offset else { return dim(counter) };
            let window = windows.next().unwrap_or_default();
            scaled(counter, "strides", window) + scaled(offset, "dilations", window)
        };
        let map = |subscripts: &Vec<Subscript>| {
            Map::new(loop_count, 0, subscripts.iter().map(&mut expression).collect::<Vec<_>>())
        };
        self.subscripts.iter().map(map).collect()
    }

    /// The kinds of its loops, for a destination of this rank.
    pub fn iterators(&self, rank: usize) -> Vec<IteratorType> {
        let Some(loop_count) = self.loop_count else { return vec![IteratorType::Parallel; rank] };
        let mut iterators = vec![IteratorType::Reduction; loop_count];
        for &(counter, _) in self.subscripts.last().into_iter().flatten() {
            iterators[counter] = IteratorType::Parallel;
        }
        iterators
    }
}
