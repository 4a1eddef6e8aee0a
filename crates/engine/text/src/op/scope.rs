//! What the names of values mean at the parser's position.

use hashbrown::HashMap;
use mlirs_ir::{BlockId, Module, Type, ValueId};

use crate::Mark;

/// A name for `count` results in a row, or for one argument.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub first: ValueId,
    pub count: u32,
    pub mark: Mark,
}

impl Binding {
    /// Its result `number`, if there is one that `block` can use and that has the type `ty`.
    #[inline(always)]
    pub fn value(&self, module: &Module, block: BlockId, number: u32, ty: Type) -> Option<ValueId> {
        if number >= self.count || self.first.arena_index() != block.arena_index() {
            return None;
        }
        Some(self.first.later_result(number)).filter(|&value| module.value(value).ty() == ty)
    }
}

/// A name, in the form that is quickest to look up.
#[derive(Clone, Copy)]
enum Key<'s> {
    /// `%0`, `%1` and so on, which are most names in printed IR.
    Number(usize),
    /// Up to eight bytes after the `%`.
    Short(u64),
    Long(&'s [u8]),
}

pub(super) struct Scope<'s> {
    numbered: Vec<Option<Binding>>,
    /// Numbers from here on count as names, so that the table stays in proportion to the input.
    number_limit: usize,
    short: HashMap<u64, Binding>,
    long: HashMap<&'s [u8], Binding>,
    /// Every bound name, innermost region last.
    bound: Vec<Key<'s>>,
    /// The placeholder and first use of each value that has been used but not defined, by name and result number.
    pub forward: HashMap<&'s [u8], HashMap<u32, (ValueId, Mark)>>,
}

/// One to eight bytes as a little-endian word, from two loads that may overlap.
#[inline(always)]
pub(super) fn packed(bytes: &[u8]) -> u64 {
    let last = bytes.len() - 1;
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&low), Some(&high)) => {
            u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << (8 * (last - 3))
        }
        _ => [0, last / 2, last].into_iter().fold(0, |word, at| word | u64::from(bytes[at]) << (8 * at)),
    }
}

/// The value of `length` packed decimal digits.
#[inline(always)]
fn decimal(word: u64, length: usize) -> usize {
    let digits = (word & 0x0F0F_0F0F_0F0F_0F0F) << (8 * (8 - length));
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as usize
}

impl<'s> Scope<'s> {
    pub fn new(input_size: usize) -> Self {
        let (numbered, short, long, bound, forward) = Default::default();
        Self { numbered, number_limit: input_size / 32 + 256, short, long, bound, forward }
    }

    /// The lexer lets only digits follow a first digit.
    #[inline(always)]
    fn key<'n>(&self, name: &'n [u8]) -> Key<'n> {
        let Some(rest) = name.get(1..).filter(|rest| (1..=8).contains(&rest.len())) else { return Key::Long(name) };
        let word = packed(rest);
        let is_number = matches!(rest, [b'0'] | [b'1'..=b'9', ..]);
        match is_number.then(|| decimal(word, rest.len())) {
            Some(number) if number < self.number_limit => Key::Number(number),
            _ => Key::Short(word),
        }
    }

    #[inline(always)]
    pub fn get(&self, name: &[u8]) -> Option<&Binding> {
        self.get_by_key(self.key(name))
    }

    #[inline(always)]
    fn get_by_key(&self, key: Key<'_>) -> Option<&Binding> {
        match key {
            Key::Number(number) => self.numbered.get(number)?.as_ref(),
            Key::Short(word) => self.short.get(&word),
            Key::Long(name) => self.long.get(name),
        }
    }

    /// Binds a name, or gives what it is bound to already.
    #[inline(always)]
    pub fn bind(&mut self, name: &'s [u8], binding: Binding) -> Result<(), Binding> {
        let key = self.key(name);
        let earlier = match key {
            Key::Number(number) => {
                if number >= self.numbered.len() {
                    self.numbered.resize(number + 64, None);
                }
                self.numbered[number].replace(binding)
            }
            Key::Short(word) => self.short.insert(word, binding),
            Key::Long(name) => self.long.insert(name, binding),
        };
        self.bound.push(key);
        earlier.map_or(Ok(()), Err)
    }

    /// Takes back a [`bind`](Self::bind) that met `earlier`.
    #[cold]
    pub fn restore(&mut self, name: &'s [u8], earlier: Binding) {
        let _ = self.bind(name, earlier);
        self.bound.truncate(self.bound.len() - 2);
    }

    /// What has been bound since [`enter`](Self::enter).
    pub fn bindings_since(&self, entered: usize) -> impl Iterator<Item = &Binding> {
        self.bound[entered..].iter().filter_map(|&key| self.get_by_key(key))
    }

    /// Whether no name is bound or awaited.
    pub fn is_empty(&self) -> bool {
        self.bound.is_empty() && self.forward.is_empty()
    }

    /// A point that [`leave`](Self::leave) returns to.
    pub fn enter(&self) -> usize {
        self.bound.len()
    }

    pub fn leave(&mut self, entered: usize) {
        // Emptying a table is quicker than removing its names, unless an earlier function made it far larger.
        let empties = entered == 0 && self.short.capacity() <= 32 * self.short.len();
        if empties {
            self.short.clear();
        }
        let empties_long = entered == 0 && self.long.capacity() <= 32 * self.long.len();
        if empties_long {
            self.long.clear();
        }
        for key in self.bound.drain(entered..) {
            match key {
                Key::Number(number) => self.numbered[number] = None,
                Key::Short(_) if empties => {}
                Key::Short(word) => drop(self.short.remove(&word)),
                Key::Long(_) if empties_long => {}
                Key::Long(name) => drop(self.long.remove(name)),
            }
        }
    }
}
