//! `--print-callgraph`, `--view-call-graph` and `--view-op-graph`.

use std::fmt::Write;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{Block, CallOpInterface, Callee, Dictionary, Module, NamedAttribute, Op, Result, Value};

use crate::{CallEdge, CallGraph, CallTarget, Pass, PassContext, PassInfo, PassOptions};

pub(super) fn infos() -> [PassInfo; 3] {
    [
        PassInfo::new("print-callgraph", "Print the call graph and its cycles to standard error", print_call_graph),
        PassInfo::new("view-call-graph", "Write the call graph to standard error, for Graphviz", view_call_graph),
        PassInfo::configurable(
            "view-op-graph",
            "Write the ops and their uses to standard error, for Graphviz",
            OpGraph::new,
        )
        .titled("ViewOpGraph")
        .option("max-label-len", "Cut attributes and types to this length; 20 by default")
        .option("print-attrs", "Show attributes; true by default")
        .option("print-result-types", "Show result types; true by default")
        .option("print-data-flow-edges", "Join each value to its users; true by default")
        .option("print-control-flow-edges", "Join each op to those that may run next; false by default"),
    ]
}

fn attributes(op: Op<'_>) -> Vec<NamedAttribute> {
    op.inherent_attributes().chain(op.discardable_attributes().entries().iter().copied()).collect()
}

/// The symbol that a call names, as text.
fn callee_text(module: &Module, edge: CallEdge) -> Option<String> {
    match module.op(edge.call).interface::<dyn CallOpInterface>()?.callable_for_callee() {
        Callee::Symbol(reference) => Some(reference.to_string()),
        Callee::Value(_) => None,
    }
}

fn print_call_graph(cx: &mut PassContext<'_>) -> Result {
    let graph = cx.analysis::<CallGraph>();
    let module = cx.op().module();
    let describe = |node: &crate::CallNode| {
        let (op, region) = (module.op(node.op), module.region(node.region).index());
        format!("'{}' - Region #{region} : {}", op.name(), mlirs_ir::Attribute::from(Dictionary::new(&attributes(op))))
    };
    let names: Vec<String> = graph.nodes().iter().map(describe).collect();
    let mut text = String::from("// ---- CallGraph ----\n");
    for (node, name) in graph.nodes().iter().zip(&names) {
        let _ = writeln!(text, "// - Node : {name}");
        let mut seen = HashSet::new();
        for &edge in &node.calls {
            let target = match (edge.target, callee_text(module, edge)) {
                (CallTarget::Node(callee), _) => names[callee].clone(),
                (_, Some(symbol)) => format!("<Unknown-Callee-Node> external {symbol}"),
                (_, None) => "<Unknown-Callee-Node> indirect".to_owned(),
            };
            if seen.insert(target.clone()) {
                let _ = writeln!(text, "// -- Call-Edge : {target}");
            }
        }
        text += "//\n";
    }
    text += "// -- SCCs --\n";
    for component in graph.components() {
        text += "// - SCC : \n";
        component.into_iter().for_each(|member| text += &format!("// -- Node :{}\n", names[member]));
        text += "\n";
    }
    cx.print(text + "// -------------------\n");
    Ok(())
}

/// Text as a Graphviz string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\l"))
}

fn view_call_graph(cx: &mut PassContext<'_>) -> Result {
    let graph = cx.analysis::<CallGraph>();
    let module = cx.op().module();
    let mut text = String::from("digraph calls {\n  node [shape = box];\n");
    for (index, node) in graph.nodes().iter().enumerate() {
        let op = module.op(node.op);
        let label = op.symbol_name().map_or_else(|| op.name().to_string(), |name| format!("@{}", name.as_str()));
        let _ = writeln!(text, "  n{index} [label = {}];", quoted(&label));
    }
    for (index, cycle) in graph.components().into_iter().filter(|component| component.len() > 1).enumerate() {
        let members: String = cycle.into_iter().map(|member| format!(" n{member};")).collect();
        let _ = writeln!(text, "  subgraph cluster_{index} {{ label = \"cycle\";{members} }}");
    }
    let (mut edges, mut outside) = (HashSet::new(), HashSet::new());
    for (index, edge) in
        graph.nodes().iter().enumerate().flat_map(|(index, node)| node.calls.iter().map(move |&edge| (index, edge)))
    {
        let target = match edge.target {
            CallTarget::Node(callee) => format!("n{callee}"),
            _ => quoted(&callee_text(module, edge).unwrap_or_else(|| "indirect".to_owned())),
        };
        if !matches!(edge.target, CallTarget::Node(_)) && outside.insert(target.clone()) {
            let _ = writeln!(text, "  {target} [style = dashed];");
        }
        if edges.insert((index, target.clone())) {
            let _ = writeln!(text, "  n{index} -> {target};");
        }
    }
    cx.print(text + "}\n");
    Ok(())
}

