//! The checks of attributes, and of ops whose result types do not follow from their other parts.

use mlirs::dialects::func::FuncOp;
use mlirs::{
    Attribute, DYNAMIC, Diagnostic, Op, Result, SymbolTableCollection, SymbolUserOpInterface, TupleType, Type, Verify,
    quoted_types,
};

use super::checks::{axis, axis_set, check_length, require, shape_of_attribute};
use super::types::rank;
use super::*;

/// The bounds of a tensor of sizes `shape`.
pub(super) fn verify_bounds(encoding: Attribute, shape: &[i64], _element: Type) -> Result {
    let bounds = encoding.downcast().map_or(&[][..], TypeExtensionsAttr::bounds);
    if bounds.len() != shape.len() {
        let (length, rank) = (bounds.len(), shape.len());
        return Err(Diagnostic::error(format!(
            "Bounds length is {length}, expected to be equal to rank({rank}) of the tensor"
        )));
    }
    for (axis, (&bound, &size)) in bounds.iter().zip(shape).enumerate().filter(|(_, (bound, _))| **bound != DYNAMIC) {
        if size != DYNAMIC {
            return Err(Diagnostic::error(format!("Static dimension {axis} cannot have a bound; write '?' for it")));
        }
        if bound < 0 {
            return Err(Diagnostic::error(format!("dimension {axis} has the negative bound {bound}")));
        }
    }
    Ok(())
}

impl Verify for ResultAccuracyAttr {
    fn verify(self) -> Result {
        let [atol, rtol] = [self.atol(), self.rtol()].map(|it| it.as_float().map_or(f64::NAN, |it| it.to_f64()));
        let tolerances = [atol, rtol, self.ulps() as f64];
        let mode = self.mode().value();
        let is_given = tolerances.iter().any(|&tolerance| tolerance != 0.0);
        if tolerances.iter().all(|&tolerance| tolerance >= 0.0) && is_given == (mode == ResultAccuracyMode::Tolerance) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "Invalid tolerances for ResultAccuracyAttr with mode {mode}: none may be negative, and only TOLERANCE has any"
        )))
    }
}

impl DotAlgorithmAttr {
    fn is_known(self) -> bool {
        let (lhs, rhs, sum) = (self.lhs_precision_type(), self.rhs_precision_type(), self.accumulation_type());
        let steps = self.num_primitive_operations();
        let is_byte = |ty: Type| ty.is_float() && ty.bit_width() == Some(8);
        if self.lhs_component_count() != 1 || self.rhs_component_count() != 1 {
            return false;
        }
        if is_byte(lhs) && is_byte(rhs) {
            return sum == Type::F32 && steps == 1;
        }
        let tf32 = Type::float(mlirs::FloatFormat::TF32);
        let known: [(Type, Type, &[i64]); 7] = [
            (Type::F16, Type::F16, &[1]),
            (Type::F16, Type::F32, &[1]),
            (Type::BF16, Type::BF16, &[1]),
            (Type::BF16, Type::F32, &[1, 3, 6, 9]),
            (tf32, Type::F32, &[1, 3]),
            (Type::F32, Type::F32, &[1]),
            (Type::F64, Type::F64, &[1]),
        ];
        let is_listed = known.iter().any(|&(from, to, counts)| (from, to) == (lhs, sum) && counts.contains(&steps));
        is_listed && lhs == rhs && !self.allow_imprecise_accumulation()
    }
}

impl Verify for DotAlgorithmAttr {
    fn verify(self) -> Result {
        if self.is_known() {
            return Ok(());
        }
        Err(Diagnostic::error("dot algorithm not known to be supported on any hardware"))
    }
}

impl Verify for CompositeOp<'_> {
    fn verify(self) -> Result {
        let name = self.name().as_str();
        let is_word =
            |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric() || b"_$".contains(&it));
        require!(
            self,
            name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.contains('.')
                && name.split('.').all(is_word),
            "name must be a valid namespaced op name, such as \"my_namespace.my_op\""
        );
        Ok(())
    }
}

impl<'a> SymbolUserOpInterface<'a> for CompositeOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let name = self.decomposition();
        let function = symbols.lookup(**self, Attribute::symbol_ref(name)).and_then(Op::downcast::<FuncOp>);
        let Some((inputs, results)) = function.and_then(|function| function.function_type().as_function()) else {
            return Err(self.error(format_args!("'{name}' does not reference a valid function")));
        };
        for (what, values, expected) in [("operand", self.inputs(), inputs), ("result", self.results(), results)] {
            require!(
                self,
                values.types().eq(expected.iter().copied()),
                "has {what} types ({}), but decomposition has ({})",
                quoted_types(values.types()),
                quoted_types(expected.iter().copied())
            );
        }
        Ok(())
    }
}

/// The version of the calling convention whose `backend_config` is a dictionary.
const TYPED_FFI: i64 = 4;

