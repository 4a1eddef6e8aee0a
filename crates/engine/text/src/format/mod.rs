//! The interpreter of `assemblyFormat`, for ops and for types and attributes.

mod arguments;
mod def_parse;
mod def_plan;
mod def_print;
mod enums;
mod limits;
mod native;
mod op_parse;
mod op_print;
mod overlay_help;
mod param;
mod plan;
mod property;
mod spacing;
mod verbatim;

pub use arguments::{ParsedArguments, PrintedArguments};
pub(crate) use def_parse::{
    is_enclosed, parse_attribute_body, parse_stripped_attribute, parse_stripped_type, parse_type_body,
};
pub(crate) use def_print::{print_attribute_body, print_attribute_parameters, print_type_body, print_type_parameters};
pub(crate) use native::stored_form;
pub(crate) use op_parse::Gathered;
pub use param::ParamValue;
pub(crate) use plan::{OpPlan, print_attr_dict_except};

use mlirs_ir::{Definition, OpName};

/// What keeps an op's custom form from being read and written; `None` if nothing does, or if it has none.
#[doc(hidden)]
pub fn missing_op_syntax(cx: &mlirs_ir::Context, name: OpName) -> Option<String> {
    OpPlan::of(cx, name).missing().map(str::to_owned)
}

/// What keeps a type's or attribute's syntax from being understood, so that its text is kept as it is.
#[doc(hidden)]
pub fn missing_syntax(definition: Definition) -> Option<String> {
    def_parse::missing(definition).map(str::to_owned)
}

inventory::submit!(mlirs_ir::eval::KeepsText(|definition| def_parse::missing(definition).is_some()));