struct OpGraph {
    max_length: usize,
    has_attributes: bool,
    has_types: bool,
    has_data_flow: bool,
    has_control_flow: bool,
}

/// The text of an op graph so far, and the number of each node in it.
#[derive(Default)]
struct Drawing<'a> {
    text: String,
    ops: HashMap<Op<'a>, usize>,
    arguments: HashMap<Value<'a>, usize>,
    count: usize,
}

impl Drawing<'_> {
    fn node(&mut self, label: &str, shape: &str) -> usize {
        self.count += 1;
        let _ = writeln!(self.text, "  v{} [label = {}, shape = {shape}];", self.count, quoted(label));
        self.count
    }

    fn open_cluster(&mut self) {
        self.count += 1;
        let _ = writeln!(self.text, "  subgraph cluster_{} {{", self.count);
    }
}

impl OpGraph {
    fn new(options: &PassOptions<'_>) -> Result<Self> {
        Ok(Self {
            max_length: options.value("max-label-len")?.unwrap_or(20),
            has_attributes: options.flag("print-attrs")?.unwrap_or(true),
            has_types: options.flag("print-result-types")?.unwrap_or(true),
            has_data_flow: options.flag("print-data-flow-edges")?.unwrap_or(true),
            has_control_flow: options.flag("print-control-flow-edges")?.unwrap_or(false),
        })
    }

    fn cut(&self, shown: impl ToString) -> String {
        let text = shown.to_string();
        text.char_indices().nth(self.max_length).map_or_else(|| text.clone(), |(end, _)| format!("{}...", &text[..end]))
    }

    fn text(&self, root: Op<'_>) -> String {
        let mut drawing = Drawing { text: String::from("digraph G {\n"), ..Drawing::default() };
        self.draw(root, &mut drawing);
        let Drawing { mut text, ops, arguments, .. } = drawing;
        for op in root.walk().skip(1) {
            let source = |value: Value<'_>| {
                value.defining_op().map_or_else(|| arguments.get(&value), |op| ops.get(&op)).copied()
            };
            for source in op.operands().filter(|_| self.has_data_flow).filter_map(source) {
                let _ = writeln!(text, "  v{source} -> v{};", ops[&op]);
            }
            for next in op
                .next()
                .into_iter()
                .chain(op.successors().filter_map(Block::first_op))
                .filter(|_| self.has_control_flow)
            {
                let _ = writeln!(text, "  v{} -> v{} [style = dashed];", ops[&op], ops[&next]);
            }
        }
        text + "}\n"
    }

    fn draw<'a>(&self, op: Op<'a>, drawing: &mut Drawing<'a>) {
        let types: Vec<String> = op.results().types().filter(|_| self.has_types).map(|ty| self.cut(ty)).collect();
        let mut label = format!("{}{}{}\n", op.name(), if types.is_empty() { "" } else { " : " }, types.join(", "));
        for attribute in attributes(op).into_iter().filter(|_| self.has_attributes) {
            let _ = writeln!(label, "{}: {}", attribute.name.as_str(), self.cut(attribute.value));
        }
        let blocks: Vec<Block<'a>> = op.regions().flat_map(|region| region.blocks()).collect();
        if !blocks.is_empty() {
            drawing.open_cluster();
        }
        let node = drawing.node(&label, "box");
        drawing.ops.insert(op, node);
        for &block in &blocks {
            drawing.open_cluster();
            for argument in block.arguments() {
                let node =
                    drawing.node(&format!("argument {} : {}", argument.index(), self.cut(argument.ty())), "ellipse");
                drawing.arguments.insert(argument, node);
            }
            block.ops().for_each(|nested| self.draw(nested, drawing));
            drawing.text += "  }\n";
        }
        if !blocks.is_empty() {
            drawing.text += "  }\n";
        }
    }
}

impl Pass for OpGraph {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        cx.print(self.text(cx.op()));
        Ok(())
    }
}
