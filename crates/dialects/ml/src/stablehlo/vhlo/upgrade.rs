//! From the attributes that an op stores to those that it has today. In `vhlo` none is optional, every list of numbers
//! is a tensor, and a structure is spread over several attributes.

use mlirs::{Attribute, Diagnostic, Dictionary, Location, NamedAttribute, OpName, OpState, Result, Type};

use crate::stablehlo::*;

/// The attributes that are yet to be upgraded.
struct Stored(Vec<NamedAttribute>);

fn invalid(name: &str) -> Diagnostic {
    Diagnostic::error(format!("its attribute '{name}' is missing or of the wrong kind"))
}

impl Stored {
    fn take(&mut self, name: &str) -> Option<Attribute> {
        let position = self.0.iter().position(|entry| entry.name == name)?;
        Some(self.0.remove(position).value)
    }

    fn take_as<T>(&mut self, name: &str, convert: impl FnOnce(Attribute) -> Option<T>) -> Result<T> {
        self.take(name).and_then(convert).ok_or_else(|| invalid(name))
    }

    fn integer(&mut self, name: &str) -> Result<i64> {
        self.take_as(name, Attribute::as_i64)
    }

    /// A list that older versions lack is empty.
    fn list(&mut self, name: &str) -> Result<Vec<i64>> {
        self.take(name).map_or(Some(Vec::new()), integers).ok_or_else(|| invalid(name))
    }

    fn convolution(&mut self) -> Result<ConvDimensionNumbersAttr> {
        Ok(ConvDimensionNumbersAttr::get(
            self.integer("input_batch_dimension")?,
            self.integer("input_feature_dimension")?,
            &self.list("input_spatial_dimensions")?,
            self.integer("kernel_input_feature_dimension")?,
            self.integer("kernel_output_feature_dimension")?,
            &self.list("kernel_spatial_dimensions")?,
            self.integer("output_batch_dimension")?,
            self.integer("output_feature_dimension")?,
            &self.list("output_spatial_dimensions")?,
        ))
    }

    fn gather(&mut self) -> Result<GatherDimensionNumbersAttr> {
        Ok(GatherDimensionNumbersAttr::get(
            &self.list("offset_dims")?,
            &self.list("collapsed_slice_dims")?,
            &self.list("operand_batching_dims")?,
            &self.list("start_indices_batching_dims")?,
            &self.list("start_index_map")?,
            self.integer("index_vector_dim")?,
        ))
    }

    fn scatter(&mut self) -> Result<ScatterDimensionNumbersAttr> {
        Ok(ScatterDimensionNumbersAttr::get(
            &self.list("update_window_dims")?,
            &self.list("inserted_window_dims")?,
            &self.list("input_batching_dims")?,
            &self.list("scatter_indices_batching_dims")?,
            &self.list("scatter_dims_to_operand_dims")?,
            self.integer("index_vector_dim")?,
        ))
    }

    fn dot(&mut self) -> Result<DotDimensionNumbersAttr> {
        Ok(DotDimensionNumbersAttr::get(
            &self.list("lhs_batching_dimensions")?,
            &self.list("rhs_batching_dimensions")?,
            &self.list("lhs_contracting_dimensions")?,
            &self.list("rhs_contracting_dimensions")?,
        ))
    }

    /// Where there is none, each of its parts is the type `none`.
    fn dot_algorithm(&mut self) -> Result<Option<DotAlgorithmAttr>> {
        self.0.retain(|entry| entry.value.as_type() != Some(Type::NONE));
        let Some(lhs) = self.take("lhs_precision_type").and_then(Attribute::as_type) else { return Ok(None) };
        DotAlgorithmAttr::get(
            lhs,
            self.take_as("rhs_precision_type", Attribute::as_type)?,
            self.take_as("accumulation_type", Attribute::as_type)?,
            self.integer("lhs_component_count")?,
            self.integer("rhs_component_count")?,
            self.integer("num_primitive_operations")?,
            self.take_as("allow_imprecise_accumulation", Attribute::as_bool)?,
        )
        .map(Some)
    }

    /// Gathers the parts of each structure.
    fn move_structures(&mut self, state: &mut OpState) -> Result {
        let name = state.name();
        if name == ConvolutionOp::op_name() {
            state.set_attribute("dimension_numbers", self.convolution()?);
        } else if name == DynamicConvOp::op_name() {
            state.set_attribute("dimension_numbers", self.convolution()?);
            // The operand always counted.
            self.take("padding");
        } else if name == GatherOp::op_name() || name == DynamicGatherOp::op_name() {
            state.set_attribute("dimension_numbers", self.gather()?);
        } else if name == ScatterOp::op_name() {
            state.set_attribute("scatter_dimension_numbers", self.scatter()?);
        } else if name == DotGeneralOp::op_name() {
            state.set_attribute("dot_dimension_numbers", self.dot()?);
            if let Some(algorithm) = self.dot_algorithm()? {
                state.set_attribute("algorithm", algorithm);
            }
        } else if name == SendOp::op_name() || name == RecvOp::op_name() {
            let channel = ChannelHandleAttr::get(self.integer("channel_id")?, self.integer("channel_type")?);
            state.set_attribute("channel_handle", channel);
        } else if let Some(handle) = self.take("channel_id").and_then(Attribute::as_i64).filter(|&handle| handle != 0) {
            state.set_attribute("channel_handle", ChannelHandleAttr::get(handle, 0));
        }
        Ok(())
    }

