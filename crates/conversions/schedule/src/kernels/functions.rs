//! The functions that a module gains: one for each distinct kernel, and the runtime's declarations.

use hashbrown::HashMap;
use mlirs::dialects::{arith, func, llvm, scf};
use mlirs::interfaces::affine::gcd;
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, InsertionPoint, Name, Op, OpId, SymbolTable, Type, ValueId};

use super::group::{Cut, cuts};
use super::lanes::BuildLanes;
use super::loops::{self, Span, extent};
use super::nest::{Extent, Nest};
use super::plan::Plan;

/// Tells the JIT that threads may call a declared function at once.
const REENTRANT: &str = "mlirs.reentrant";
/// Tells the JIT that each iteration of a parallel loop is worth a thread.
const TASKS: &str = "mlirs.tasks";

pub(super) struct Functions {
    root: OpId,
    symbols: SymbolTable,
    kernels: HashMap<Vec<Nest>, Name>,
}

impl Functions {
    pub fn new(root: Op<'_>) -> Self {
        Self { root: root.id(), symbols: SymbolTable::new(root), kernels: HashMap::new() }
    }

    /// The function that runs `nests`. It takes the arguments of each in turn.
    pub fn kernel(&mut self, rewriter: &mut Rewriter<'_>, nests: Vec<Nest>) -> Name {
        if let Some(&name) = self.kernels.get(&nests) {
            return name;
        }
        let place = rewriter.insertion_point();
        let types: Vec<Type> = nests.iter().flat_map(|nest| nest.arguments.iter().copied()).collect();
        let (function, name) =
            self.add_function(rewriter, &format!("kernel{}", self.kernels.len()), Type::function(&types, &[]));
        let block = rewriter.enter_new_block(rewriter.op(function).region(0).id(), &types);
        let arguments = rewriter.block(block).arguments().ids();
        match &nests[..] {
            [nest] if nest.is_contraction() => self.contraction(rewriter, nest, &arguments),
            _ => tasks(rewriter, &nests, &arguments),
        }
        rewriter.set_insertion_point(InsertionPoint::End(block));
        func::ReturnOp::build(rewriter, &[]);
        rewriter.set_insertion_point(place);
        self.kernels.insert(nests, name);
        name
    }

