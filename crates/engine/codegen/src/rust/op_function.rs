//! The functions that make an op and give its results: one that takes what `build` does, and one for each `OpBuilder`.

use mlirs_spec::{ArgumentKind, Arity, BuilderParameter, BuilderSpec, Expr as Cpp, OpSpec};

use super::layout::{Code, Expr, call, slice};
use super::names::{Namespace, snake_case};
use super::op::View;
use super::{Scope, docs, op_builder};

/// The functions of Rust's prelude, which the code beside the generated code may call.
const PRELUDE: &str = "align_of align_of_val drop size_of size_of_val";

const BUILDER: &str = "builder: &_mlirs::SharedBuilder<'_>";

pub(super) fn write(code: &mut Code, scope: &Scope) {
    if scope.spec.ops.is_empty() {
        return;
    }
    let mut names = Namespace::new(PRELUDE);
    let mnemonic = |op: &OpSpec| snake_case(op.name.strip_prefix(&scope.spec.name).unwrap_or(&op.name));
    let plain: Vec<String> = scope.spec.ops.iter().map(|op| names.claim(mnemonic(op))).collect();
    code.gap();
    code.line("// What a glob brings in gives way to any item of the same name beside it.");
    code.line("#[allow(unused_imports)]");
    code.line("pub use self::_functions::*;");
    code.gap();
    code.line("#[allow(dead_code, clippy::style, clippy::too_many_arguments)]");
    code.block("mod _functions", |code| {
        code.line("use super::*;");
        for (index, name) in plain.iter().enumerate() {
            let view = View::new(scope, index);
            let function = Function { view: &view, view_name: &scope.items.ops[index] };
            function.write_plain(code, name);
            let builders = view.spec.builders.iter().enumerate();
            for (position, builder) in builders.filter(|(_, builder)| op_builder::can_run(&view, builder)) {
                let name = names.claim(format!("{}_{}", mnemonic(view.spec), suffix(builder, &view.spec.builders)));
                function.write_declared(code, &name, position);
            }
        }
    });
}

/// Tells a builder from the op's others by its parameters; those with defaults count only where they must.
fn suffix(builder: &BuilderSpec, all: &[BuilderSpec]) -> String {
    fn required(builder: &BuilderSpec) -> Vec<&BuilderParameter> {
        builder.parameters.iter().filter(|parameter| parameter.default.is_none()).collect()
    }
    let joined = |parameters: Vec<&BuilderParameter>| {
        parameters.iter().map(|parameter| snake_case(&parameter.name)).collect::<Vec<_>>().join("_")
    };
    let short = joined(required(builder));
    let is_shared = all.iter().filter(|other| joined(required(other)) == short).count() > 1;
    match if is_shared { joined(builder.parameters.iter().collect()) } else { short } {
        names if names.is_empty() => "default".into(),
        names => format!("with_{names}"),
    }
}

struct Function<'a> {
    view: &'a View<'a>,
    view_name: &'a str,
}

