//! An op's traits, interfaces and memory effects.

use hashbrown::HashSet;
use mlirs_spec::{Class, EffectKind, EffectSpec, InterfaceUse, NativeTrait, OpSpec, OpTrait, Part};
use mlirs_tablegen::Record;

use crate::catalog::unqualified;
use crate::dialect::Builder;
use crate::inference::Relation;
use crate::record::{OdsRecord, Result};
use crate::{cpp_type, interface};

const MEMORY_EFFECTS: &str = "MemoryEffectOpInterface";
/// The types of the elements of a shaped value, one for each.
const ELEMENT_TYPES: &str = "::llvm::SmallVector<::mlir::Type>(::llvm::cast<::mlir::ShapedType>($_self).getNumElements(), \
                             ::llvm::cast<::mlir::ShapedType>($_self).getElementType())";

/// The traits of an op, type or attribute, each once, and each after those that it builds on.
pub(crate) fn flatten(owner: Record) -> Vec<Record> {
    let mut seen = HashSet::new();
    let mut flat = Vec::new();
    let mut pending = vec![(owner, owner.defs("traits").collect::<Vec<_>>().into_iter())];
    while let Some((parent, children)) = pending.last_mut() {
        match children.next() {
            Some(item) if seen.insert(item) => {
                let needs = item.defs("baseInterfaces").chain(item.defs("dependentTraits")).chain(item.defs("traits"));
                pending.push((item, needs.collect::<Vec<_>>().into_iter()));
            }
            Some(_) => {}
            None => {
                flat.extend(Some(*parent).filter(|&item| item != owner && !item.is_a("TraitList")));
                pending.pop();
            }
        }
    }
    flat
}

/// Notes that the op implements an interface, and gives the note.
pub(crate) fn implement<'o>(op: &'o mut OpSpec, name: &str) -> Option<&'o mut InterfaceUse> {
    if op.interface(name).is_none() {
        op.traits.push(OpTrait::Interface(InterfaceUse {
            name: name.into(),
            declares_methods: false,
            overrides: vec![],
        }));
    }
    op.traits.iter_mut().find_map(|item| match item {
        OpTrait::Interface(used) if used.name == name => Some(used),
        _ => None,
    })
}

impl<'a> Builder<'a> {
    /// Fills `op.traits`; its parts must be there already.
    pub(crate) fn add_traits(&mut self, op: &mut OpSpec, traits: &[Record<'a>]) -> Result<()> {
        for &record in traits {
            let item = if record.is_a("InterfaceTrait") {
                self.note_interface(record);
                if let Some(used) = implement(op, interface::name(record)) {
                    used.declares_methods |= record.is_a("DeclareInterfaceMethods");
                    used.overrides.extend(record.strings("alwaysOverriddenMethods").map(String::from));
                }
                continue;
            } else if record.is_a("PredTrait") {
                let predicate = self.predicate(record, Some(op))?;
                OpTrait::Predicate(self.intern_as(record, predicate))
            } else if record.stated("trait").is_some() {
                OpTrait::Native(self.native_trait(record))
            } else {
                continue;
            };
            if !op.traits.contains(&item) {
                op.traits.push(item);
            }
        }
        op.traits.sort_by_key(|item| match item {
            OpTrait::Native(native) if native.is_structural => 0,
            OpTrait::Predicate(_) => 1,
            _ => 2,
        });
        Ok(())
    }

    fn native_trait(&self, record: Record) -> NativeTrait {
        let cpp = record.text("trait");
        let (class, arguments) = cpp_type::template(cpp).unwrap_or((cpp, Vec::new()));
        let path = record.text("cppNamespace").split("::").chain(class.split("::"));
        let name: Vec<_> = path.filter(|step| !matches!(*step, "" | "mlir" | "OpTrait")).collect();
        let argument = |cpp: &str| match self.scope(None).class(cpp) {
            Class::Op(name) => name,
            _ => cpp.to_owned(),
        };
        NativeTrait {
            name: name.join("::"),
            arguments: arguments.into_iter().map(argument).collect(),
            is_structural: record.is_a("StructuralOpTrait"),
        }
    }

    /// What the traits say about the types of the op's values.
    pub(crate) fn relations(&self, op: &OpSpec, traits: &[Record]) -> Vec<Relation> {
        let derived = |record: Record, source, target, cpp: &str| {
            let (source, target) = (op.part_named(record.text(source))?, op.part_named(record.text(target))?);
            Some(Relation::Derived { source, target, transform: self.scope(Some(op)).compile(cpp) })
        };
        let relation = |&record: &Record| match record.text("trait") {
            "SameTypeOperands" => Some(Relation::Same(op.operand_parts().collect())),
            "SameOperandsAndResultType" => Some(Relation::Same(op.operand_parts().chain(op.result_parts()).collect())),
            "" if record.is_a("AllTypesMatch") => {
                Some(Relation::Same(record.strings("values").filter_map(|name| op.part_named(name)).collect()))
            }
            "" if record.is_a("TypesMatchWith") => derived(record, "lhs", "rhs", record.text("transformer")),
            "" if record.is_a("ShapedTypeMatchesElementCountAndTypes") => {
                derived(record, "shaped", "elements", ELEMENT_TYPES)
            }
            _ => None,
        };
        traits.iter().filter_map(relation).collect()
    }
}

/// Fills `op.effects` from the traits, and from the decorators of its arguments and results.
pub(crate) fn add_effects(op: &mut OpSpec, traits: &[Record], decorators: &[(Part, Record)]) {
    let is_memory = |record: Record| record.text("baseEffectName").ends_with("MemoryEffects::Effect");
    let lists = || traits.iter().filter(|&&record| record.is_a("SideEffectsTraitBase") && is_memory(record));
    let on_op = lists().flat_map(|list| list.defs("effects")).map(|effect| (None, effect));
    let on_parts =
        decorators.iter().filter(|(_, record)| is_memory(*record)).map(|&(part, record)| (Some(part), record));
    let effect = |(target, record): (Option<Part>, Record)| {
        let kind = match unqualified(record.text("effect")) {
            "Allocate" => EffectKind::Allocate,
            "Free" => EffectKind::Free,
            "Read" => EffectKind::Read,
            // Of an effect that is not known, assume the worst.
            _ => EffectKind::Write,
        };
        EffectSpec { kind, target, resource: unqualified(record.text("resource")).into() }
    };
    let effects: Vec<_> = on_op.chain(on_parts).map(effect).collect();
    if !effects.is_empty() || lists().next().is_some() {
        implement(op, MEMORY_EFFECTS);
        op.effects = Some(effects);
    }
}