    /// Makes a symbol at the end of the module, and gives it a name that is not taken.
    pub fn add_symbol(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        build: impl FnOnce(&mut Rewriter<'_>) -> OpId,
    ) -> (OpId, Name) {
        let place = rewriter.insertion_point();
        let body = rewriter.op(self.root).region(0).entry_block().expect("a module has a body").id();
        rewriter.set_insertion_point(InsertionPoint::End(body));
        let op = build(rewriter);
        rewriter.set_insertion_point(place);
        (op, rewriter.modify(op, |module| self.symbols.insert(module, op)))
    }

    fn add_function(&mut self, rewriter: &mut Rewriter<'_>, name: &str, ty: Type) -> (OpId, Name) {
        self.add_symbol(rewriter, |rewriter| {
            let mut state = mlirs::OpState::new(func::FuncOp::op_name(), rewriter.location());
            state.set_attribute("sym_name", Attribute::string(name));
            state.set_attribute("function_type", ty);
            state.set_attribute("sym_visibility", Attribute::string("private"));
            rewriter.create(&state)
        })
    }

    /// Calls a function of the JIT's runtime.
    pub fn call_runtime(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        name: &str,
        operands: &[ValueId],
        results: &[Type],
    ) -> OpId {
        if self.symbols.get(name).is_none() {
            let types: Vec<Type> = operands.iter().map(|&operand| rewriter.type_of(operand)).collect();
            let (function, _) = self.add_function(rewriter, name, Type::function(&types, results));
            rewriter.module_mut().set_attribute(function, REENTRANT, Some(Attribute::UNIT));
        }
        func::CallOp::build(rewriter, results, name, operands)
    }

    /// Gives the runtime four words for each loop: its size, and the strides of the destination and the two inputs.
    fn contraction(&mut self, rewriter: &mut Rewriter<'_>, nest: &Nest, arguments: &[ValueId]) {
        let words = |position: usize| {
            std::iter::once(nest.sizes[position])
                .chain(nest.accesses.iter().map(move |access| access.strides[position]))
        };
        let length = rewriter.number(4 * nest.sizes.len() as i64);
        let table = llvm::AllocaOp::build(rewriter, llvm::PointerType::opaque(0).into(), length, Type::I64);
        let table = rewriter.result(table);
        for (at, word) in (0..).zip((0..nest.sizes.len()).flat_map(words)) {
            let word = extent(rewriter, word, arguments);
            let slot = rewriter.advance_by(table, Type::I64, at);
            llvm::StoreOp::build(rewriter, word, slot);
        }
        let mut operands = vec![table, rewriter.number(nest.sizes.len() as i64)];
        operands.extend(nest.accesses.iter().map(|access| rewriter.pointer(arguments[access.address])));
        operands.push(rewriter.number(nest.start.is_none().into()));
        let name = if nest.accesses[0].element == Type::F32 { "mlirsContractF32" } else { "mlirsContractF64" };
        self.call_runtime(rewriter, name, &operands, &[]);
    }
}

/// Writes an `scf.parallel` over the tasks, if there are several, and in it the loops of each nest.
fn tasks(rewriter: &mut Rewriter<'_>, nests: &[Nest], mut arguments: &[ValueId]) {
    let plans: Vec<Plan> = nests.iter().map(Plan::of).collect();
    let cuts = cuts(nests, &plans);
    let shares = enter_tasks(rewriter, &cuts, arguments);
    for (nest, plan) in nests.iter().zip(&plans) {
        let own = arguments.split_off(..nest.arguments.len()).expect("each nest has its arguments");
        let span = |position: usize| {
            let Cut { shares: count, step } = cuts[position];
            let rounds = nest.sizes[position].assumed() / count.assumed();
            let factor = rewriter.number(rounds);
            let [start, end] = shares[position].map(|bound| rewriter.binary::<arith::MulIOp>(bound, factor));
            let multiple = rounds * gcd(step, count.fixed().unwrap_or(1));
            Span { start, end, multiple, limit: rounds * step.min(count.fixed().unwrap_or(step)) }
        };
        let spans: Vec<Span> = (0..cuts.len()).map(span).collect();
        loops::write(rewriter, nest, plan, own, &spans);
    }
    if !cuts.is_empty() {
        rewriter.create(&mlirs::OpState::new(scf::ReduceOp::op_name(), rewriter.location()));
    }
}

/// Gives the first share of a task, and the one after its last, for each cut.
fn enter_tasks(rewriter: &mut Rewriter<'_>, cuts: &[Cut], arguments: &[ValueId]) -> Vec<[ValueId; 2]> {
    if cuts.is_empty() {
        return Vec::new();
    }
    let zero = rewriter.arith_integer(Type::INDEX, 0);
    let count = |cut: &Cut| match cut.shares {
        Extent::Fixed(count) => rewriter.arith_integer(Type::INDEX, count),
        Extent::Argument(position) => arguments[position],
    };
    let counts: Vec<ValueId> = cuts.iter().map(count).collect();
    let steps: Vec<ValueId> = cuts.iter().map(|cut| rewriter.arith_integer(Type::INDEX, cut.step)).collect();
    let op = scf::ParallelOp::build(rewriter, &[], &vec![zero; cuts.len()], &counts, &steps, &[]);
    rewriter.module_mut().set_attribute(op, TASKS, Some(Attribute::UNIT));
    let block = rewriter.enter_new_block(rewriter.op(op).region(0).id(), &vec![Type::INDEX; cuts.len()]);
    let bounds = |position: usize| {
        let start = rewriter.block(block).argument(position).id();
        let end = rewriter.binary::<arith::AddIOp>(start, steps[position]);
        let end = rewriter.binary::<arith::MinSIOp>(end, counts[position]);
        [start, end].map(|bound| rewriter.cast_index(bound, Type::I64))
    };
    (0..cuts.len()).map(bounds).collect()
}