    /// Drops two lists that are given together or not at all, if both are empty.
    fn drop_empty_pair(&mut self, names: [&str; 2]) {
        let is_paired = |entry: &NamedAttribute| names.iter().any(|&name| entry.name == name);
        if self.0.iter().filter(|entry| is_paired(entry)).all(|entry| is_empty(entry.value)) {
            self.0.retain(|entry| !is_paired(entry));
        }
    }
}

fn is_empty(value: Attribute) -> bool {
    value == Attribute::from(Dictionary::EMPTY)
        || value.as_bytes().is_some_and(<[u8]>::is_empty)
        || value.as_array().is_some_and(<[Attribute]>::is_empty)
        || value.as_dense().is_some_and(|dense| dense.is_empty())
}

/// Whether leaving the attribute out says the same.
fn is_default(op: OpName, name: &str, value: Attribute) -> bool {
    let is_all = |number: i64| {
        let splat = value.as_dense().and_then(|dense| dense.splat_value());
        splat.and_then(query::integer) == Some(number)
    };
    match name {
        "window_strides" | "lhs_dilation" | "rhs_dilation" | "base_dilations" | "window_dilations" => is_all(1),
        "padding" | "window_reversal" => is_all(0),
        "has_side_effect"
        | "indices_are_sorted"
        | "unique_indices"
        | "is_stable"
        | "is_host_transfer"
        | "use_global_device_ids" => value == Attribute::FALSE,
        "lower" => op == CholeskyOp::op_name() && value == Attribute::FALSE,
        "dimension" => op == SortOp::op_name() && value.as_i64() == Some(-1),
        "version" => value.as_i64() == Some(0),
        "api_version" => value.as_i64() == Some(1),
        "compare_type" => value == ComparisonTypeAttr::get(ComparisonType::Notype).into(),
        "precision_config" => {
            let default = PrecisionAttr::get(Precision::Default).into();
            value.as_array().is_some_and(|precisions| precisions.iter().all(|&precision| precision == default))
        }
        "result_accuracy" => {
            value.downcast().is_some_and(|it: ResultAccuracyAttr| it.mode().value() == ResultAccuracyMode::Default)
        }
        "source_target_pairs" => op != CollectivePermuteOp::op_name() && is_empty(value),
        "arg_attrs"
        | "res_attrs"
        | "sym_visibility"
        | "backend_config"
        | "called_computations"
        | "output_operand_aliases"
        | "composite_attributes"
        | "infeed_config"
        | "outfeed_config"
        | "layout" => is_empty(value),
        _ => false,
    }
}

fn symbol(value: Attribute) -> Option<Attribute> {
    value.as_name().map(Attribute::symbol_ref)
}

/// `None` if it is of the wrong kind.
fn current_form(name: &str, value: Attribute) -> Option<Attribute> {
    match name {
        "value" | "padding" | "replica_groups" | "source_target_pairs" => Some(value),
        "callee" | "decomposition" => symbol(value),
        "called_computations" => {
            Some(Attribute::array(&value.as_array()?.iter().copied().map(symbol).collect::<Option<Vec<_>>>()?))
        }
        "index" | "version" | "exponent_bits" | "mantissa_bits" => {
            Some(Attribute::integer(Type::I32, i32::try_from(value.as_i64()?).ok()?.into()))
        }
        "use_global_device_ids" => Some(Attribute::UNIT),
        "window_reversal" => {
            let flags: Vec<u8> = integers(value)?.into_iter().map(|flag| u8::from(flag != 0)).collect();
            Attribute::dense_array(Type::I1, &flags).ok()
        }
        _ if value.as_dense().is_some() => Some(Attribute::i64_array(&integers(value)?)),
        _ => Some(value),
    }
}

/// An op of kind `op` for one that has `attributes`, of which those named in `inherent` are its own.
pub(super) fn upgrade(op: OpName, attributes: Dictionary, inherent: &[&str]) -> Result<OpState> {
    let mut state = OpState::new(op, Location::UNKNOWN);
    let (own, others): (Vec<NamedAttribute>, Vec<NamedAttribute>) =
        attributes.entries().iter().partition(|entry| inherent.contains(&entry.name.as_str()));
    for entry in others {
        state.set_attribute(entry.name, entry.value);
    }
    let mut stored = Stored(own);
    stored.move_structures(&mut state)?;
    stored.drop_empty_pair(["operand_layouts", "result_layouts"]);
    stored.drop_empty_pair(["known_expanding_dimensions", "known_nonexpanding_dimensions"]);
    for NamedAttribute { name, value } in stored.0 {
        if !is_default(op, name.as_str(), value) {
            state.set_attribute(name, current_form(name.as_str(), value).ok_or_else(|| invalid(name.as_str()))?);
        }
    }
    Ok(state)
}
