//! The named metadata that describes a whole module.

use hashbrown::HashSet;
use mlirs_dialects_llvm::llvm::ProfileSummaryFormatKind;
use mlirs_ir::{Attribute, Op, Result};

use super::{Metadata, references, string, tuple};
use crate::record::{Properties, Record, items, number};
use crate::text::{NodeId, joined};
use crate::{Outcome, refuse};

impl Metadata {
    /// `ops` are the module's flags and linker options.
    pub fn describe_module(&mut self, root: Op<'_>, ops: &[Op<'_>]) -> Result {
        for name in ["llvm.ident", "llvm.commandline"] {
            let ids = root.attribute(name).map(|text| self.strings(&[text])).into_iter().collect();
            self.named.push((name, ids));
        }
        let libraries = root.attribute("llvm.dependent_libraries");
        let libraries =
            libraries.map_or(Vec::new(), |all| all.as_array().map_or_else(|| Record(all).items("libs"), Vec::from));
        let libraries = libraries.into_iter().map(|library| self.strings(&[library])).collect();
        self.named.push(("llvm.dependent-libraries", libraries));

        let (mut flags, mut keys, mut options) = (Vec::new(), Vec::new(), Vec::new());
        for &op in ops {
            options.extend(op.attribute("options").map(|words| self.strings(items(Some(words)))));
            for flag in items(op.attribute("flags")).iter().copied().map(Record) {
                let key = flag.text("key").unwrap_or_default();
                let value =
                    self.flag_value(root, flag.attribute("value").unwrap_or(Attribute::UNIT)).map_err(refuse(op))?;
                flags.push(self.unique(tuple(&[joined!("i32 ", flag.number("behavior")), string(key), value])));
                keys.push(key);
            }
        }
        // Without the version LLVM discards debug info, and Microsoft's tools read only CodeView.
        let is_microsoft = root.text("llvm.target_triple").is_some_and(|triple| triple.ends_with(b"windows-msvc"));
        for (key, value, is_wanted) in [("Debug Info Version", "i32 3", true), ("CodeView", "i32 1", is_microsoft)] {
            if is_wanted && !keys.contains(&key.as_bytes()) {
                flags.push(self.unique(tuple(&["i32 2".into(), string(key.as_bytes()), value.into()])));
            }
        }
        self.named.extend([("llvm.module.flags", flags), ("llvm.linker.options", options)]);
        Ok(())
    }

    fn strings(&mut self, texts: &[Attribute]) -> NodeId {
        self.unique(tuple(&texts.iter().filter_map(|text| text.as_bytes()).map(string).collect::<Vec<_>>()))
    }

    fn flag_value(&mut self, root: Op<'_>, value: Attribute) -> Outcome<Vec<u8>> {
        if let Some(text) = value.as_bytes() {
            return Ok(string(text));
        }
        if value.as_wide_int().is_some() {
            let number = number(value) as i64;
            let fits = (i32::MIN.into()..=u32::MAX.into()).contains(&number);
            return Ok(if fits { joined!("i32 ", number as i32) } else { joined!("i64 ", number) });
        }
        if Record(value).mnemonic() == "profile_summary" {
            return Ok(joined!(self.profile_summary(Record(value))));
        }
        // An end of an edge whose function has been deleted is null.
        let symbols: HashSet<_> = root.region(0).ops().filter_map(Op::symbol_name).collect();
        let mut edges = Vec::new();
        for edge in
            value.as_array().ok_or_else(|| format!("a module flag cannot hold {value}"))?.iter().copied().map(Record)
        {
            let [from, to] = ["from", "to"].map(|end| {
                edge.symbol(end)
                    .filter(|name| symbols.contains(name))
                    .map_or("null".into(), |name| joined!("ptr @", name))
            });
            edges.push(self.unique(tuple(&[from, to, joined!("i64 ", edge.number("count"))])));
        }
        let id = self.reserve();
        self.nodes[id.0] = joined!("distinct ", &references(&edges));
        Ok(joined!(id))
    }

    fn profile_summary(&mut self, summary: Record) -> NodeId {
        let format =
            ProfileSummaryFormatKind::from_value(summary.number("format") as u64).map_or("", |format| format.as_str());
        let mut fields = vec![("ProfileFormat", string(format.as_bytes()))];
        for (key, parameter) in [
            ("TotalCount", "total_count"),
            ("MaxCount", "max_count"),
            ("MaxInternalCount", "max_internal_count"),
            ("MaxFunctionCount", "max_function_count"),
            ("NumCounts", "num_counts"),
            ("NumFunctions", "num_functions"),
            ("IsPartialProfile", "is_partial_profile"),
        ] {
            fields.extend(summary.optional_number(parameter).map(|count| (key, joined!("i64 ", count))));
        }
        let ratio = summary.attribute("partial_profile_ratio").and_then(Attribute::as_float);
        fields.extend(
            ratio.map(|ratio| ("PartialProfileRatio", joined!("double ", ratio.convert(mlirs_ir::FloatFormat::F64).0))),
        );
        let details = summary.items("detailed_summary").into_iter().map(|detail| {
            self.unique(tuple(
                &["cut_off", "min_count", "num_counts"].map(|name| joined!("i64 ", Record(detail).number(name))),
            ))
        });
        let details = references(&details.collect::<Vec<_>>());
        fields.push(("DetailedSummary", joined!(self.unique(details))));
        let fields: Vec<_> =
            fields.into_iter().map(|(key, value)| self.unique(tuple(&[string(key.as_bytes()), value]))).collect();
        self.unique(references(&fields))
    }
}