fn verify_layouts(op: Op<'_>, what: &str, types: &[Type], layouts: &[Attribute]) -> Result {
    check_length(op, &format!("{what}_layouts"), layouts.len(), types.len())?;
    for (index, (&ty, &layout)) in types.iter().zip(layouts).enumerate() {
        require!(op, !ty.is::<TupleType>(), "Tuple types are not fully supported with layout constraints yet");
        let name = format!("the layout of {what} #{index}");
        let Some(order) = integers(layout).filter(|_| shape_of_attribute(layout).len() == 1) else {
            return Err(op.error(format_args!("expects {name} to be a 1D tensor")));
        };
        if !ty.is_shaped() || ty.shape().is_some() {
            check_length(op, &name, order.len(), rank(ty))?;
            axis_set(op, &name, &order, order.len())?;
        }
    }
    Ok(())
}

/// The member of nested tuples at `path`.
fn member_at(op: Op<'_>, name: &str, mut ty: Type, path: &[i64]) -> Result<Type> {
    for &index in path {
        let members = ty.downcast().map_or(&[][..], TupleType::types);
        ty = members[axis(op, name, index, members.len())?];
    }
    Ok(ty)
}

impl Verify for CustomCallOp<'_> {
    fn verify(self) -> Result {
        let operands: Vec<Type> = self.inputs().types().collect();
        let results: Vec<Type> = self.results().types().collect();
        let output = if let [only] = results[..] { only } else { Type::tuple(&results) };
        match (self.operand_layouts(), self.result_layouts()) {
            (None, None) => {}
            (Some(operand_layouts), Some(result_layouts)) => {
                verify_layouts(*self, "operand", &operands, operand_layouts)?;
                verify_layouts(
                    *self,
                    "result",
                    output.downcast().map_or(&results[..], |it: TupleType| it.types()),
                    result_layouts,
                )?;
            }
            _ => {
                return Err(
                    self.error("Layout attributes should be specified for either both operands and results or none.")
                );
            }
        }
        for alias in self.output_operand_aliases().iter().filter_map(|it| it.downcast::<OutputOperandAliasAttr>()) {
            let operand = operands[axis(*self, "operand_index", alias.operand_index(), operands.len())?];
            let operand = member_at(*self, "operand_tuple_indices", operand, alias.operand_tuple_indices())?;
            let output = member_at(*self, "output_tuple_indices", output, alias.output_tuple_indices())?;
            let is_pinning = operand.is_memref() != output.is_memref()
                && (operand.shape(), operand.element_type()) == (output.shape(), output.element_type());
            require!(
                self,
                operand == output || is_pinning,
                "shapes mismatch in the output_operand_alias attribute: operand part has type '{operand}' and output part \
                 has type '{output}'"
            );
        }
        let is_typed = self.api_version() == TYPED_FFI;
        require!(
            self,
            self.backend_config().is_none_or(|config| config.as_bytes().is_none() == is_typed),
            "backend_config for api_version {} must be a {} attribute.",
            self.api_version(),
            if is_typed { "dictionary" } else { "string" }
        );
        Ok(())
    }
}

/// The results must be tensors and then a token.
fn verify_received(op: Op<'_>) -> Result {
    let mut results = op.results().types();
    require!(
        op,
        results.next_back().is_some_and(Type::is::<TokenType>),
        "last element of result types is expected to be of token type"
    );
    require!(
        op,
        results.all(Type::is_tensor),
        "all elements of result types, except the last element, are expected to be of tensor type"
    );
    Ok(())
}

impl Verify for InfeedOp<'_> {
    fn verify(self) -> Result {
        verify_received(*self)?;
        let Some(layouts) = self.layout() else { return Ok(()) };
        check_length(*self, "layout", layouts.len(), self.results().len() - 1)?;
        let is_layout =
            |layout: &Attribute| layout.as_array().is_some_and(|it| it.iter().all(|axis| axis.as_i64().is_some()));
        require!(self, layouts.iter().all(is_layout), "layout-attribute expected to have arrays of integers");
        Ok(())
    }
}

const DEVICE_TO_DEVICE: i64 = 1;
const DEVICE_TO_HOST: i64 = 2;
const HOST_TO_DEVICE: i64 = 3;

fn verify_channel(op: Op<'_>, channel: ChannelHandleAttr, is_host_transfer: bool, host_kind: i64) -> Result {
    let expected = if is_host_transfer { host_kind } else { DEVICE_TO_DEVICE };
    require!(
        op,
        channel.type_() == expected,
        "channel_type should be {expected} when is_host_transfer is {is_host_transfer}"
    );
    Ok(())
}

impl Verify for SendOp<'_> {
    fn verify(self) -> Result {
        verify_channel(*self, self.channel_handle(), self.is_host_transfer(), DEVICE_TO_HOST)
    }
}

impl Verify for RecvOp<'_> {
    fn verify(self) -> Result {
        verify_channel(*self, self.channel_handle(), self.is_host_transfer(), HOST_TO_DEVICE)?;
        verify_received(*self)
    }
}
