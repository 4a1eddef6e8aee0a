//! What ops do, in words.

use std::collections::BTreeMap;

use mlirs_ir::Dialect;
use mlirs_ods::Loader;
use mlirs_spec::DialectSpec;

/// The `description` of each op of `dialect` that has one, by the op's full name. It is Markdown.
///
/// A compiled dialect leaves its descriptions out, so that it starts quickly. For a built-in one, each call reads them
/// from its `.td` files, which takes some milliseconds; for one that you compiled, there are none.
///
/// ```
/// let cx = mlirs::Context::builder().build();
/// let descriptions = mlirs::op_descriptions(cx.dialect("builtin").unwrap());
/// assert!(descriptions["builtin.module"].contains("module @library"));
/// ```
pub fn op_descriptions(dialect: Dialect) -> BTreeMap<String, String> {
    let built_in = read_built_in(dialect);
    let ops = &built_in.as_ref().unwrap_or(dialect.spec()).ops;
    let described = ops.iter().filter(|op| !op.docs.description.is_empty());
    described.map(|op| (op.name.clone(), op.docs.description.clone())).collect()
}

fn read_built_in(dialect: Dialect) -> Option<DialectSpec> {
    let name = dialect.name();
    let root = if name == "builtin" {
        "include \"mlir/IR/BuiltinOps.td\""
    } else if crate::dialects::ALL.iter().any(|built_in| built_in.get_if_used() == Some(dialect)) {
        crate::dialects::embedded_td(&format!("mlirs/Dialect/{name}.td"))?
    } else {
        return None;
    };
    let loaded = Loader::new().fallback(crate::dialects::embedded_td).text("dialect.td", root).load().ok()?;
    loaded.dialect(name).cloned()
}
