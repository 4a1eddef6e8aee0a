//! Each instruction set against `sse2`, for which vectors are computed lane by lane and with the C library.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux"))]

use std::fmt::Write;

use fastrand::Rng;

use crate::mlirs;

const SETS: [&str; 3] = ["sse4", "avx2", "avx512"];
const INTEGERS: [&str; 4] = ["i8", "i16", "i32", "i64"];
const FLOATS: [&str; 6] = ["f32", "f64", "f32", "f64", "f16", "bf16"];
const INPUT_COUNT: usize = 1024;
/// The bytes of the output for each value.
const ROOM: usize = 8 * 320;

fn bits_of(element: &str) -> usize {
    element.trim_start_matches(char::is_alphabetic).parse().unwrap()
}

/// The bytes of the one result of `main`.
fn run(program: &str, set: &str, size: usize) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("result.npy");
    let outcome = mlirs(&["run", "--instruction-set", set, "--output", path.to_str().unwrap()], program);
    assert_eq!(outcome.status, Some(0), "{set}: {}\n{program}", outcome.stderr);
    let bytes = std::fs::read(path).unwrap();
    bytes[bytes.len() - size..].to_vec()
}

fn global(name: &str, element: &str, numbers: &[u64]) -> String {
    let bytes = numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(bits_of(element) / 8));
    let hex: String = bytes.map(|byte| format!("{byte:02x}")).collect();
    format!("memref.global @{name} : memref<{}x{element}> = dense<\"0x{hex}\">\n", numbers.len())
}

fn awkward_number(rng: &mut Rng, element: &str) -> u64 {
    let specials = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1e-40, 1e-310];
    let number = if rng.u8(..4) == 0 { rng.choice(specials).unwrap() } else { rng.f64() * 200.0 - 100.0 };
    match element {
        "f64" if rng.u8(..8) > 0 => number.to_bits(),
        "f32" if rng.u8(..8) > 0 => (number as f32).to_bits().into(),
        "bf16" => u64::from((number as f32).to_bits() >> 16),
        _ if rng.bool() => rng.i64(-3..4) as u64,
        _ => rng.u64(..),
    }
}

/// A function of random ops on vectors of one length, or on scalars if that is 1. It stores every value.
struct Generator {
    rng: Rng,
    lanes: usize,
    text: String,
    names: usize,
    /// The name and the element type of each.
    values: Vec<(String, &'static str)>,
}

impl Generator {
    fn ty(&self, element: &str) -> String {
        if self.lanes == 1 { element.into() } else { format!("vector<{}x{element}>", self.lanes) }
    }

    fn emit(&mut self, op: String) -> String {
        self.names += 1;
        writeln!(self.text, "  %{} = {op}", self.names).unwrap();
        format!("%{}", self.names)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn constant(&mut self, element: &str, number: &str) -> String {
        let value = if self.lanes == 1 { number.into() } else { format!("dense<{number}>") };
        self.emit(format!("arith.constant {value} : {}", self.ty(element)))
    }

    fn index(&mut self, below: usize) -> String {
        let number = self.rng.usize(..below);
        let constant = self.emit(format!("arith.constant {number} : index"));
        if self.rng.bool() { constant } else { self.emit(format!("arith.addi {constant}, %zero : index")) }
    }

    fn input(&mut self, element: &str) -> (String, String) {
        let ty = format!("memref<{INPUT_COUNT}x{element}>");
        (self.emit(format!("memref.get_global @{element} : {ty}")), ty)
    }

    fn operand(&mut self, element: &'static str) -> String {
        let known: Vec<usize> = (0..self.values.len()).filter(|&at| self.values[at].1 == element).collect();
        if !known.is_empty() && self.rng.u8(..3) > 0 {
            let at = self.pick(&known);
            return self.values[at].0.clone();
        }
        if element == "i1" {
            return self.comparison();
        }
        if self.rng.u8(..6) == 0 {
            let number = self.pick(if element.contains('f') { &["0.0", "-0.0", "6.0"] } else { &["0", "4", "-7"] });
            return self.constant(element, number);
        }
        let ((buffer, buffer_type), at, ty) = (self.input(element), self.index(500), self.ty(element));
        if self.lanes > 1 && self.rng.u8(..5) > 0 {
            return self.emit(format!("vector.load {buffer}[{at}] : {buffer_type}, {ty}"));
        }
        let scalar = self.emit(format!("memref.load {buffer}[{at}] : {buffer_type}"));
        if self.lanes == 1 { scalar } else { self.emit(format!("vector.broadcast {scalar} : {element} to {ty}")) }
    }

    fn number_type(&mut self) -> &'static str {
        if self.rng.bool() { self.pick(&INTEGERS) } else { self.pick(&FLOATS) }
    }

