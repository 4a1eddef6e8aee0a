//! Sets of ops, values or blocks of one arena, indexed by slot.

/// A set that grows as needed.
#[derive(Clone, Default)]
pub(crate) struct SlotSet(Vec<bool>);

impl SlotSet {
    /// Returns whether the slot is new.
    #[inline]
    pub fn insert(&mut self, slot: usize) -> bool {
        if slot >= self.0.len() {
            self.0.resize((slot + 1).next_power_of_two().max(256), false);
        }
        !std::mem::replace(&mut self.0[slot], true)
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if let Some(member) = self.0.get_mut(slot) {
            *member = false;
        }
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.0.get(slot).is_some_and(|&member| member)
    }
}
