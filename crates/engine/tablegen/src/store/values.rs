//! Values and the expressions that will become values.

use hashbrown::HashTable;

use super::{Operator, RecordRef, Symbol, SymbolMap, Type};
use crate::error::Result;
use crate::limits::{MAX_NESTING, MAX_STEPS, MAX_VALUE_SIZE};
use crate::sources::Loc;

/// A value or an expression. Equal values have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Val(pub u32);

impl Val {
    pub const UNSET: Self = Self(0);

    pub fn bit(bit: bool) -> Self {
        Self(1 + bit as u32)
    }
}

/// What a node is. Its children are its *items*.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int(i64),
    String(Symbol),
    Code(Symbol),
    Def(RecordRef),
    /// The items are bits, least significant first.
    Bits,
    List,
    /// The items are pairs of a value and its name (a string or `?`), the operator's first.
    Dag,
    Variable(Symbol),
    /// The name of an anonymous def. It stays symbolic until the def is finished, as a loop gives each copy another.
    AnonymousName(u32),
    /// One bit of the only item.
    BitOf(u32),
    /// A field of the only item.
    Field(Symbol, Loc),
    /// `Class<…>`. The items are pairs of a key (a position, or a parameter's name) and an argument.
    Instance(RecordRef, Loc),
    /// The items are the operands. The type is the one written in `<…>`, if any.
    Operation(Operator, Type, Loc),
}

/// A summary of what is unresolved in an expression, so that a substitution can skip what it would not change.
///
/// Each variable sets one of the low 63 bits, which it may share with others.
pub(crate) type Mask = u64;

/// Set by what may only resolve when its def is finished.
pub(crate) const LATE: Mask = 1 << 63;

pub(crate) fn variable_mask(name: Symbol) -> Mask {
    1 << (name.0 % 63)
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    pub ty: Type,
    pub mask: Mask,
    /// Whether it is a value through and through. `?` is one.
    pub is_concrete: bool,
    start: u32,
    len: u32,
    depth: u16,
    /// The number of nodes when shared ones are counted each time.
    size: u32,
    hash: u32,
}

impl Node {
    pub fn len(&self) -> usize {
        self.len as usize
    }
}

pub(crate) struct Values {
    nodes: Vec<Node>,
    items: Vec<Val>,
    table: HashTable<Val>,
    strings: SymbolMap<Val>,
    /// How many items have been hashed. A conversion can hash many that no evaluation step accounts for.
    hashed: usize,
}

/// The integers from 0 to this one have fixed handles.
const SMALL_INTS: i64 = 256;
const FIRST_INT: u32 = 3;

impl Default for Values {
    fn default() -> Self {
        let mut values = Self {
            nodes: Vec::new(),
            items: Vec::new(),
            table: HashTable::new(),
            strings: SymbolMap::default(),
            hashed: 0,
        };
        values.push_leaf(Kind::Unset, Type::NONE, 0);
        values.push_leaf(Kind::Bit(false), Type::BIT, 0);
        values.push_leaf(Kind::Bit(true), Type::BIT, 0);
        for int in 0..=SMALL_INTS {
            values.push_leaf(Kind::Int(int), Type::INT, 0);
        }
        values
    }
}

// Indexing goes through slices because, without optimisation, that is several calls cheaper than indexing a `Vec`.
impl Values {
    pub fn node(&self, value: Val) -> &Node {
        &self.nodes.as_slice()[value.0 as usize]
    }

    pub fn kind(&self, value: Val) -> Kind {
        self.node(value).kind
    }

    pub fn ty(&self, value: Val) -> Type {
        self.node(value).ty
    }

    pub fn items(&self, value: Val) -> &[Val] {
        let node = self.node(value);
        &self.items.as_slice()[node.start as usize..(node.start + node.len) as usize]
    }

    pub fn item(&self, node: &Node, index: usize) -> Val {
        self.items.as_slice()[node.start as usize + index]
    }

    pub fn as_string(&self, value: Val) -> Option<Symbol> {
        if let Kind::String(text) | Kind::Code(text) = self.node(value).kind { Some(text) } else { None }
    }

    pub fn as_list(&self, value: Val) -> Option<&[Val]> {
        if let Kind::List = self.node(value).kind { Some(self.items(value)) } else { None }
    }

    pub fn as_dag(&self, value: Val) -> Option<&[Val]> {
        if let Kind::Dag = self.node(value).kind { Some(self.items(value)) } else { None }
    }

    /// The number in an `int`, a `bit`, or a `bits` whose bits are all known.
    pub fn as_int(&self, value: Val) -> Option<i64> {
        match self.node(value).kind {
            Kind::Int(int) => Some(int),
            Kind::Bit(bit) => Some(bit as i64),
            Kind::Bits => self.items(value).iter().rev().try_fold(0, |int: i64, &bit| match self.kind(bit) {
                Kind::Bit(bit) => Some(int << 1 | bit as i64),
                _ => None,
            }),
            _ => None,
        }
    }

    /// Whether it is not `?`, nor a `bits` or a list that holds one.
    pub fn is_complete(&self, value: Val) -> bool {
        match self.kind(value) {
            Kind::Unset => false,
            Kind::Bits | Kind::List => self.items(value).iter().all(|&item| self.is_complete(item)),
            _ => true,
        }
    }