    fn comparison(&mut self) -> String {
        if self.lanes > 1 && self.rng.u8(..5) == 0 {
            let count = self.index(self.lanes + 2);
            return self.emit(format!("vector.create_mask {count} : {}", self.ty("i1")));
        }
        let element = self.number_type();
        let (name, predicates) = match element.contains('f') {
            true => ("cmpf", "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true false"),
            false => ("cmpi", "eq ne slt sle sgt sge ult ule ugt uge"),
        };
        let (predicate, a, b) = (self.word(predicates), self.operand(element), self.operand(element));
        self.emit(format!("arith.{name} {predicate}, {a}, {b} : {}", self.ty(element)))
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split(' ').collect::<Vec<_>>())
    }

    /// A float that is neither NaN, whose bits are open, nor too large for any integer.
    fn tame(&mut self, element: &'static str) -> String {
        let (x, limit, ty) = (self.operand(element), self.constant(element, "100.0"), self.ty(element));
        let size = self.emit(format!("math.absf {x} : {ty}"));
        let is_small = self.emit(format!("arith.cmpf olt, {size}, {limit} : {ty}"));
        self.emit(format!("arith.select {is_small}, {x}, {limit} : {}, {ty}", self.ty("i1")))
    }

    fn arithmetic(&mut self, element: &'static str) -> String {
        let (a, mut b, ty) = (self.operand(element), self.operand(element), self.ty(element));
        let name = self.word(match element {
            "i1" => "arith.andi arith.ori arith.xori arith.addi arith.maxui",
            _ if element.contains('f') => {
                "arith.addf arith.subf arith.mulf arith.divf arith.maximumf arith.minimumf arith.maxnumf arith.minnumf \
                 math.copysign math.fma arith.negf math.absf math.sqrt math.ceil math.floor math.trunc math.roundeven"
            }
            _ => {
                "arith.addi arith.subi arith.muli arith.andi arith.ori arith.xori arith.minsi arith.minui arith.maxsi \
                 arith.maxui arith.shli arith.shrui arith.shrsi arith.divsi arith.divui arith.remsi arith.remui math.absi \
                 math.ctlz math.cttz math.ctpop"
            }
        });
        let operands = match name.split_once('.').unwrap() {
            (_, "copysign") => format!("{a}, {}", self.tame(element)),
            (_, "fma") => format!("{a}, {b}, {}", self.operand(element)),
            ("math", _) | (_, "negf") => a,
            // Signalling NaNs may or may not lose.
            (_, "maxnumf" | "minnumf") => format!(
                "{}, {}",
                self.emit(format!("arith.addf {a}, {a} : {ty}")),
                self.emit(format!("arith.addf {b}, {b} : {ty}"))
            ),
            (_, "shli" | "shrui" | "shrsi" | "divsi" | "divui" | "remsi" | "remui") => {
                let number = self.word(if name.contains("sh") { "2 4 7" } else { "2 3 7 64 100" });
                let [low, one, fixed] = ["6", "1", number].map(|number| self.constant(element, number));
                b = self.emit(format!("arith.andi {b}, {low} : {ty}"));
                b = self.emit(format!("arith.ori {b}, {one} : {ty}"));
                format!("{a}, {}", if self.rng.bool() { b } else { fixed })
            }
            _ => format!("{a}, {b}"),
        };
        self.emit(format!("{name} {operands} : {ty}"))
    }

