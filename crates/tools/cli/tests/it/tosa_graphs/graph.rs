//! A function of `tosa` ops under construction, with the value of each tensor.

use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    F32,
    I1,
    I8,
    I16,
    I32,
}

impl Element {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn range(self) -> (f64, f64) {
        match self {
            Self::F32 => (f64::MIN, f64::MAX),
            Self::I1 => (0.0, 1.0),
            Self::I8 => (-128.0, 127.0),
            Self::I16 => (-32768.0, 32767.0),
            Self::I32 => (i32::MIN.into(), i32::MAX.into()),
        }
    }

    pub fn saturate(self, value: f64) -> f64 {
        value.clamp(self.range().0, self.range().1)
    }

    pub fn literal(self, value: f64) -> String {
        match self {
            Self::F32 => format!("{value:?}"),
            Self::I1 => (value != 0.0).to_string(),
            _ => (value as i64).to_string(),
        }
    }
}

/// A tensor, or the entries of a `!tosa.shape`.
#[derive(Clone, Debug)]
pub struct Array {
    pub name: String,
    pub ty: String,
    pub element: Element,
    pub shape: Vec<i64>,
    pub data: Vec<f64>,
}

impl Array {
    /// The element at an index, if the tensor has it.
    pub fn get(&self, index: &[i64]) -> Option<f64> {
        let is_inside = index.iter().zip(&self.shape).all(|(at, &size)| (0..size).contains(at));
        is_inside.then(|| self.at(index))
    }

    /// The element at an index, with dimensions of size 1 repeated.
    pub fn at(&self, index: &[i64]) -> f64 {
        let position =
            index.iter().zip(&self.shape).fold(0, |position, (&at, &size)| position * size + at.min(size - 1));
        self.data[position as usize]
    }
}

