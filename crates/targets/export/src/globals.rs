//! Globals, aliases, ifuncs, comdats, and what functions share with them.

use mlirs_dialects_llvm::llvm::{Comdat, FuncOp, Linkage};
use mlirs_ir::{AttrKind, Attribute, Name, Op, Result, Type};

use crate::constant::Constant;
use crate::metadata::Node;
use crate::record::{Properties, items, number};
use crate::text::{Quoted, comma, put, when};
use crate::writer::Writer;
use crate::{Outcome, attributes, refuse};

pub(crate) fn symbol_name(op: Op<'_>) -> Outcome<Name> {
    let name = op.symbol_name().filter(|name| !name.as_bytes().is_empty() && !name.as_bytes().contains(&0));
    Ok(name.ok_or("its name is empty or has a zero byte")?)
}

fn linkage(op: Op<'_>) -> Linkage {
    Linkage::from_value(op.number("linkage")).unwrap_or(Linkage::External)
}

fn type_property(op: Op<'_>, name: &str) -> Outcome<Type> {
    op.attribute(name).and_then(Attribute::as_type).ok_or_else(|| format!("it has no '{name}'"))
}

pub(crate) fn unnamed_address(op: Op<'_>) -> &'static str {
    match op.number("unnamed_addr") {
        0 => "",
        1 => " local_unnamed_addr",
        _ => " unnamed_addr",
    }
}

impl<'a> Writer<'a, '_> {
    pub fn symbol(&mut self, op: Op<'a>) -> Result {
        match op.name().short_name() {
            "func" => self.function(op),
            "comdat" => op.region(0).ops().try_for_each(|selector| self.selector(selector).map_err(refuse(selector))),
            "mlir.ifunc" => self.ifunc(op).map_err(refuse(op)),
            name => {
                let value = self.evaluate(op.region(0))?;
                if name == "mlir.alias" { self.alias(op, value) } else { self.global(op, value) }.map_err(refuse(op))
            }
        }
    }

    /// Writes the linkage, preemption and visibility, with a space before each.
    pub fn linking(&mut self, op: Op<'_>) {
        let linkage = linkage(op);
        if linkage != Linkage::External {
            put!(self.out, " ", linkage.as_str());
        }
        put!(self.out, when(op.has("dso_local"), " dso_local"));
        // LLVM lets a local symbol have only the default visibility.
        if !matches!(linkage, Linkage::Private | Linkage::Internal) {
            let visibility = op.number("visibility_");
            put!(self.out, when(visibility == 1, " hidden"), when(visibility == 2, " protected"));
        }
    }

    /// Writes the section, comdat and alignment, with `separator` before each.
    pub fn placement(&mut self, op: Op<'_>, separator: &str) {
        if let Some(section) = op.text("section").filter(|_| !op.is::<FuncOp<'_>>() || !op.region(0).is_empty()) {
            put!(self.out, separator, "section ", Quoted(section));
        }
        if let Some(&AttrKind::SymbolRef { root, nested }) = op.attribute("comdat").map(|comdat| comdat.kind()) {
            put!(self.out, separator, "comdat($", *nested.last().unwrap_or(&root), ")");
        }
        if op.number("alignment") != 0 {
            put!(self.out, separator, "align ", op.number("alignment"));
        }
    }

    fn selector(&mut self, op: Op<'_>) -> Outcome {
        let kind = Comdat::from_value(op.number("comdat")).map_or("any", |kind| kind.as_str());
        put!(self.out, "$", symbol_name(op)?, " = comdat ", kind, "\n");
        Ok(())
    }

    fn head(&mut self, op: Op<'_>, is_declaration: bool) -> Outcome {
        put!(
            self.out,
            "@",
            symbol_name(op)?,
            " =",
            when(is_declaration && linkage(op) == Linkage::External, " external")
        );
        self.linking(op);
        put!(self.out, when(op.has("thread_local_"), " thread_local"), unnamed_address(op));
        Ok(())
    }

    fn global(&mut self, op: Op<'a>, computed: Option<(Constant, Type)>) -> Outcome {
        let ty = type_property(op, "global_type")?;
        self.types.get(ty)?;
        let given = op.attribute("value").map(|value| Constant::from_attribute(value, ty)).transpose()?;
        let value = match (linkage(op), given.or(computed.map(|(value, _)| value))) {
            (Linkage::ExternWeak, Some(_)) => return Err("an 'extern_weak' global cannot have a value".into()),
            (Linkage::ExternWeak | Linkage::External, None) => None,
            (Linkage::Common, None) => Some(Constant::Zero),
            (_, value) => Some(value.unwrap_or(Constant::Undef)),
        };
        self.head(op, value.is_none())?;
        if op.number("addr_space") != 0 {
            put!(self.out, " addrspace(", op.number("addr_space"), ")");
        }
        put!(self.out, when(op.has("externally_initialized"), " externally_initialized"));
        put!(self.out, if op.has("constant") { " constant " } else { " global " });
        match value {
            Some(value) => value.write_typed(ty, &mut self.types, &mut self.out)?,
            None => put!(self.out, self.types.get(ty)?),
        }
        self.placement(op, ", ");
        for &expression in items(op.attribute("dbg_exprs")) {
            self.refer(op, ", !dbg ", Node::GlobalVariable(expression));
        }
        if let Some(list) = op.attribute("target_specific_attrs") {
            attributes::passthrough(&mut self.out, list)?;
        }
        put!(self.out, "\n");
        Ok(())
    }

    fn alias(&mut self, op: Op<'_>, target: Option<(Constant, Type)>) -> Outcome {
        let (target, ty) = target.ok_or("its region returns nothing")?;
        self.head(op, false)?;
        put!(self.out, " alias ", self.types.get(type_property(op, "alias_type")?)?, ", ");
        target.write_typed(ty, &mut self.types, &mut self.out)?;
        put!(self.out, "\n");
        Ok(())
    }

    fn ifunc(&mut self, op: Op<'_>) -> Outcome {
        let resolver = op.attribute("resolver").and_then(Attribute::as_flat_symbol_ref).ok_or("it has no resolver")?;
        self.head(op, false)?;
        put!(self.out, " ifunc ", self.types.get(type_property(op, "i_func_type")?)?, ", ");
        put!(self.out, self.types.get(type_property(op, "resolver_type")?)?, " @", resolver, "\n");
        Ok(())
    }

    /// Writes one array for all the ops that list constructors, or destructors.
    pub fn structors(&mut self, kind: &str, ops: &[Op<'_>]) {
        const ENTRY: &str = "{ i32, ptr, ptr }";
        if ops.is_empty() {
            return;
        }
        let count: usize = ops.iter().map(|op| items(op.attribute(kind)).len()).sum();
        put!(self.out, "@llvm.global_", kind, " = appending global [", count, " x ", ENTRY, "] ");
        if count == 0 {
            return put!(self.out, "zeroinitializer\n");
        }
        put!(self.out, "[");
        let entries = ops.iter().flat_map(|op| {
            let [functions, priorities, data] = [kind, "priorities", "data"].map(|name| items(op.attribute(name)));
            functions.iter().zip(priorities).zip(data)
        });
        for (index, ((function, &priority), data)) in entries.enumerate() {
            put!(self.out, comma(index), ENTRY, " { i32 ", number(priority) as i32);
            for pointer in [function, data] {
                match pointer.as_flat_symbol_ref() {
                    Some(name) => put!(self.out, ", ptr @", name),
                    None => put!(self.out, ", ptr null"),
                }
            }
            put!(self.out, " }");
        }
        put!(self.out, "]\n");
    }
}
