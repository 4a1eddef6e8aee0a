//! Which named structs hold which. Giving one its body makes each that holds it deeper.

use std::cell::RefCell;

use hashbrown::{HashMap, HashSet};
use mlirs::Type;
use mlirs_ir::Child;

/// For a named struct, those whose bodies mention it.
#[derive(Default)]
pub struct Holders(RefCell<HashMap<Type, Vec<Type>>>);

impl Holders {
    /// `ty`, and every struct that holds it, directly or not.
    pub fn around(&self, ty: Type) -> Vec<Type> {
        let holders = self.0.borrow();
        let mut found = vec![ty];
        let mut seen: HashSet<Type> = HashSet::from([ty]);
        let mut next = 0;
        while let Some(held) = found.get(next) {
            found.extend(holders.get(held).into_iter().flatten().filter(|&&holder| seen.insert(holder)));
            next += 1;
        }
        found
    }

    /// Notes that `holder` has been given these fields.
    pub fn add(&self, holder: Type, fields: &[Type]) {
        let mut pending = fields.to_vec();
        let mut seen = HashSet::new();
        while let Some(ty) = pending.pop() {
            if !ty.extent().is_mutable() || !seen.insert(ty) {
                continue;
            }
            if ty.instance().is_some_and(|instance| instance.mutable_part().is_some()) {
                self.0.borrow_mut().entry(ty).or_default().push(holder);
                continue;
            }
            ty.kind().for_each_child(&mut |child| {
                if let Child::Type(child) = child {
                    pending.push(child);
                }
            });
        }
    }
}
