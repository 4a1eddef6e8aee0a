//! The interpreter of `assemblyFormat`.
#![allow(missing_docs, unused_variables, dead_code)]
use crate::{Parser, Printer};
use mlirs_ir::*;
pub struct ParamValue;
pub struct ParsedArguments<'a>(&'a ());
pub struct PrintedArguments<'a>(&'a ());
pub(crate) fn parse_type_body(p: &mut Parser<'_>, dialect: Dialect) -> Result<Type> {
    todo!()
}
pub(crate) fn parse_attribute_body(p: &mut Parser<'_>, dialect: Dialect) -> Result<Attribute> {
    todo!()
}
pub(crate) fn print_type_body(p: &mut Printer<'_>, ty: Type) {}
pub(crate) fn print_attribute_body(p: &mut Printer<'_>, attribute: Attribute) {}
pub(crate) fn print_type_parameters(p: &mut Printer<'_>, ty: Type) {}
pub(crate) fn print_attribute_parameters(p: &mut Printer<'_>, attribute: Attribute) {}
