//! The dialect's attributes, and the `llvm.…` names that other ops, arguments and results carry.

use mlirs::{
    AttrKind, Attribute, AttributeSite, CallableOpInterface, Diagnostic, NamedAttribute, Op, Result, Type, Verify,
};

use super::super::{
    AliasScopeAttr, ConstantRangeAttr, ModuleFlagAttr, ModuleFlagCGProfileEntryAttr, ModuleFlagProfileSummaryAttr,
    PointerType, TargetFeaturesAttr, VoidType, is_compatible_type,
};

fn require(holds: bool, message: &str) -> Result {
    if holds { Ok(()) } else { Err(Diagnostic::error(message)) }
}

impl Verify for AliasScopeAttr {
    fn verify(self) -> Result {
        let is_valid = matches!(self.id().kind(), AttrKind::String { .. } | AttrKind::Distinct(_));
        require(is_valid, "id of an alias scope must be a StringAttr or a DistrinctAttr")
    }
}

impl Verify for ConstantRangeAttr {
    fn verify(self) -> Result {
        let [lower, upper] = [self.lower(), self.upper()].map(|bound| bound.as_wide_int().map_or(0, |it| it.width()));
        require(
            lower == upper,
            &format!("expected lower and upper to have matching bitwidths but got {lower} vs. {upper}"),
        )
    }
}

impl Verify for TargetFeaturesAttr {
    fn verify(self) -> Result {
        self.features().iter().map(|feature| feature.as_bytes().unwrap_or_default()).try_for_each(|feature| {
            require(!feature.is_empty(), "target features can not be null or empty")?;
            require(matches!(feature[0], b'+' | b'-'), "target features must start with '+' or '-'")?;
            require(!feature.contains(&b','), "target features can not contain ','")
        })
    }
}

impl Verify for ModuleFlagAttr {
    fn verify(self) -> Result {
        let value = self.value();
        match self.key().as_str() {
            "CG Profile" => require(
                value
                    .as_array()
                    .is_some_and(|items| items.iter().all(|item| item.is::<ModuleFlagCGProfileEntryAttr>())),
                "'CG Profile' key expects an array of '#llvm.cgprofile_entry'",
            ),
            "ProfileSummary" => require(
                value.is::<ModuleFlagProfileSummaryAttr>(),
                "'ProfileSummary' key expects a '#llvm.profile_summary' attribute",
            ),
            key => require(
                matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::String { .. }),
                &format!("only integer and string values are currently supported for unknown key '\"{key}\"'"),
            ),
        }
    }
}

pub(crate) fn discardable(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    let name = attribute.name.as_str().trim_start_matches("llvm.");
    if site == AttributeSite::Op {
        return if name == "data_layout" { verify_data_layout(op, attribute.value) } else { Ok(()) };
    }
    let Some(function) = op.interface::<dyn CallableOpInterface>() else { return Ok(()) };
    let ty = match site {
        AttributeSite::Argument(index) => function.argument_types().get(index).copied(),
        AttributeSite::Result(index) => {
            let ty = function.result_types().get(index).copied().filter(|ty| !ty.is::<VoidType>());
            super::require_at(op, ty.is_some(), "cannot attach result attributes to functions with a void return")?;
            if is_only_for_arguments(name) {
                return Err(op.location().error(format!("\"llvm.{name}\" is not a valid result attribute")));
            }
            ty
        }
        _ => None,
    };
    match ty.and_then(|ty| parameter_problem(name, attribute.value, ty)) {
        Some(problem) => Err(op.location().error(format!("\"llvm.{name}\" {problem}"))),
        None => Ok(()),
    }
}

#[rustfmt::skip]
fn is_only_for_arguments(name: &str) -> bool {
    matches!(name, "alignstack" | "allocalign" | "allocptr" | "byref" | "byval" | "inalloca" | "nest" | "nocapture"
        | "nofree" | "preallocated" | "readnone" | "readonly" | "returned" | "sret" | "writeonly")
}

