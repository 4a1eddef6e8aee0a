//! Random programs on tensors. Their numbers are small integers, so that no order of a sum can round.

use std::fmt::Write;

use fastrand::Rng;

const SIZES: [usize; 12] = [1, 2, 3, 4, 7, 8, 16, 19, 32, 40, 67, 128];
const MAX_ELEMENTS: usize = 40_000;
const MAX_ROUNDS: usize = 600_000;

#[derive(Clone)]
struct Tensor {
    name: String,
    shape: Vec<usize>,
}

/// An operand, and its subscripts.
type Operand = (Tensor, Vec<String>);

pub struct Graph {
    rng: Rng,
    element: &'static str,
    /// The sizes that the function is given, and that its types do not show.
    pub dynamic: Vec<usize>,
    text: String,
    tensors: Vec<Tensor>,
    count: usize,
}

fn counters(positions: &[usize]) -> Vec<String> {
    positions.iter().map(|position| format!("d{position}")).collect()
}

fn first(count: usize) -> Vec<usize> {
    (0..count).collect()
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

impl Graph {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let element = ["f32", "f32", "f32", "f64", "i8", "i32", "i64"][rng.usize(..7)];
        let is_dynamic = rng.u8(..4) == 0;
        let dynamic = SIZES.into_iter().filter(|_| is_dynamic && rng.bool()).collect();
        Self { rng, element, dynamic, text: String::new(), tensors: Vec::new(), count: 0 }
    }

    /// A function `main` that takes each dynamic size, and returns a checksum of some of the tensors.
    pub fn program(&mut self) -> String {
        for _ in 0..self.rng.usize(4..14) {
            let from = match self.tensors.len() {
                count @ 1.. if self.rng.u8(..8) > 0 => self.tensors[count - 1 - self.rng.usize(..count.min(3))].clone(),
                _ => self.any_source(),
            };
            let made = match self.rng.u8(..12) {
                0..5 => self.elementwise(from),
                5 | 6 => self.reduction(from),
                7 | 8 => self.contraction(from),
                9 => self.pad_or_slice(from),
                10 => self.reshape(from),
                _ => self.gather(from),
            };
            self.tensors.push(made);
        }
        let last = self.tensors.len() - 1;
        let chosen: Vec<usize> = (0..=last).filter(|&at| at == last || self.rng.u8(..4) == 0).collect();
        let sums: Vec<String> = chosen.into_iter().map(|at| self.checksum(self.tensors[at].clone())).collect();
        let parameters = list(&self.dynamic, |size| format!("%n{size}: index"));
        let types = list(&sums, |_| "tensor<i64>".into());
        let element = self.element;
        let point = if self.is_float() { ".0" } else { "" };
        let constants = [("zero", 0), ("one", 1), ("low", -9), ("high", 9)];
        let constants = constants.map(|(name, value)| format!("%{name} = arith.constant {value}{point} : {element}\n"));
        let (constants, text, sums) = (constants.concat(), &self.text, sums.join(", "));
        format!("func.func @main({parameters}) -> ({types}) {{\n{constants}{text}return {sums} : {types}\n}}\n")
    }

    fn is_float(&self) -> bool {
        self.element.starts_with('f')
    }

    /// The op of this name for floats, or of that for integers.
    fn op(&self, float: &str, integer: &str) -> String {
        format!("arith.{}", if self.is_float() { float } else { integer })
    }

    fn ty(&self, shape: &[usize]) -> String {
        let size = |size| if self.dynamic.contains(size) { "?x".into() } else { format!("{size}x") };
        format!("tensor<{}{}>", shape.iter().map(size).collect::<String>(), self.element)
    }

    fn define(&mut self, shape: &[usize], op: &str) -> Tensor {
        self.count += 1;
        let name = format!("%t{}", self.count);
        writeln!(self.text, "{name} = {op}").unwrap();
        Tensor { name, shape: shape.to_vec() }
    }

    fn empty(&mut self, shape: &[usize]) -> Tensor {
        let sizes = list(shape.iter().filter(|size| self.dynamic.contains(size)), |size| format!("%n{size}"));
        self.define(shape, &format!("tensor.empty({sizes}) : {}", self.ty(shape)))
    }

    fn size_up_to(&mut self, limit: usize) -> usize {
        SIZES[self.rng.usize(..SIZES.partition_point(|&size| size <= limit.max(1)))]
    }

    fn any_source(&mut self) -> Tensor {
        let mut shape = Vec::new();
        for _ in 0..self.rng.usize(2..5) {
            shape.push(self.size_up_to(MAX_ELEMENTS / shape.iter().product::<usize>()));
        }
        self.source(&shape)
    }

    /// A `linalg.generic` whose last operand is its destination. The body has `%x0` and so on, and gives `%y`.
    fn generic(&mut self, loop_count: usize, operands: &[Operand], body: &str) -> Tensor {
        let ((result, written), inputs) = operands.split_last().unwrap();
        let all = counters(&first(loop_count));
        let maps = list(operands, |(_, at)| format!("affine_map<({}) -> ({})>", all.join(", "), at.join(", ")));
        let kinds =
            list(&all, |counter| if written.contains(counter) { "\"parallel\"" } else { "\"reduction\"" }.into());
        let (names, types) = (list(inputs, |(t, _)| t.name.clone()), list(inputs, |(t, _)| self.ty(&t.shape)));
        let ins = if inputs.is_empty() { String::new() } else { format!("ins({names} : {types})") };
        let elements = list(0..operands.len(), |at| format!("%x{at}: T"));
        let (name, ty) = (&result.name, self.ty(&result.shape));
        let op = format!(
            "linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} {ins} outs({name} : {ty}) {{\n\
             ^bb0({elements}):\n{body}\nlinalg.yield %y : T\n}} -> {ty}"
        );
        self.define(&result.shape, &op.replace('T', self.element))
    }

    /// Sets `%y` from the `i32` that is `%n`.
    fn converted(&self) -> &'static str {
        match self.element {
            "i8" => "%y = arith.trunci %n : i32 to T",
            "i32" => "%y = arith.andi %n, %n : T",
            "i64" => "%y = arith.extsi %n : i32 to T",
            _ => "%y = arith.sitofp %n : i32 to T",
        }
    }

    /// An earlier tensor of this shape, or a new one.
    fn source(&mut self, shape: &[usize]) -> Tensor {
        if let Some(known) = self.tensors.iter().find(|known| known.shape == shape && self.rng.bool()) {
            return known.clone();
        }
        let mut body =
            format!("%h0 = arith.constant {} : i32\n%k = arith.constant -1640531535 : i32\n", self.rng.u16(..));
        for at in 0..shape.len() {
            let next = at + 1;
            write!(body, "%i{at} = linalg.index {at} : index\n%j{at} = arith.index_cast %i{at} : index to i32\n")
                .unwrap();
            write!(body, "%m{at} = arith.xori %h{at}, %j{at} : i32\n%h{next} = arith.muli %m{at}, %k : i32\n").unwrap();
        }
        write!(
            body,
            "%s = arith.constant 29 : i32\n%n = arith.shrsi %h{}, %s : i32\n{}",
            shape.len(),
            self.converted()
        )
        .unwrap();
        let empty = self.empty(shape);
        self.generic(shape.len(), &[(empty, counters(&first(shape.len())))], &body)
    }

    /// Some of these loops, in their order or in another.
    fn choose(&mut self, mut loops: Vec<usize>, keeps_all: bool) -> Vec<usize> {
        loops.retain(|_| keeps_all || self.rng.u8(..3) > 0);
        if self.rng.u8(..4) == 0 {
            self.rng.shuffle(&mut loops);
        }
        loops
    }

    fn operand(&mut self, sizes: &[usize], loops: &[usize], make: fn(&mut Self, &[usize]) -> Tensor) -> Operand {
        let shape: Vec<usize> = loops.iter().map(|&position| sizes[position]).collect();
        (make(self, &shape), counters(loops))
    }

    fn start(&mut self, shape: &[usize]) -> Tensor {
        if self.rng.u8(..4) == 0 {
            return self.source(shape);
        }
        let value = if self.rng.u8(..4) == 0 { "%one" } else { "%zero" };
        let (empty, ty) = (self.empty(shape).name, self.ty(shape));
        self.define(shape, &format!("linalg.fill ins({value} : {}) outs({empty} : {ty}) -> {ty}", self.element))
    }

    /// Brings `%z` back among the small numbers, as `%y`.
    fn bounded(&self) -> String {
        match self.is_float() {
            true => "%w = arith.minimumf %z, %high : T\n%y = arith.maximumf %w, %low : T".into(),
            false => "%y = arith.xori %z, %one : T".into(),
        }
    }

    fn elementwise(&mut self, from: Tensor) -> Tensor {
        let mut sizes = from.shape.clone();
        let own = (from, counters(&first(sizes.len())));
        if sizes.len() < 4 && self.rng.u8(..3) == 0 {
            sizes.push(self.size_up_to(MAX_ELEMENTS / sizes.iter().product::<usize>()));
        }
        let written = self.choose(first(sizes.len()), true);
        let result = self.operand(&sizes, &written, Self::empty);
        if self.rng.u8(..4) == 0 {
            let body = if self.rng.bool() {
                format!("%y = {} %zero, %x0 : T", self.op("subf", "subi"))
            } else {
                String::new()
            };
            let copy = self.generic(sizes.len(), &[own, result], &body);
            if body.is_empty() {
                let at = self.text.rfind("%y").unwrap();
                self.text.replace_range(at..at + 2, "%x0");
            }
            return copy;
        }
        let keeps_all = self.rng.bool();
        let read = self.choose(first(sizes.len()), keeps_all);
        let other = self.operand(&sizes, &read, Self::source);
        let body = match self.rng.u8(..3) {
            0 => format!("%c = {}, %x0, %x1 : T\n%y = arith.select %c, %x0, %one : T", self.op("cmpf olt", "cmpi slt")),
            1 => format!("%z = {} %x0, %x1 : T\n{}", self.op("mulf", "muli"), self.bounded()),
            _ => format!("%z = {} %x0, %x1 : T\n{}", self.op("subf", "subi"), self.bounded()),
        };
        self.generic(sizes.len(), &[own, other, result], &body)
    }

    /// Takes remainders, so that the next sum is exact too.
    fn shrunk(&mut self, sums: Tensor) -> Tensor {
        let loops = counters(&first(sums.shape.len()));
        let empty = self.empty(&sums.shape);
        let body = format!("%y = {} %x0, %high : T", self.op("remf", "remsi"));
        self.generic(loops.len(), &[(sums, loops.clone()), (empty, loops)], &body)
    }

    fn reduction(&mut self, from: Tensor) -> Tensor {
        let sizes = from.shape.clone();
        let kept = self.choose(first(sizes.len()), false);
        let result = self.operand(&sizes, &kept, Self::start);
        // The order of the last shows.
        let (float, integer) = [("addf", "addi"), ("maximumf", "maxsi"), ("subf", "subi")][self.rng.usize(..3)];
        let body = format!("%y = {} %x0, %x1 : T", self.op(float, integer));
        let sums = self.generic(sizes.len(), &[(from, counters(&first(sizes.len()))), result], &body);
        self.shrunk(sums)
    }

    /// Each dimension of `from` is a batch, a row, a sum, or a row with a window.
    fn contraction(&mut self, from: Tensor) -> Tensor {
        let mut sizes = from.shape.clone();
        let mut subscripts = counters(&first(sizes.len()));
        let (mut right, mut written) = (Vec::new(), Vec::new());
        for (position, &size) in from.shape.iter().enumerate() {
            match self.rng.u8(..6) {
                0 => [&mut right, &mut written].into_iter().for_each(|loops| loops.push(position)),
                1 | 2 => right.push(position),
                3 if size > 4 && sizes.len() < from.shape.len() + 2 => {
                    let (stride, dilation) = (self.rng.usize(1..3), self.rng.usize(1..3));
                    sizes[position] = (size - 2 * dilation - 1) / stride + 1;
                    subscripts[position] = format!("d{position} * {stride} + d{} * {dilation}", sizes.len());
                    right.push(sizes.len());
                    sizes.push(3);
                    written.push(position);
                }
                _ => written.push(position),
            }
        }
        let count = |loops: &[usize]| loops.iter().map(|&position| sizes[position]).product::<usize>();
        let limit = (MAX_ROUNDS / count(&first(sizes.len()))).min(MAX_ELEMENTS / count(&written).max(count(&right)));
        [&mut right, &mut written].into_iter().for_each(|loops| loops.push(sizes.len()));
        sizes.push(self.size_up_to(limit));
        let (right, written) = (self.choose(right, true), self.choose(written, true));
        let operands = [
            (from, subscripts),
            self.operand(&sizes, &right, Self::source),
            self.operand(&sizes, &written, Self::start),
        ];
        let body =
            format!("%p = {} %x0, %x1 : T\n%y = {} %x2, %p : T", self.op("mulf", "muli"), self.op("addf", "addi"));
        let sums = self.generic(sizes.len(), &operands, &body);
        self.shrunk(sums)
    }

    fn pad_or_slice(&mut self, from: Tensor) -> Tensor {
        let is_pad = self.rng.bool() && from.shape.iter().product::<usize>() < MAX_ELEMENTS / 2;
        let mut shape = from.shape.clone();
        let mut offsets = vec![0; shape.len()];
        for (size, offset) in shape.iter_mut().zip(&mut offsets).filter(|(size, _)| **size > 4) {
            let changed = if is_pad { *size + 2 } else { *size - 2 };
            if self.rng.bool() && !self.dynamic.contains(size) && !self.dynamic.contains(&changed) {
                (*size, *offset) = (changed, 1);
            }
        }
        let (name, source, ty) = (&from.name, self.ty(&from.shape), self.ty(&shape));
        let offsets = list(offsets, |offset| offset.to_string());
        if is_pad && !shape.is_empty() {
            let (counters, element) = (list(0..shape.len(), |at| format!("%i{at}: index")), self.element);
            let body = format!("^bb0({counters}):\ntensor.yield %one : {element}");
            return self.define(
                &shape,
                &format!("tensor.pad {name} low[{offsets}] high[{offsets}] {{\n{body}\n}} : {source} to {ty}"),
            );
        }
        let sizes = list(&shape, |size| format!("{}{size}", if self.dynamic.contains(size) { "%n" } else { "" }));
        let strides = list(&shape, |_| "1".into());
        self.define(&shape, &format!("tensor.extract_slice {name}[{offsets}] [{sizes}] [{strides}] : {source} to {ty}"))
    }

    fn reshape(&mut self, from: Tensor) -> Tensor {
        let rank = from.shape.len();
        if rank < 2 {
            return from;
        }
        let at = self.rng.usize(..rank - 1);
        let mut shape = from.shape.clone();
        shape[at] *= shape.remove(at + 1);
        let is_dynamic = |size| self.dynamic.contains(size);
        if is_dynamic(&shape[at]) != from.shape[at..at + 2].iter().any(is_dynamic) {
            return from;
        }
        let group = |dimension: usize| match dimension.cmp(&at) {
            std::cmp::Ordering::Equal => format!("[{at}, {}]", at + 1),
            order => format!("[{}]", dimension + usize::from(order.is_gt())),
        };
        let (name, groups) = (&from.name, list(0..rank - 1, group));
        self.define(
            &shape,
            &format!("tensor.collapse_shape {name} [{groups}] : {} into {}", self.ty(&from.shape), self.ty(&shape)),
        )
    }

    /// Turns the first dimension by one.
    fn gather(&mut self, from: Tensor) -> Tensor {
        let rank = from.shape.len();
        let Some(size) = from.shape.first() else { return from };
        let mut body: String = (0..rank).map(|at| format!("%i{at} = linalg.index {at} : index\n")).collect();
        write!(body, "%a = arith.constant 1 : index\n%b = arith.constant {size} : index\n").unwrap();
        write!(body, "%c = arith.addi %i0, %a : index\n%d = arith.remui %c, %b : index\n").unwrap();
        let subscripts = list(0..rank, |at| if at == 0 { "%d".into() } else { format!("%i{at}") });
        write!(body, "%y = tensor.extract {}[{subscripts}] : {}", from.name, self.ty(&from.shape)).unwrap();
        let empty = self.empty(&from.shape);
        self.generic(rank, &[(empty, counters(&first(rank)))], &body)
    }

    /// A hash of the elements in order, as the name of a `tensor<i64>`.
    fn checksum(&mut self, of: Tensor) -> String {
        let all = counters(&first(of.shape.len())).join(", ");
        let kinds = list(&of.shape, |_| "\"reduction\"".into());
        let widened = match self.element {
            "i64" => "arith.andi %x, %x : T",
            "i8" | "i32" => "arith.extsi %x : T to i64",
            _ => "arith.fptosi %x : T to i64",
        };
        let start = self.define(&[], "arith.constant dense<1> : tensor<i64>").name;
        let (name, ty) = (&of.name, self.ty(&of.shape));
        let op = format!(
            "linalg.generic {{indexing_maps = [affine_map<({all}) -> ({all})>, affine_map<({all}) -> ()>], \
             iterator_types = [{kinds}]}} ins({name} : {ty}) outs({start} : tensor<i64>) {{\n^bb0(%x: T, %h: i64):\n\
             %w = {widened}\n%k = arith.constant 1000003 : i64\n%m = arith.muli %h, %k : i64\n\
             %y = arith.addi %m, %w : i64\nlinalg.yield %y : i64\n}} -> tensor<i64>"
        );
        self.define(&[], &op.replace('T', self.element)).name
    }
}
