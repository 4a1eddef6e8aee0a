//! Hearing of the changes that a rewriter makes.

use mlirs_ir::{Block, Op, ValueId};

/// Hears of each change that a [`Rewriter`](super::Rewriter) makes. Every method does nothing by default.
///
/// A method in the past tense is called after its change, and the others just before. What moves across an op that is
/// isolated from above gets new ids, and so is heard as an erasure and an insertion. A pair of listeners is a listener.
pub trait Listener {
    /// The op has been made. Its regions may be filled later; in a copy, each op is heard before its content.
    fn op_inserted(&mut self, _op: Op<'_>) {}

    /// The op has moved, with its content.
    fn op_moved(&mut self, _op: Op<'_>) {}

    /// The op's operands, successors, attributes, location or result types are about to change.
    fn modifying_op(&mut self, _op: Op<'_>) {}

    /// `values` are about to take the place of the op's results. Its users are then modified, and it is erased.
    fn replacing_op(&mut self, _op: Op<'_>, _values: &[ValueId]) {}

    /// The op is about to be erased. The ops inside it have been heard already, last first.
    fn erasing_op(&mut self, _op: Op<'_>) {}

    /// The block has been made.
    fn block_inserted(&mut self, _block: Block<'_>) {}

    /// The block has moved, with its ops.
    fn block_moved(&mut self, _block: Block<'_>) {}

    /// The block's arguments, or their types, are about to change.
    fn modifying_block(&mut self, _block: Block<'_>) {}

    /// The block is about to be erased. Its ops have been heard already, unless they move to another block.
    fn erasing_block(&mut self, _block: Block<'_>) {}
}

macro_rules! forward {
    ($($method:ident($($argument:ident: $ty:ty),*);)*) => {
        impl<L: Listener + ?Sized> Listener for &mut L {$(
            #[inline]
            fn $method(&mut self, $($argument: $ty),*) {
                (**self).$method($($argument),*);
            }
        )*}

        impl<L: Listener> Listener for Option<L> {$(
            #[inline]
            fn $method(&mut self, $($argument: $ty),*) {
                if let Some(listener) = self {
                    listener.$method($($argument),*);
                }
            }
        )*}

        impl<A: Listener, B: Listener> Listener for (A, B) {$(
            #[inline]
            fn $method(&mut self, $($argument: $ty),*) {
                self.0.$method($($argument),*);
                self.1.$method($($argument),*);
            }
        )*}
    };
}

forward! {
    op_inserted(op: Op<'_>);
    op_moved(op: Op<'_>);
    modifying_op(op: Op<'_>);
    replacing_op(op: Op<'_>, values: &[ValueId]);
    erasing_op(op: Op<'_>);
    block_inserted(block: Block<'_>);
    block_moved(block: Block<'_>);
    modifying_block(block: Block<'_>);
    erasing_block(block: Block<'_>);
}
