//! The `memref` dialect.

mod access;
mod allocation;
mod metadata;

use mlirs::pass::Conversion;

use crate::{LlvmOptions, expand_strided_metadata};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, options: &LlvmOptions) {
    access::add_patterns(conversion);
    allocation::add_patterns(conversion);
    metadata::add_patterns(conversion);
    expand_strided_metadata::add_patterns(conversion, options);
}