    fn conversion(&mut self, to: &'static str) -> String {
        let from = if self.rng.u8(..8) == 0 { "i1" } else { self.number_type() };
        let order = bits_of(from).cmp(&bits_of(to));
        let name = match (from.contains('f'), to.contains('f')) {
            _ if from == to || to == "i1" && from.contains('f') => return self.arithmetic(to),
            _ if order.is_eq() && (from.contains('f') == to.contains('f') || self.rng.bool()) => "bitcast",
            (true, true) => {
                if order.is_lt() {
                    "extf"
                } else {
                    "truncf"
                }
            }
            (false, false) => self.word(if order.is_lt() { "extsi extui" } else { "trunci" }),
            (false, true) => self.word("sitofp uitofp"),
            (true, false) => self.word("fptosi fptoui"),
        };
        let is_exposed = from.contains('f') && !matches!(name, "extf" | "truncf");
        let mut source = if is_exposed { self.tame(from) } else { self.operand(from) };
        if name == "fptoui" {
            source = self.emit(format!("math.absf {source} : {}", self.ty(from)));
        }
        self.emit(format!("arith.{name} {source} : {} to {}", self.ty(from), self.ty(to)))
    }

    fn rearrangement(&mut self, element: &'static str) -> String {
        let (a, b, ty, lanes) = (self.operand(element), self.operand(element), self.ty(element), self.lanes);
        if self.rng.bool() {
            let (start, step) = (self.rng.usize(..lanes), self.rng.usize(..4));
            let lane =
                |at: usize| if step == 3 { self.rng.usize(..2 * lanes) } else { (start + at * step) % (2 * lanes) };
            let order: Vec<usize> = (0..lanes).map(lane).collect();
            return self.emit(format!("vector.shuffle {a}, {b} {order:?} : {ty}, {ty}"));
        }
        let scalar = if self.rng.bool() {
            let at = self.index(lanes);
            self.emit(format!("vector.extract {a}[{at}] : {element} from {ty}"))
        } else {
            let kinds =
                if element.contains('f') { "add mul maximumf minimumf" } else { "add mul minsi maxui and or xor" };
            let kind = self.word(kinds);
            self.emit(format!("vector.reduction <{kind}>, {a} : {ty} into {element}"))
        };
        let at = self.index(lanes);
        self.emit(format!("vector.insert {scalar}, {b}[{at}] : {element} into {ty}"))
    }

    fn access(&mut self, element: &'static str) -> String {
        let (mask, other, (buffer, buffer_type)) = (self.operand("i1"), self.operand(element), self.input(element));
        let (at, ty, mask_type) = (self.index(500), self.ty(element), self.ty("i1"));
        match self.rng.u8(..4) {
            0 => self.emit(format!(
                "vector.maskedload {buffer}[{at}], {mask}, {other} : {buffer_type}, {mask_type}, {ty} into {ty}"
            )),
            1 => {
                writeln!(
                    self.text,
                    "  vector.maskedstore {buffer}[{at}], {mask}, {other} : {buffer_type}, {mask_type}, {ty}"
                )
                .unwrap();
                self.emit(format!("vector.load {buffer}[{at}] : {buffer_type}, {ty}"))
            }
            2 => {
                let (steps, limit, steps_type) = (self.operand("i32"), self.constant("i32", "255"), self.ty("i32"));
                let steps = self.emit(format!("arith.andi {steps}, {limit} : {steps_type}"));
                self.emit(format!("vector.gather {buffer}[{at}][{steps}], {mask}, {other} : {buffer_type}, {steps_type}, {mask_type}, {ty} into {ty}"))
            }
            _ => {
                let (size, padding) =
                    (self.index(self.lanes + 3), self.emit(format!("vector.extract {other}[0] : {element} from {ty}")));
                let step = self.rng.usize(1..3);
                let part_type = format!("memref<?x{element}, strided<[{step}], offset: 9>>");
                let part =
                    self.emit(format!("memref.subview {buffer}[9][{size}][{step}] : {buffer_type} to {part_type}"));
                self.emit(format!("vector.transfer_read {part}[%zero], {padding} : {part_type}, {ty}"))
            }
        }
    }

