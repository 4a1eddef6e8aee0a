//! Putting a module's text together.

use hashbrown::HashSet;
use mlirs_ir::{Diagnostic, Module, Name, Op, Result, parallel};

use crate::function::BlockTags;
use crate::metadata::Metadata;
use crate::text::put;
use crate::writer::{Piece, Writer};
use crate::{LlvmIr, refuse, target};

/// The top-level ops, by where in the text they go.
#[derive(Default)]
struct Sections<'a> {
    /// Comdats, globals, aliases and ifuncs. They come first: a block's number can be used only before its function.
    data: Vec<Op<'a>>,
    functions: Vec<Op<'a>>,
    constructors: Vec<Op<'a>>,
    destructors: Vec<Op<'a>>,
    metadata: Vec<Op<'a>>,
}

fn sort_into_sections(root: Op<'_>) -> Result<Sections<'_>> {
    if root.name().as_str() != "builtin.module" {
        return Err(refuse(root)("it is not a 'builtin.module'".into()));
    }
    let mut sections = Sections::default();
    for op in root.region(0).ops() {
        match op.name().as_str() {
            "llvm.func" => sections.functions.push(op),
            "llvm.comdat" | "llvm.mlir.global" | "llvm.mlir.alias" | "llvm.mlir.ifunc" => sections.data.push(op),
            "llvm.mlir.global_ctors" => sections.constructors.push(op),
            "llvm.mlir.global_dtors" => sections.destructors.push(op),
            "llvm.module_flags" | "llvm.linker_options" => sections.metadata.push(op),
            // What is left of a schedule that has been erased.
            "builtin.module" if op.region(0).ops().next().is_none() => {}
            "builtin.module" => return Err(refuse(op)("LLVM IR has no nested modules".into())),
            // No function or global can use such a value, so nothing is lost with it.
            "llvm.mlir.constant" | "llvm.mlir.zero" | "llvm.mlir.undef" | "llvm.mlir.poison" => {}
            _ if op.name().namespace() == "llvm" && op.name().is_registered() => {
                return Err(refuse(op)("it is outside any function".into()));
            }
            _ => return Err(foreign(op)),
        }
    }
    Ok(sections)
}

/// The error for an op that LLVM IR has no counterpart of.
pub(crate) fn foreign(op: Op<'_>) -> Diagnostic {
    match op.name().namespace() {
        "llvm" => refuse(op)("it is not an instruction".into()),
        _ => refuse(op)("it is not in the llvm dialect".into())
            .with_help("lower it first, as with 'mlirs opt --convert-to-llvm --reconcile-unrealized-casts'"),
    }
}

pub(crate) fn export(module: &Module) -> Result<LlvmIr> {
    let root = module.root();
    let sections = sort_into_sections(root)?;
    check_comdats(&sections.data)?;
    let mut header = target::header(root).map_err(refuse(root))?;

    let tags = BlockTags::new(root);
    let symbols = [sections.data.as_slice(), &sections.functions].concat();
    let threads = parallel::thread_count(module.context(), module.op_capacity());
    let pieces = parallel::map(
        threads,
        symbols.clone(),
        || Writer::new(&tags),
        |writer, op| writer.piece(|writer| writer.symbol(op)),
    );
    let mut pieces = pieces.into_iter().collect::<Result<Vec<_>>>()?;
    let structors = Writer::new(&tags).piece(|writer| {
        writer.structors("ctors", &sections.constructors);
        writer.structors("dtors", &sections.destructors);
        Ok(())
    })?;
    pieces.insert(sections.data.len(), structors);

    let (mut metadata, mut parts) = (Metadata::default(), vec![Vec::new()]);
    let (mut definitions, mut intrinsics) = (Vec::new(), Vec::new());
    for mut piece in pieces {
        definitions.append(&mut piece.type_definitions);
        intrinsics.append(&mut piece.intrinsics);
        parts.push(fill_holes(piece, &mut metadata)?);
    }
    metadata.describe_module(root, &sections.metadata)?;

    // Which thread met a type or an intrinsic first is chance, so they are sorted.
    definitions.sort_unstable();
    definitions.dedup();
    put!(header, "\n", &definitions.concat(), if definitions.is_empty() { "" } else { "\n" });
    parts[0] = header;
    intrinsics.sort_unstable();
    intrinsics.dedup_by(|a, b| a.0 == b.0);
    let names: HashSet<&[u8]> = symbols.iter().filter_map(|op| op.symbol_name()).map(Name::as_bytes).collect();
    parts.extend(intrinsics.into_iter().filter(|(name, _)| !names.contains(name.as_slice())).map(|(_, text)| text));
    parts.push(metadata.finish().map_err(refuse(root))?);
    Ok(LlvmIr { parts })
}

/// LLVM has one table of comdats where a module may have several.
fn check_comdats(data: &[Op<'_>]) -> Result {
    let mut seen = HashSet::new();
    let tables = data.iter().filter(|op| op.name().short_name() == "comdat");
    match tables.flat_map(|table| table.region(0).ops()).find(|selector| !seen.insert(selector.symbol_name())) {
        Some(selector) => Err(refuse(selector)("another comdat has a selector of the same name".into())),
        None => Ok(()),
    }
}

fn fill_holes(piece: Piece<'_>, metadata: &mut Metadata) -> Result<Vec<u8>> {
    if piece.holes.is_empty() {
        return Ok(piece.text);
    }
    let (mut out, mut done) = (Vec::with_capacity(piece.text.len() + 8 * piece.holes.len()), 0);
    for hole in piece.holes {
        put!(out, &piece.text[done..hole.offset], metadata.resolve(hole.node).map_err(refuse(hole.op))?);
        done = hole.offset;
    }
    put!(out, &piece.text[done..]);
    Ok(out)
}
