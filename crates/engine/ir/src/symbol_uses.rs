//! Finding the references to a symbol, and renaming it.

use hashbrown::{HashMap, HashSet};

use crate::symbols::SYMBOL_NAME;
use crate::{
    AttrKind, Attribute, Child, Context, Dictionary, KeptText, Module, Name, NamedAttribute, Op, OpId, Param, Region,
    Result, SymbolTableCollection, Type,
};

/// A reference to a symbol, and the op that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolUse<'a> {
    /// The op that has the reference in an attribute, or in the type of a value that it defines.
    pub user: Op<'a>,
    /// The whole reference. The symbol may be any step of it, as `@m` is of `@m::@f`.
    pub reference: Attribute,
    step: usize,
}

impl<'a> Op<'a> {
    /// The symbol references in its attributes and properties, and in the types of its results and of its blocks'
    /// arguments: however deep, each once. In text whose syntax is not known, every `@name` counts as one.
    pub fn symbol_references(self) -> Vec<Attribute> {
        let named = self.inherent_attributes().chain(self.discardable_attributes().entries().iter().copied());
        references_in(named.map(|entry| Child::Attribute(entry.value)).chain(self.unnamed_parts()))
    }

    /// What may hold a reference, besides the attributes that have a name.
    fn unnamed_parts(self) -> impl Iterator<Item = Child> {
        let properties = if self.name().is_registered() { &[] } else { self.properties() };
        let arguments = self.regions().flat_map(Region::blocks).flat_map(|block| block.arguments().types());
        let types = self.results().types().chain(arguments).map(Child::Type);
        properties.iter().flatten().copied().map(Child::Attribute).chain(types)
    }

    /// Every reference in the module to this symbol, in the order of the text. This walks the whole module.
    pub fn symbol_uses(self) -> Vec<SymbolUse<'a>> {
        let Some(name) = self.symbol_name() else { return Vec::new() };
        let (mut uses, mut tables) = (Vec::new(), SymbolTableCollection::new());
        for user in self.module().walk() {
            for reference in user.symbol_references() {
                let path = path_of(reference);
                // The attributes of a table are outside it.
                let scope = user.parent().unwrap_or(user);
                let is_this = |&step: &usize| {
                    path[step] == name
                        && tables.lookup(scope, Attribute::nested_symbol_ref(path[0], &path[1..=step])) == Some(self)
                };
                uses.extend((0..path.len()).find(is_this).map(|step| SymbolUse { user, reference, step }));
            }
        }
        uses
    }
}

impl Module {
    /// Renames a symbol, and every reference to it. On an error, such as a name that is taken, nothing has changed.
    /// A [`SymbolTable`](crate::SymbolTable) that was read earlier still has the old name.
    ///
    /// ```
    /// # use mlirs::prelude::*;
    /// # let cx = Context::builder().built_in_dialects().build();
    /// let mut module = Module::parse(&cx, "func.func @old() { call @old() : () -> () return }")?;
    /// let function = module.body().first_op().unwrap();
    /// assert_eq!(function.symbol_uses().len(), 1);
    /// module.rename_symbol(function.id(), "new")?;
    /// assert!(module.to_string().contains("call @new()"));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    #[track_caller]
    pub fn rename_symbol(&mut self, symbol: OpId, name: impl Into<Name>) -> Result {
        let (op, name) = (self.op(symbol), name.into());
        if op.symbol_name().ok_or_else(|| op.error("is not a symbol"))? == name {
            return Ok(());
        }
        if let Some(other) = op.parent().and_then(|parent| parent.lookup_symbol(Attribute::symbol_ref(name))) {
            let error = op.error(format!("cannot be renamed: '{name}' is taken"));
            return Err(error.with_note(other.location().position(), "see the symbol of that name"));
        }
        let mut edits = vec![(symbol, NamedAttribute::new(SYMBOL_NAME, name))];
        for uses in op.symbol_uses().chunk_by(|a, b| a.user == b.user) {
            let user = uses[0].user;
            let mut replacer = Replacer { cx: self.context(), known: uses.iter().map(|it| it.renamed(name)).collect() };
            let is_left = |references: Vec<Attribute>| uses.iter().any(|it| references.contains(&it.reference));
            let refusal = || user.error("refers to the symbol inside a type or an attribute that cannot be changed");
            if is_left(references_in(user.unnamed_parts())) {
                return Err(refusal());
            }
            for entry in user.inherent_attributes().chain(user.discardable_attributes().entries().iter().copied()) {
                let new = NamedAttribute { value: replacer.attribute(entry.value)?, ..entry };
                if is_left(references_in([Child::Attribute(new.value)])) {
                    return Err(refusal());
                }
                edits.extend((new.value != entry.value).then_some((user.id(), new)));
            }
        }
        edits.into_iter().for_each(|(op, entry)| self.set_attribute(op, entry.name, Some(entry.value)));
        Ok(())
    }
}