    fn repetition(&mut self, element: &'static str) -> String {
        let (start, count, ty) = (self.operand(element), self.index(4), self.ty(element));
        let carried = format!("%carried{}", self.names);
        let result = self.emit(format!(
            "scf.for %i{} = %zero to {count} step %one iter_args({carried} = {start}) -> {ty} {{",
            self.names
        ));
        let outside = self.values.len();
        self.values.extend(std::iter::repeat_n((carried, element), 8));
        let next = self.arithmetic(element);
        self.values.truncate(outside);
        writeln!(self.text, "  scf.yield {next} : {ty} }}").unwrap();
        result
    }

    fn add_value(&mut self) {
        let element = if self.rng.u8(..8) == 0 { "i1" } else { self.number_type() };
        let value = match self.rng.u8(..12) {
            0..3 => self.conversion(element),
            3..5 if self.lanes > 1 => self.rearrangement(element),
            5 if self.lanes > 1 && element != "i1" => self.access(element),
            6 => self.repetition(element),
            7 => {
                let (mask, a, b) = (self.operand("i1"), self.operand(element), self.operand(element));
                self.emit(format!("arith.select {mask}, {a}, {b} : {}, {}", self.ty("i1"), self.ty(element)))
            }
            _ => self.arithmetic(element),
        };
        let place =
            self.emit(format!("llvm.getelementptr %out[{}] : (!llvm.ptr) -> !llvm.ptr, i8", self.values.len() * ROOM));
        writeln!(self.text, "  llvm.store {value}, {place} {{alignment = 1 : i64}} : {}, !llvm.ptr", self.ty(element))
            .unwrap();
        self.values.push((value, element));
    }
}

/// The bits of each lane, with one pattern for every NaN.
fn lanes_of(bytes: &[u8], element: &str) -> Vec<u64> {
    let infinity = match element {
        "f16" => 0x7c00,
        "bf16" => 0x7f80,
        "f32" => f32::INFINITY.to_bits().into(),
        "f64" => f64::INFINITY.to_bits(),
        _ => u64::MAX,
    };
    let lanes = bytes
        .chunks(bits_of(element).div_ceil(8))
        .map(|lane| lane.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte)));
    lanes.map(|bits| if bits & !(1 << (bits_of(element) - 1)) > infinity { u64::MAX } else { bits }).collect()
}

