//! A map from names, most of which are one prefix and a number that counts up: `^bb12`, `#loc345`. Those need no hashing.

use hashbrown::HashMap;

/// How far past its number of entries the table reaches, which keeps it in proportion to the input.
const MAX_LEAP: usize = 256;
const MAX_SPARSENESS: usize = 32;

/// The number in `name`, if it is `prefix` and then a decimal with no leading zero.
#[inline]
pub(crate) fn number_after(prefix: &str, name: &[u8]) -> Option<u32> {
    let is_plain = |digits: &&[u8]| matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 10;
    let digits = name.strip_prefix(prefix.as_bytes()).filter(is_plain)?;
    digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + u32::from(digit - b'0')))
}

#[derive(Clone)]
pub(crate) struct NumberedMap<'s, T> {
    prefix: &'static str,
    numbered: Vec<Option<T>>,
    named: HashMap<&'s [u8], T>,
    len: usize,
}

impl<'s, T> NumberedMap<'s, T> {
    pub fn new(prefix: &'static str) -> Self {
        Self { prefix, numbered: Vec::new(), named: HashMap::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The entry with this number, unless it was too far ahead to be held by number.
    #[inline]
    pub fn get_near(&self, number: u32) -> Option<&T> {
        self.numbered.get(number as usize)?.as_ref()
    }

    #[inline]
    pub fn get(&self, name: &[u8]) -> Option<&T> {
        number_after(self.prefix, name).and_then(|number| self.get_near(number)).or_else(|| self.named.get(name))
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, name: &'s [u8], make: impl FnOnce() -> T) -> &mut T {
        let reach = self.numbered.len().max(MAX_LEAP + MAX_SPARSENESS * self.len);
        let number = number_after(self.prefix, name).map(|number| number as usize);
        let make = || {
            self.len += 1;
            make()
        };
        let Some(number) = number.filter(|&number| number < reach && !self.named.contains_key(name)) else {
            return self.named.entry(name).or_insert_with(make);
        };
        if number >= self.numbered.len() {
            self.numbered.resize_with(number + 1, || None);
        }
        self.numbered[number].get_or_insert_with(make)
    }

    /// In no particular order.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.numbered.iter().flatten().chain(self.named.values())
    }
}