impl SymbolUse<'_> {
    /// The reference as it is, and as it will be.
    fn renamed(self, name: Name) -> (Attribute, Attribute) {
        let mut path = path_of(self.reference);
        path[self.step] = name;
        (self.reference, Attribute::nested_symbol_ref(path[0], &path[1..]))
    }
}

fn path_of(reference: Attribute) -> Vec<Name> {
    let AttrKind::SymbolRef { root, nested } = *reference.kind() else { return Vec::new() };
    [&[root], nested].concat()
}

fn references_in(roots: impl IntoIterator<Item = Child>) -> Vec<Attribute> {
    let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), Vec::new());
    for root in roots.into_iter().filter(|root| root.extent().may_hold_symbol()) {
        let mut next = Some(root);
        while let Some(child) = next {
            let first_new = pending.len();
            if child.extent().may_hold_symbol() && seen.insert(child) {
                let in_text = KeptText::of(child).into_iter().flat_map(KeptText::symbol_references);
                pending.extend(in_text.map(|(_, reference)| Child::Attribute(reference)));
                match child {
                    Child::Attribute(attribute) => match attribute.kind() {
                        AttrKind::SymbolRef { .. } => found.push(attribute),
                        kind => kind.for_each_child(&mut |inner| pending.push(inner)),
                    },
                    Child::Type(ty) => ty.kind().for_each_child(&mut |inner| pending.push(inner)),
                    Child::Location(_) => {}
                }
            }
            pending[first_new..].reverse();
            next = pending.pop();
        }
    }
    found
}

/// Rebuilds attributes around replacements, each shared part once.
struct Replacer<'a> {
    cx: &'a Context,
    known: HashMap<Attribute, Attribute>,
}

impl Replacer<'_> {
    fn attribute(&mut self, old: Attribute) -> Result<Attribute> {
        if let Some(&new) = self.known.get(&old) {
            return Ok(new);
        }
        let kept = KeptText::of(Child::Attribute(old)).map(|kept| self.text(kept));
        let new = match (*old.kind(), kept) {
            (AttrKind::Opaque { dialect, .. }, Some(kept)) => {
                Attribute::from_kept_text(dialect.as_str(), kept, old.ty().unwrap_or(Type::NONE))?
            }
            (AttrKind::Dialect(instance), Some(kept)) => instance.definition().verbatim_attribute(kept, old.ty()),
            (AttrKind::Array(items), _) => Attribute::array(&self.all(items)?),
            (AttrKind::Dictionary(entries), _) => {
                let entry =
                    |&entry: &NamedAttribute| Ok(NamedAttribute { value: self.attribute(entry.value)?, ..entry });
                Dictionary::new(&entries.iter().map(entry).collect::<Result<Vec<_>>>()?).into()
            }
            (AttrKind::Dialect(instance), _) if instance.mutable_part().is_none() => {
                let old_parameters = instance.parameters();
                let lists = old_parameters.iter().map(|it| self.all(it.as_attributes())).collect::<Result<Vec<_>>>()?;
                let mut parameters = Vec::new();
                for (&parameter, list) in old_parameters.iter().zip(&lists) {
                    parameters.push(match parameter {
                        Param::Attribute(inner) => Param::Attribute(self.attribute(inner)?),
                        Param::Attributes(_) => Param::Attributes(list),
                        _ => parameter,
                    });
                }
                instance.definition().get_attribute(self.cx, &parameters)?
            }
            _ => old,
        };
        self.known.insert(old, new);
        Ok(new)
    }

    fn text(&self, kept: KeptText) -> KeptText {
        let old = kept.text.as_bytes();
        let (mut text, mut copied) = (Vec::new(), 0);
        for (place, reference) in kept.symbol_references() {
            let Some(new) = self.known.get(&reference).filter(|&&new| new != reference) else { continue };
            text.extend_from_slice(&old[copied..place.start]);
            text.extend_from_slice(new.to_string().as_bytes());
            copied = place.end;
        }
        text.extend_from_slice(&old[copied..]);
        KeptText { text: Name::new(text), ..kept }
    }

    fn all(&mut self, items: &[Attribute]) -> Result<Vec<Attribute>> {
        items.iter().map(|&item| self.attribute(item)).collect()
    }
}