    pub fn memory(&self) -> usize {
        self.nodes.len() * size_of::<Node>() + self.items.len() * size_of::<Val>()
    }

    pub fn int(&mut self, int: i64) -> Val {
        if let 0..=SMALL_INTS = int { Val(FIRST_INT + int as u32) } else { self.leaf(Kind::Int(int), Type::INT) }
    }

    pub fn string(&mut self, text: Symbol) -> Val {
        if let Some(value) = self.strings.get(text) {
            return value;
        }
        let value = self.push_leaf(Kind::String(text), Type::STRING, 0);
        self.strings.insert(text, value);
        value
    }

    pub fn code(&mut self, text: Symbol) -> Val {
        self.leaf(Kind::Code(text), Type::STRING)
    }

    pub fn variable(&mut self, name: Symbol, ty: Type) -> Val {
        self.leaf(Kind::Variable(name), ty)
    }

    /// The one node with no items that has this kind and type.
    pub fn leaf(&mut self, kind: Kind, ty: Type) -> Val {
        let hash = hash(kind, ty, &[]);
        self.find(hash, kind, ty, &[]).unwrap_or_else(|| {
            let value = self.push_leaf(kind, ty, hash);
            self.insert(hash, value)
        })
    }

    /// The one node with this content.
    pub fn intern(&mut self, kind: Kind, ty: Type, items: &[Val]) -> Result<Val> {
        self.hashed += items.len();
        MAX_STEPS.check(self.hashed)?;
        let hash = hash(kind, ty, items);
        if let Some(value) = self.find(hash, kind, ty, items) {
            return Ok(value);
        }
        let value = self.push(kind, ty, items, hash)?;
        Ok(self.insert(hash, value))
    }

    /// A new node. Expressions that carry a location are seldom equal, so they are not looked up.
    pub fn expression(&mut self, kind: Kind, ty: Type, items: &[Val]) -> Result<Val> {
        self.push(kind, ty, items, 0)
    }

    fn find(&self, hash: u32, kind: Kind, ty: Type, items: &[Val]) -> Option<Val> {
        let is_equal = |&value: &Val| {
            let node = self.node(value);
            node.hash == hash && node.ty.0 == ty.0 && node.kind == kind && self.items(value) == items
        };
        self.table.find(spread(hash), is_equal).copied()
    }

    fn insert(&mut self, hash: u32, value: Val) -> Val {
        let nodes = self.nodes.as_slice();
        self.table.insert_unique(spread(hash), value, |value| spread(nodes[value.0 as usize].hash));
        value
    }

    fn push_leaf(&mut self, kind: Kind, ty: Type, hash: u32) -> Val {
        self.nodes.push(childless(kind, ty, hash));
        Val(self.nodes.len() as u32 - 1)
    }

    fn push(&mut self, kind: Kind, ty: Type, items: &[Val], hash: u32) -> Result<Val> {
        let mut node = childless(kind, ty, hash);
        let (mut size, mut rest) = (1, items);
        while let [item, after @ ..] = rest {
            let item = self.node(*item);
            node.mask |= item.mask;
            node.is_concrete &= item.is_concrete;
            if item.depth >= node.depth {
                node.depth = item.depth + 1;
            }
            size += item.size as u64;
            rest = after;
        }
        MAX_NESTING.check(node.depth as usize)?;
        if size > MAX_VALUE_SIZE.max as u64 {
            return Err(MAX_VALUE_SIZE.exceeded());
        }
        (node.size, node.start, node.len) = (size as u32, self.items.len() as u32, items.len() as u32);
        self.items.extend_from_slice(items);
        self.nodes.push(node);
        Ok(Val(self.nodes.len() as u32 - 1))
    }
}

fn childless(kind: Kind, ty: Type, hash: u32) -> Node {
    let (is_concrete, mask) = match kind {
        Kind::Variable(name) => (false, variable_mask(name)),
        Kind::AnonymousName(_) => (false, LATE),
        Kind::Operation(operator, ..) if operator.is_late() => (false, LATE),
        Kind::Operation(..) | Kind::BitOf(_) | Kind::Field(..) | Kind::Instance(..) => (false, 0),
        _ => (true, 0),
    };
    Node { kind, ty, mask, is_concrete, start: 0, len: 0, depth: 0, size: 1, hash }
}

const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A multiplicative hash of handles. A `Hasher` costs many times as much without optimisation.
fn hash(kind: Kind, ty: Type, items: &[Val]) -> u32 {
    let payload = match kind {
        Kind::Int(int) => int as u64,
        Kind::Code(Symbol(id)) | Kind::Variable(Symbol(id)) | Kind::AnonymousName(id) | Kind::BitOf(id) => id as u64,
        Kind::Def(RecordRef(id)) | Kind::Instance(RecordRef(id), _) => id as u64,
        _ => 0,
    };
    let mix = |state: u64, word: u64| (state ^ (state >> 32) ^ word).wrapping_mul(MULTIPLIER);
    let (mut state, mut rest) = (mix(mix(0, payload), ty.0 as u64), items);
    while let [item, after @ ..] = rest {
        state = mix(state, item.0 as u64);
        rest = after;
    }
    (state >> 32) as u32
}

/// The table takes its tags from the top bits and its buckets from the bottom ones.
pub(super) fn spread(hash: u32) -> u64 {
    (hash as u64) << 32 | hash as u64
}