/// Every index of a shape, in row-major order.
pub fn indices(shape: &[i64]) -> Vec<Vec<i64>> {
    let extend = |prefixes: Vec<Vec<i64>>, &size: &i64| {
        prefixes.iter().flat_map(|prefix| (0..size).map(move |at| [prefix, &[at][..]].concat())).collect()
    };
    shape.iter().fold(vec![Vec::new()], extend)
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub type Step = fn(&mut Graph);

pub struct Graph {
    pub random: fastrand::Rng,
    pub inputs: Vec<Array>,
    pub outputs: Vec<Array>,
    /// The results that are exact and small, so that whatever is computed from them is exact too.
    reusable: Vec<Array>,
    is_dynamic: bool,
    body: String,
    count: usize,
}

impl Graph {
    pub fn new(seed: u64, is_dynamic: bool) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { random, inputs: vec![], outputs: vec![], reusable: vec![], is_dynamic, body: String::new(), count: 0 }
    }

    pub fn text(&self) -> String {
        let arguments = listed(self.inputs.iter().map(|input| format!("{}: {}", input.name, input.ty)));
        let names = listed(self.outputs.iter().map(|output| &output.name));
        let types = listed(self.outputs.iter().map(|output| &output.ty));
        format!("func.func @main({arguments}) -> ({types}) {{\n{}  return {names} : {types}\n}}\n", self.body)
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    pub fn numbers(&mut self, count: usize, range: std::ops::RangeInclusive<i64>) -> Vec<i64> {
        (0..count).map(|_| self.random.i64(range.clone())).collect()
    }

    pub fn line(&mut self, text: &str) {
        writeln!(self.body, "  {text}").unwrap();
    }

    pub fn array(&mut self, element: Element, shape: &[i64], data: Vec<f64>, may_be_dynamic: bool) -> Array {
        self.count += 1;
        let size = |size: &i64| if may_be_dynamic && self.is_dynamic { "?x".to_owned() } else { format!("{size}x") };
        let ty = format!("tensor<{}{}>", shape.iter().map(size).collect::<String>(), element.name());
        Array { name: format!("%{}", self.count), ty, element, shape: shape.to_vec(), data }
    }

    pub fn argument(&mut self, element: Element, shape: &[i64], data: &[i64]) -> Array {
        let unit = if element == Element::F32 { 0.25 } else { 1.0 };
        let array = self.array(element, shape, data.iter().map(|&number| number as f64 * unit).collect(), true);
        self.inputs.push(array.clone());
        array
    }

    /// A new argument, or now and then a constant with one value throughout.
    pub fn fresh(&mut self, element: Element, shape: &[i64]) -> Array {
        if self.random.usize(..6) == 0 {
            let value = self.random.i64(0..=if element == Element::I1 { 1 } else { 2 });
            return self.constant(element, shape, value as f64);
        }
        let range = match element {
            Element::F32 => -12..=12,
            Element::I32 => -2000..=2000,
            _ => element.range().0 as i64..=element.range().1 as i64,
        };
        let data = self.numbers(shape.iter().product::<i64>() as usize, range);
        self.argument(element, shape, &data)
    }

    /// An earlier result if one fits, and else something fresh.
    pub fn operand(&mut self, elements: &[Element], ranks: std::ops::RangeInclusive<usize>) -> Array {
        let fits = |array: &&Array| elements.contains(&array.element) && ranks.contains(&array.shape.len());
        if let Some(earlier) = self.reusable.iter().rfind(fits).filter(|_| self.random.usize(..4) > 0) {
            return earlier.clone();
        }
        let (element, rank) = (self.one_of(elements), self.random.usize(ranks));
        let shape = self.numbers(rank, 1..=5);
        self.fresh(element, &shape)
    }

    /// A tensor that broadcasts to the shape of `other`.
    pub fn partner(&mut self, element: Element, other: &Array) -> Array {
        let shape: Vec<i64> = other.shape.iter().map(|&size| self.one_of(&[size, size, 1])).collect();
        self.fresh(element, &shape)
    }

    pub fn constant(&mut self, element: Element, shape: &[i64], value: f64) -> Array {
        let array = self.array(element, shape, vec![value; shape.iter().product::<i64>() as usize], false);
        let (name, ty, value) = (&array.name, &array.ty, element.literal(value));
        self.line(&format!("{name} = \"tosa.const\"() {{values = dense<{value}> : {ty}}} : () -> {ty}"));
        array
    }

    pub fn zero_point(&mut self, element: Element) -> Array {
        let value = if element == Element::I8 { self.random.i64(-20..=20) } else { 0 };
        self.constant(element, &[1], value as f64)
    }

    pub fn shape(&mut self, entries: &[i64]) -> Array {
        let count = entries.len();
        let array = Array { ty: format!("!tosa.shape<{count}>"), ..self.array(Element::I32, &[], Vec::new(), false) };
        let values = format!("dense<[{}]> : tensor<{count}xindex>", listed(entries));
        self.line(&format!("{} = tosa.const_shape {{values = {values}}} : () -> {}", array.name, array.ty));
        array
    }

    pub fn result(&mut self, element: Element, shape: &[i64], value: impl Fn(&[i64]) -> f64) -> Array {
        let result = self.array(element, shape, indices(shape).iter().map(|index| value(index)).collect(), true);
        self.outputs.push(result.clone());
        result
    }

    pub fn emit(&mut self, name: &str, operands: &[&Array], attributes: &str, results: &[&Array]) {
        let [inputs, outputs] = [operands, results].map(|list| listed(list.iter().map(|array| &array.name)));
        let [input_types, output_types] = [operands, results].map(|list| listed(list.iter().map(|array| &array.ty)));
        self.line(&format!("{outputs} = tosa.{name} {inputs} {{{attributes}}} : ({input_types}) -> ({output_types})"));
    }

    /// An op whose result may be rounded, and so is used no further.
    pub fn rounded_op(&mut self, name: &str, operands: &[&Array], attributes: &str, result: Array) {
        self.emit(name, operands, attributes, &[&result]);
    }

    pub fn op(&mut self, name: &str, operands: &[&Array], attributes: &str, result: Array) {
        self.emit(name, operands, attributes, &[&result]);
        let limit = if result.element == Element::F32 { 16.0 } else { 32768.0 };
        if result.data.len() <= 200 && result.data.iter().all(|x| x.abs() <= limit && (x * 16.0).fract() == 0.0) {
            self.reusable.push(result);
        }
    }
}
