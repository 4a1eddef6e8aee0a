//! Which functions may be given one buffer twice.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use mlirs::pass::{Analysis, PassContext};
use mlirs::{Attribute, CallOpInterface, Name, Op};

use super::Origin;

/// The functions whose arguments may overlap, by what the calls in a module show. Callers outside it are taken to pass
/// distinct buffers, as the `affine` dialect asks of them.
#[derive(Default)]
pub struct Overlaps(HashSet<Name>);

impl Overlaps {
    /// Those of the module that the pass's op is, or is in.
    pub fn of(cx: &mut PassContext<'_>) -> Arc<Self> {
        cx.parent_analysis().filter(|_| !cx.op().is_symbol_table()).unwrap_or_else(|| cx.analysis())
    }

    pub fn affects(&self, function: Op<'_>) -> bool {
        function.symbol_name().is_some_and(|name| self.0.contains(&name))
    }
}

impl Analysis for Overlaps {
    fn compute(root: Op<'_>) -> Self {
        let mut pending = Vec::new();
        // For each function, those to which it passes on two of its arguments.
        let mut inheritors: HashMap<Name, Vec<Name>> = HashMap::new();
        for op in root.walk() {
            for name in op.symbol_references().into_iter().filter_map(Attribute::as_flat_symbol_ref) {
                // A function whose address is taken may be called with anything.
                let origins = op.has_interface::<dyn CallOpInterface>().then(|| origins(op));
                let Some(origins) = origins.filter(|origins| !any_overlap(origins)) else {
                    pending.push(name);
                    continue;
                };
                if origins.iter().filter(|origin| matches!(origin, Origin::Argument(_))).count() > 1
                    && let Some(caller) = op.ancestors().find_map(Op::symbol_name)
                {
                    inheritors.entry(caller).or_default().push(name);
                }
            }
        }
        let mut found = HashSet::new();
        while let Some(name) = pending.pop() {
            found.insert(name);
            pending.extend(inheritors.remove(&name).into_iter().flatten());
        }
        Self(found)
    }
}

fn origins(call: Op<'_>) -> Vec<Origin> {
    let none = Overlaps::default();
    call.operands().filter(|value| value.ty().is_memref()).map(|buffer| Origin::of(buffer, &none)).collect()
}

fn any_overlap(origins: &[Origin]) -> bool {
    let has = |is_wanted: fn(&Origin) -> bool| origins.iter().any(is_wanted);
    origins.len() > 1 && origins.contains(&Origin::Unknown)
        || has(|origin| matches!(origin, Origin::Argument(_))) && has(|origin| matches!(origin, Origin::Global(_)))
        || origins.iter().collect::<HashSet<_>>().len() < origins.len()
}