/// What is wrong with an attribute on an argument or result of type `ty`.
fn parameter_problem(name: &str, value: Attribute, ty: Type) -> Option<&'static str> {
    let unit = (value != Attribute::UNIT).then_some("should be a unit attribute");
    let integer = (!matches!(value.kind(), AttrKind::Integer { .. })).then_some("should be an integer attribute");
    // A type of another dialect may yet be converted to the right one.
    let unless = |is_right: bool, problem| (!is_right && is_compatible_type(ty)).then_some(problem);
    let on_pointer = || unless(ty.is::<PointerType>(), "attribute attached to non-pointer LLVM type");
    match name {
        "noundef" | "inreg" | "returned" => unit,
        "alignstack" => integer,
        "signext" | "zeroext" => {
            unit.or_else(|| unless(ty.is_integer(), "attribute attached to non-integer LLVM type"))
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => integer.or_else(on_pointer),
        "nest" | "noalias" | "nocapture" | "nofree" | "nonnull" | "readnone" | "readonly" | "writeonly" => {
            unit.or_else(on_pointer)
        }
        "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret" => {
            value.as_type().is_none().then_some("should be a type attribute").or_else(on_pointer)
        }
        _ => None,
    }
}

fn verify_data_layout(op: Op<'_>, value: Attribute) -> Result {
    let text = value.as_name().ok_or_else(|| op.error("expected 'llvm.data_layout' to be a string attributes"))?;
    let mut parts = text.as_str().split('-').filter(|_| text != "");
    match parts.find(|part| !is_layout_part(part)) {
        Some(part) => Err(op.error(format!("invalid data layout descriptor: malformed specification '{part}'"))),
        None => Ok(()),
    }
}

/// Whether `part` can stand between two dashes of LLVM's data layout string.
fn is_layout_part(part: &str) -> bool {
    let number = |text: &str| text.parse::<u32>().ok().filter(|&value| value < 1 << 24 && !text.starts_with('+'));
    let is_size = |text: &str| number(text).is_some_and(|bits| bits > 0);
    let is_alignment =
        |text: &str| number(text).is_some_and(|bits| (8..1 << 16).contains(&bits) && bits.is_power_of_two());
    let are_alignments =
        |texts: &[&str]| texts.iter().all(|text| is_alignment(text)) && texts.is_sorted_by_key(|text| number(text));
    let Some((kind, rest)) = part.split_at_checked(1) else { return false };
    let fields: Vec<&str> = rest.split(':').collect();
    match (kind, &fields[..]) {
        ("e" | "E", [""]) | ("m", ["", "a" | "e" | "l" | "m" | "o" | "w" | "x"]) | ("s", _) => true,
        ("A" | "G" | "P", [space]) => number(space).is_some(),
        ("S", [alignment]) => is_alignment(alignment),
        ("F", [alignment]) => alignment.strip_prefix(['i', 'n']).is_some_and(is_alignment),
        ("n", ["i", sizes @ ..] | sizes) => !sizes.is_empty() && sizes.iter().all(|size| is_size(size)),
        ("i", ["8", required, ..]) if *required != "8" => false,
        ("i" | "f" | "v", [size, alignments @ ..]) => {
            is_size(size) && matches!(alignments.len(), 1 | 2) && are_alignments(alignments)
        }
        ("a", ["" | "0", alignments @ ..]) => {
            matches!(alignments.len(), 1 | 2) && are_alignments(alignments.strip_prefix(&["0"]).unwrap_or(alignments))
        }
        ("p", [space, size, others @ ..]) if matches!(others.len(), 1..=3) => {
            let space = space.trim_start_matches(['u', 'e']).split('(').next().unwrap_or_default();
            (space.is_empty() || number(space).is_some())
                && is_size(size)
                && are_alignments(&others[..others.len().min(2)])
                && others.get(2).is_none_or(|index| is_size(index) && number(index) <= number(size))
        }
        _ => false,
    }
}