impl Function<'_> {
    fn write_plain(&self, code: &mut Code, name: &str) {
        let mut parameters = op_builder::parameters(self.view);
        let has_variadic_region = self.view.spec.regions.iter().any(|region| region.is_variadic);
        if has_variadic_region {
            // The list of bodies gives the count.
            parameters.pop();
        }
        let mut arguments: Vec<Expr> = vec!["&mut *builder.borrow_mut()".into()];
        arguments.extend(parameters.iter().map(|parameter| name_in(parameter).into()));
        let regions = self.region_names(&parameters);
        if has_variadic_region {
            arguments.extend(regions.last().map(|bodies| format!("{bodies}.len()").into()));
        }
        code.gap();
        code.line(format!("/// Makes a [`{}`].", self.view_name));
        self.write(code, name, parameters, &call(&format!("{}::build", self.view_name), arguments));
    }

    fn write_declared(&self, code: &mut Code, name: &str, index: usize) {
        let builder = &self.view.spec.builders[index];
        let mut names = Namespace::new("builder op");
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        for parameter in &builder.parameters {
            let name = names.claim(snake_case(&parameter.name));
            let (rust_type, convert) = self.rust_type(parameter.kind);
            let convert = format!("_rt::Argument::{convert}");
            let is_plain_list = rust_type.starts_with("&[") && parameter.default == Some(Cpp::List(Vec::new()));
            if parameter.default.is_none() || is_plain_list {
                parameters.push(format!("{name}: {rust_type}"));
                arguments.push(call(&convert, [name.into()]));
            } else {
                parameters.push(format!("{name}: Option<{rust_type}>"));
                arguments.push(call("_rt::Argument::or_default", [name.into(), convert.into()]));
            }
        }
        code.gap();
        code.line(format!(
            "/// Makes a [`{}`] as its builder {} does.",
            self.view_name,
            docs::code_span(&builder.signature)
        ));
        let op_name = format!("{}::op_name()", self.view_name);
        let arguments = ["builder".into(), op_name.into(), index.to_string().into(), slice(arguments)];
        self.write(code, name, parameters, &call("_rt::run_builder", arguments));
    }

    /// Writes a function that makes the op with `make`, and then fills its regions.
    fn write(&self, code: &mut Code, name: &str, mut parameters: Vec<String>, make: &Expr) {
        let regions = self.region_names(&parameters);
        let mut fills = Vec::new();
        for (index, (region, name)) in self.view.spec.regions.iter().zip(regions).enumerate() {
            if region.is_variadic {
                parameters.push(format!("{name}: Vec<_mlirs::RegionBody<'_>>"));
                fills.push(format!("_rt::fill_regions(builder, op, {index}, {name});"));
            } else {
                parameters.push(format!("{name}: _mlirs::RegionBody<'_>"));
                fills.push(format!("builder.fill_region(op, {index}, {name});"));
            }
        }
        parameters.insert(0, BUILDER.into());
        code.line("#[inline]");
        code.line("#[track_caller]");
        code.function(&format!("pub fn {name}"), &parameters, &self.result_type(), |code| {
            code.assignment("let op", make);
            fills.iter().for_each(|fill| code.line(fill));
            code.line("_rt::Made::of(builder, op)");
        });
    }

    fn region_names(&self, parameters: &[String]) -> Vec<String> {
        let taken: Vec<&str> = parameters.iter().map(|parameter| name_in(parameter)).collect();
        let mut names = Namespace::new(&format!("builder op {}", taken.join(" ")));
        let name = |part| self.view.names.get(&part).map_or("region", |name| name.trim_end_matches('_'));
        self.view.spec.region_parts().map(|part| names.claim(name(part).into())).collect()
    }

    fn result_type(&self) -> String {
        let arities: Vec<Arity> = self.view.spec.results.iter().map(|result| result.arity).collect();
        match arities[..] {
            [] => "_mlirs::OpId".into(),
            [Arity::Single] => "_mlirs::ValueId".into(),
            [Arity::Optional] => "Option<_mlirs::ValueId>".into(),
            _ if arities.iter().all(|&arity| arity == Arity::Single) => format!("[_mlirs::ValueId; {}]", arities.len()),
            _ => "Vec<_mlirs::ValueId>".into(),
        }
    }

    /// The type of an argument, and the function of `Argument` that takes one.
    fn rust_type(&self, kind: ArgumentKind) -> (&str, &str) {
        match kind {
            ArgumentKind::Value => ("_mlirs::ValueId", "Value"),
            ArgumentKind::Values => ("&[_mlirs::ValueId]", "Values"),
            ArgumentKind::Block => ("_mlirs::BlockId", "Block"),
            ArgumentKind::Blocks => ("&[_mlirs::BlockId]", "Blocks"),
            ArgumentKind::NamedAttributes => ("&[_mlirs::NamedAttribute]", "NamedAttributes"),
            ArgumentKind::Float => ("f64", "Float"),
            ArgumentKind::String => ("&str", "String"),
            ArgumentKind::Type => ("_mlirs::Type", "of"),
            ArgumentKind::Types => ("&[_mlirs::Type]", "of"),
            ArgumentKind::Attribute => ("_mlirs::Attribute", "of"),
            ArgumentKind::Attributes => ("&[_mlirs::Attribute]", "of"),
            ArgumentKind::Bool => ("bool", "of"),
            ArgumentKind::Int => ("i64", "of"),
            ArgumentKind::Ints => ("&[i64]", "of"),
            ArgumentKind::Enum(id) => (&self.view.scope.items.enums[id.0 as usize], "of"),
            ArgumentKind::Foreign => unreachable!("a builder with such a parameter has no steps"),
        }
    }
}

/// The name that a parameter's declaration starts with.
fn name_in(parameter: &str) -> &str {
    parameter.split(':').next().unwrap_or(parameter)
}
