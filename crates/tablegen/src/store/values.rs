//! Values.

use super::{RecordRef, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Val(u32);

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int(i64),
    String(Symbol),
    Code(Symbol),
    Bits,
    List,
    Def(RecordRef),
    Dag,
    Variable(Symbol),
}

pub(crate) struct Values {
    nodes: Vec<(Kind, Vec<Val>)>,
}

impl Values {
    pub fn kind(&self, value: Val) -> Kind {
        self.nodes[value.0 as usize].0
    }

    pub fn items(&self, value: Val) -> &[Val] {
        &self.nodes[value.0 as usize].1
    }
}
