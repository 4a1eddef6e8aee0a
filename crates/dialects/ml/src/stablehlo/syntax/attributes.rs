//! The syntax of attributes.

use mlirs::text::{CustomSyntax, Delimiter, Parser, Printer};
use mlirs::{Attribute, DYNAMIC, Float, FloatFormat, Result};

use super::fields::Field::{Integer, List};
use super::fields::{Field, parse_fields, parse_named, print_fields, syntax_of_fields};
use crate::stablehlo::*;

syntax_of_fields!(ScatterDimensionNumbersAttr: [
    List("update_window_dims"),
    List("inserted_window_dims"),
    List("input_batching_dims"),
    List("scatter_indices_batching_dims"),
    List("scatter_dims_to_operand_dims"),
    Integer("index_vector_dim"),
]);

syntax_of_fields!(GatherDimensionNumbersAttr: [
    List("offset_dims"),
    List("collapsed_slice_dims"),
    List("operand_batching_dims"),
    List("start_indices_batching_dims"),
    List("start_index_map"),
    Integer("index_vector_dim"),
]);

syntax_of_fields!(DotDimensionNumbersAttr: [
    List("lhs_batching_dimensions"),
    List("rhs_batching_dimensions"),
    List("lhs_contracting_dimensions"),
    List("rhs_contracting_dimensions"),
]);

const ALIAS_FIELDS: [Field; 3] =
    [List("output_tuple_indices"), Integer("operand_index"), List("operand_tuple_indices")];

impl CustomSyntax for OutputOperandAliasAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        parse_fields(p, Self::definition(), &ALIAS_FIELDS).map(Self)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        print_fields(p, self.into(), &ALIAS_FIELDS, true);
        p.text(">");
    }
}

fn parse_bounds(p: &mut Parser<'_>, delimiter: Delimiter) -> Result<TypeExtensionsAttr> {
    let mut bounds = Vec::new();
    p.list(delimiter, |p| {
        bounds.push(if p.eat("?") { DYNAMIC } else { p.integer()? });
        Ok(())
    })?;
    Ok(TypeExtensionsAttr::get(&bounds))
}

/// Reads `<bounds = [4, ?]>`.
pub(crate) fn parse_long_bounds(p: &mut Parser<'_>) -> Result<Attribute> {
    ["<", "bounds", "="].into_iter().try_for_each(|word| p.expect(word))?;
    let bounds = parse_bounds(p, Delimiter::Square)?;
    p.expect(">")?;
    Ok(bounds.into())
}

impl CustomSyntax for TypeExtensionsAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        parse_bounds(p, Delimiter::Angle)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.separated(self.bounds(), |p, &bound| if bound == DYNAMIC { p.text("?") } else { p.integer(bound) });
        p.text(">");
    }
}

impl CustomSyntax for ResultAccuracyAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut tolerances = [Float::zero(FloatFormat::F64); 2];
        let mut ulps = 0;
        let mut mode = None;
        p.expect("<")?;
        parse_named(p, &["atol", "rtol", "ulps", "mode"], |p, index| {
            match index {
                0 | 1 => tolerances[index] = p.float(FloatFormat::F64)?,
                2 => ulps = p.integer()?,
                _ => mode = p.stripped_attribute(ResultAccuracyModeAttr::definition())?.downcast(),
            }
            Ok(())
        })?;
        let [atol, rtol] = tolerances.map(Attribute::float);
        Self::get(atol, rtol, ulps, mode.ok_or_else(|| p.error("expected a `mode`"))?)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        for (name, tolerance) in [("atol = ", self.atol()), ("rtol = ", self.rtol())] {
            if let Some(tolerance) = tolerance.as_float().filter(|tolerance| !tolerance.is_zero()) {
                p.text(name);
                p.float(tolerance);
                p.text(", ");
            }
        }
        if self.ulps() != 0 {
            write!(p, "ulps = {}, ", self.ulps());
        }
        p.text("mode = ");
        p.attribute(self.mode());
        p.text(">");
    }
}

const ALGORITHM_FIELDS: [&str; 7] = [
    "lhs_precision_type",
    "rhs_precision_type",
    "accumulation_type",
    "lhs_component_count",
    "rhs_component_count",
    "num_primitive_operations",
    "allow_imprecise_accumulation",
];

impl CustomSyntax for DotAlgorithmAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mark = p.mark();
        let mut types = [None; 3];
        let mut numbers = [None; 4];
        p.expect("<")?;
        parse_named(p, &ALGORITHM_FIELDS, |p, index| {
            match index.checked_sub(types.len()) {
                None => types[index] = Some(p.ty()?),
                Some(index) => numbers[index] = Some(p.integer::<i64>()?),
            }
            Ok(())
        })?;
        let ([Some(lhs), Some(rhs), Some(sum)], [Some(lhs_count), Some(rhs_count), Some(steps), Some(is_imprecise)]) =
            (types, numbers)
        else {
            return Err(p.error_at(mark, format!("expected all of: `{}`", ALGORITHM_FIELDS.join("`, `"))));
        };
        Self::get(lhs, rhs, sum, lhs_count, rhs_count, steps, is_imprecise != 0)
    }

    fn print(self, p: &mut Printer<'_>) {
        let types = [self.lhs_precision_type(), self.rhs_precision_type(), self.accumulation_type()];
        let counts = [self.lhs_component_count(), self.rhs_component_count(), self.num_primitive_operations()];
        p.text("<");
        for (name, ty) in ALGORITHM_FIELDS.iter().zip(types) {
            write!(p, "{name} = ");
            p.ty(ty);
            p.text(", ");
        }
        for (name, count) in ALGORITHM_FIELDS[types.len()..].iter().zip(counts) {
            write!(p, "{name} = {count}, ");
        }
        write!(p, "allow_imprecise_accumulation = {}>", self.allow_imprecise_accumulation());
    }
}

impl CustomSyntax for MeshAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut axes = Vec::new();
        let mut device_ids = None;
        p.expect("<")?;
        parse_named(p, &["axes", "device_ids"], |p, index| match index {
            0 => {
                p.list(Delimiter::Square, |p| p.stripped_attribute(MeshAxisAttr::definition()).map(|it| axes.push(it)))
            }
            _ => p.attribute().map(|ids| device_ids = Some(ids)),
        })?;
        Self::get(Attribute::array(&axes), device_ids)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<axes=[");
        p.separated(self.axes().as_array().unwrap_or_default(), |p, &axis| p.stripped_attribute(axis));
        p.text("]");
        if let Some(ids) = self.device_ids() {
            p.text(", device_ids=");
            p.attribute(ids);
        }
        p.text(">");
    }
}
