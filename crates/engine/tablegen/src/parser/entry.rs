//! Statements that a loop or a multiclass defers, and their expansion.

use super::Parser;
use crate::error::{Error, Result, bail};
use crate::eval::Resolver;
use crate::limits::MAX_NESTING;
use crate::sources::Loc;
use crate::store::{Check, Kind, Operator, RecordRef, Symbol, Val};

#[derive(Clone)]
pub(super) enum Entry {
    /// A def that is not finished.
    Def(RecordRef),
    Loop(Loop),
    Check(Check),
}

/// A `foreach`, or a branch of an `if` as a loop over no element or one.
#[derive(Clone)]
pub(super) struct Loop {
    pub loc: Loc,
    pub variable: Option<Symbol>,
    pub list: Val,
    pub body: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Multiclass {
    /// A record that holds its name and its parameters.
    pub template: RecordRef,
    pub entries: Vec<Entry>,
}

/// How entries are being expanded.
pub(super) struct Expansion {
    pub bindings: Vec<(Symbol, Val)>,
    /// Whether nothing encloses this, so that every loop has to run now.
    pub is_outermost: bool,
    /// The `defm` that asked for it.
    pub defm: Option<Loc>,
    /// Where the results go. With none, they take effect at once.
    pub output: Option<Vec<Entry>>,
}

impl Expansion {
    fn resolver(&self, record: Option<RecordRef>) -> Resolver {
        let mut resolver = Resolver::new(record);
        self.bindings.iter().for_each(|&(name, value)| resolver.bind(name, value));
        resolver
    }
}

/// Every def among `entries`, those in loops too.
pub(super) fn collect_defs(entries: &[Entry], defs: &mut Vec<RecordRef>) {
    for entry in entries {
        match entry {
            Entry::Def(def) => defs.push(*def),
            Entry::Loop(inner) => collect_defs(&inner.body, defs),
            Entry::Check(_) => {}
        }
    }
}

impl Parser<'_> {
    /// Hands a statement to the enclosing loop or multiclass, or carries it out.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Result<()> {
        if let Some(body) = self.loops.last_mut() {
            body.push(entry);
            return Ok(());
        }
        let output = self.multiclass.as_mut().map(|multiclass| std::mem::take(&mut multiclass.entries));
        let mut expansion = Expansion { bindings: Vec::new(), is_outermost: output.is_none(), defm: None, output };
        match entry {
            Entry::Loop(outer) => self.expand_loop(&outer, &mut expansion)?,
            entry => self.emit(entry, &mut expansion)?,
        }
        if let (Some(multiclass), Some(entries)) = (&mut self.multiclass, expansion.output) {
            multiclass.entries = entries;
        }
        Ok(())
    }

    pub(super) fn expand(&mut self, entries: &[Entry], expansion: &mut Expansion) -> Result<()> {
        self.eval.spend(1 + expansion.bindings.len() * entries.len())?;
        for entry in entries {
            match entry {
                Entry::Loop(inner) => self.expand_loop(inner, expansion)?,
                Entry::Check(check) => {
                    let check = self.eval.resolve_check(*check, &mut expansion.resolver(None))?;
                    self.eval.spend_memory(size_of::<Entry>())?;
                    self.emit(Entry::Check(check), expansion)?;
                }
                Entry::Def(prototype) => {
                    let mut copy = self.eval.store.record(*prototype).clone();
                    copy.locs.extend(expansion.defm);
                    let def = self.eval.add_record(copy)?;
                    let resolved = self.eval.resolve_record(def, &mut expansion.resolver(Some(def)));
                    resolved.map_err(|error| self.eval.in_def(error, def))?;
                    self.emit(Entry::Def(def), expansion)?;
                }
            }
        }
        Ok(())
    }

    fn expand_loop(&mut self, source: &Loop, expansion: &mut Expansion) -> Result<()> {
        self.depth += 1;
        let expanded = MAX_NESTING.check(self.depth).and_then(|()| self.run_loop(source, expansion));
        self.depth -= 1;
        expanded.map_err(|error| error.at(source.loc))
    }

    fn run_loop(&mut self, source: &Loop, expansion: &mut Expansion) -> Result<()> {
        let mut list = self.eval.resolve(source.list, &mut expansion.resolver(None))?;
        if expansion.is_outermost
            && let Kind::Operation(Operator::If, ..) = self.eval.store.values.kind(list)
            && let &[condition, if_true, if_false] = self.eval.store.values.items(list)
        {
            // The condition may ask whether a def exists, and this is the last moment to answer.
            let condition = self.eval.resolve(condition, &mut expansion.resolver(None).finally())?;
            let Some(condition) = self.eval.store.values.as_int(condition) else {
                bail!("unable to resolve if condition '{}' at end of containing scope", self.show(condition));
            };
            list = if condition != 0 { if_true } else { if_false };
        }
        let Some(items) = self.eval.store.values.as_list(list) else {
            if expansion.is_outermost {
                bail!("attempting to loop over '{}', expected a list", self.show(list));
            }
            self.eval.spend_memory(size_of::<Entry>())?;
            let outer = expansion.output.replace(Vec::new());
            self.expand(&source.body, expansion)?;
            let body = std::mem::replace(&mut expansion.output, outer).unwrap_or_default();
            return self.emit(Entry::Loop(Loop { list, body, ..*source }), expansion);
        };
        let outer = expansion.bindings.len();
        let items = items.to_vec();
        for item in items {
            expansion.bindings.extend(source.variable.map(|variable| (variable, item)));
            self.expand(&source.body, expansion)?;
            expansion.bindings.truncate(outer);
        }
        Ok(())
    }

    fn emit(&mut self, entry: Entry, expansion: &mut Expansion) -> Result<()> {
        match (&mut expansion.output, entry) {
            (Some(output), entry) => {
                output.push(entry);
                Ok(())
            }
            (None, Entry::Def(def)) => self.finish_def(def),
            (None, Entry::Check(check)) => self.eval.run_check(check),
            (None, Entry::Loop(inner)) => self.expand_loop(&inner, expansion),
        }
    }

    fn finish_def(&mut self, def: RecordRef) -> Result<()> {
        let value = self.eval.finish_def(def)?;
        let store = &self.eval.store;
        let ty = store.values.ty(value);
        for defset in &mut self.defsets {
            if !store.is_a(ty, defset.element) {
                let error =
                    Error::new(format!("adding record of incompatible type '{}' to defset", store.show_type(ty)));
                return Err(self.eval.in_def(error, def).note(defset.loc, "location of defset declaration"));
            }
            defset.defs.push(value);
        }
        Ok(())
    }
}
