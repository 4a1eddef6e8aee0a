//! What the names of values mean at the parser's position.

use hashbrown::HashMap;
use mlirs_ir::ValueId;

use crate::Mark;

/// A name for `count` results in a row, or for one argument.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub first: ValueId,
    pub count: u32,
    pub mark: Mark,
}

pub(super) struct Scope<'s> {
    /// `%0`, `%1` and so on, which are most names in printed IR, need no hashing.
    numbered: Vec<Option<Binding>>,
    /// Numbers from here on count as names, so that the table stays in proportion to the input.
    number_limit: usize,
    named: HashMap<&'s [u8], Binding>,
    /// Every bound name, innermost region last.
    bound: Vec<&'s [u8]>,
    /// The placeholder and first use of each value that has been used but not defined, by name and result number.
    pub forward: HashMap<&'s [u8], HashMap<u32, (ValueId, Mark)>>,
}

impl<'s> Scope<'s> {
    pub fn new(input_size: usize) -> Self {
        Self {
            numbered: Vec::new(),
            number_limit: input_size / 32 + 256,
            named: HashMap::new(),
            bound: Vec::new(),
            forward: HashMap::new(),
        }
    }

    #[inline]
    fn number(&self, name: &[u8]) -> Option<usize> {
        match name {
            [_, b'0'] => Some(0),
            [_, digits @ ..] if matches!(digits, [b'1'..=b'9', ..]) && digits.len() < 9 => {
                let number = digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0'));
                (number < self.number_limit).then_some(number)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn get(&self, name: &[u8]) -> Option<&Binding> {
        match self.number(name) {
            Some(number) => self.numbered.get(number)?.as_ref(),
            None => self.named.get(name),
        }
    }

    /// Binds a name, or gives what it is bound to already.
    #[inline]
    pub fn bind(&mut self, name: &'s [u8], binding: Binding) -> Result<(), Binding> {
        let earlier = match self.number(name) {
            Some(number) => {
                if number >= self.numbered.len() {
                    self.numbered.resize(number + 64, None);
                }
                self.numbered[number].replace(binding)
            }
            None => self.named.insert(name, binding),
        };
        self.bound.push(name);
        earlier.map_or(Ok(()), Err)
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
        while self.bound.len() > entered
            && let Some(name) = self.bound.pop()
        {
            match self.number(name) {
                Some(number) => self.numbered[number] = None,
                None => drop(self.named.remove(name)),
            }
        }
    }
}