#[test]
fn random_programs_give_the_same_bits_with_every_instruction_set() {
    const LENGTHS: [usize; 12] = [1, 16, 8, 3, 1, 12, 32, 7, 64, 2, 21, 260];
    let rounds = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds * LENGTHS.len() {
        let lanes = LENGTHS[seed % LENGTHS.len()];
        let mut generator =
            Generator { rng: Rng::with_seed(seed as u64), lanes, text: String::new(), names: 0, values: Vec::new() };
        let count = (400 / lanes).clamp(3, 40);
        (0..count).for_each(|_| generator.add_value());
        let mut program = String::new();
        for element in INTEGERS.iter().chain(&FLOATS[2..]) {
            let numbers: Vec<u64> = (0..INPUT_COUNT).map(|_| awkward_number(&mut generator.rng, element)).collect();
            program += &global(element, element, &numbers);
        }
        // The wide store has even a function of scalars compiled for wide registers.
        let (size, body) = (count * ROOM, &generator.text);
        program += &format!(
            "memref.global @result : memref<{size}xi8> = dense<0>
            func.func @compute(%out: !llvm.ptr, %zero: index, %one: index) {{
              %wide = arith.constant dense<0> : vector<8xi64>
              llvm.store %wide, %out {{alignment = 1 : i64}} : vector<8xi64>, !llvm.ptr
              {body}
              return
            }}
            func.func @main() -> memref<{size}xi8> {{
              %zero = arith.constant 0 : index
              %one = arith.constant 1 : index
              %result = memref.get_global @result : memref<{size}xi8>
              %index = memref.extract_aligned_pointer_as_index %result : memref<{size}xi8> -> index
              %address = arith.index_cast %index : index to i64
              %out = llvm.inttoptr %address : i64 to !llvm.ptr
              call @compute(%out, %zero, %one) : (!llvm.ptr, index, index) -> ()
              return %result : memref<{size}xi8>
            }}"
        );
        let expected = run(&program, "sse2", size);
        for set in SETS {
            let found = run(&program, set, size);
            for (at, (name, element)) in generator.values.iter().enumerate() {
                let [found, expected] = [&found, &expected].map(|bytes| lanes_of(&bytes[at * ROOM..][..ROOM], element));
                let Some(lane) = (0..found.len()).find(|&lane| found[lane] != expected[lane]) else { continue };
                panic!(
                    "seed {seed}, {set}: lane {lane} of {name} is {:#x}, not {:#x}\n{body}",
                    found[lane], expected[lane]
                );
            }
        }
    }
}

#[test]
fn elementary_functions_are_within_four_ulp_of_the_c_library() {
    const FUNCTIONS: [&str; 4] = ["exp", "log", "tanh", "erf"];
    const COUNT: usize = 1 << 15;
    let mut rng = Rng::with_seed(1);
    for element in ["f32", "f64"] {
        let width = bits_of(element);
        let input = |_| {
            let number = (rng.f64() * 2.0 - 1.0) * rng.choice([1e-3, 0.5, 2.0, 7.0, 25.0, 110.0, 760.0]).unwrap();
            let number = if rng.u8(..8) == 0 { 1.0 + number / 1000.0 } else { number };
            match rng.u8(..8) {
                0 => awkward_number(&mut rng, element),
                // Small bits are subnormal numbers.
                1 => rng.u64(..) >> (64 - width) >> rng.usize(..width),
                _ if width == 32 => (number as f32).to_bits().into(),
                _ => number.to_bits(),
            }
        };
        let inputs: Vec<u64> = (0..COUNT).map(input).collect();
        let (source, target, row) = (
            format!("memref<{COUNT}x{element}>"),
            format!("memref<4x{COUNT}x{element}>"),
            format!("vector<16x{element}>"),
        );
        let apply = |(at, name)| {
            format!(
                "%{name} = math.{name} %x : {row}\n affine.vector_store %{name}, %out[{at}, %i] : {target}, {row}\n"
            )
        };
        let body: String = FUNCTIONS.iter().enumerate().map(apply).collect();
        let program = global("inputs", element, &inputs)
            + &format!(
                "func.func @main() -> {target} {{
                  %in = memref.get_global @inputs : {source}
                  %out = memref.alloc() : {target}
                  affine.for %i = 0 to {COUNT} step 16 {{
                    %x = affine.vector_load %in[%i] : {source}, {row}
                    {body}
                  }}
                  return %out : {target}
                }}"
            );
        let results = |set| lanes_of(&run(&program, set, FUNCTIONS.len() * COUNT * width / 8), element);
        let expected = results("sse2");
        for set in SETS {
            for (at, (&found, &expected)) in results(set).iter().zip(&expected).enumerate() {
                let (name, input) = (FUNCTIONS[at / COUNT], inputs[at % COUNT]);
                let is_exact = input << (65 - width) == 0 || expected == u64::MAX || found == u64::MAX;
                let tolerance = if is_exact { 0 } else { 4 };
                assert!(
                    found.abs_diff(expected) <= tolerance,
                    "{set}: {name} of the {element} {input:#x} is {found:#x}, not {expected:#x}"
                );
            }
        }
    }
}
