//! Derived types. A name identifies one, and its members are set once, so they can refer back to it.

use std::collections::HashSet;

use mlirs::text::{CustomSyntax, Parser, Printer};
use mlirs::{Diagnostic, Name, Param, Result, Type};

use super::types::is_unstorable;
use super::{BoxCharType, IntegerType, RecordType, ShiftType};

/// A component or a LEN parameter of a derived type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    name: Name,
    ty: Type,
}

impl Member {
    /// A member with this name and type.
    pub fn new(name: impl Into<Name>, ty: impl Into<Type>) -> Self {
        Self { name: name.into(), ty: ty.into() }
    }

    /// Its name.
    pub fn name(self) -> Name {
        self.name
    }

    /// Its type.
    pub fn ty(self) -> Type {
        self.ty
    }
}

// Positions in the mutable part. A list of members takes two: its names, then its types.
const LENGTH_PARAMETERS: usize = 0;
const COMPONENTS: usize = 2;
const IS_PACKED: usize = 4;

impl RecordType {
    /// Its LEN parameters; none until it is defined.
    pub fn length_parameters(self) -> impl ExactSizeIterator<Item = Member> + Clone {
        self.members(LENGTH_PARAMETERS)
    }

    /// Its components; none until it is defined.
    pub fn components(self) -> impl ExactSizeIterator<Item = Member> + Clone {
        self.members(COMPONENTS)
    }

    /// The position and the type of the component with this name.
    pub fn component(self, name: impl Into<Name>) -> Option<(usize, Type)> {
        let name = name.into();
        self.components().enumerate().find(|(_, member)| member.name == name).map(|(index, member)| (index, member.ty))
    }

    /// Whether its components have no padding between them.
    pub fn is_packed(self) -> bool {
        self.part(IS_PACKED) == Param::Int(1)
    }

    /// Gives the type its members. Giving the same ones again succeeds.
    pub fn define(self, length_parameters: &[Member], components: &[Member], is_packed: bool) -> Result {
        let is_defined = self.mutable_part().get().is_some();
        if !is_defined {
            check_members(length_parameters, components).map_err(Diagnostic::error)?;
        }
        let split = |members: &[Member]| -> (Vec<Param<'_>>, Vec<Type>) {
            members.iter().map(|member| (Param::String(member.name), member.ty)).unzip()
        };
        let (lengths, components) = (split(length_parameters), split(components));
        let content = [
            Param::List(&lengths.0),
            Param::Types(&lengths.1),
            Param::List(&components.0),
            Param::Types(&components.1),
            Param::Int(is_packed.into()),
        ];
        self.mutable_part().set(&content).map_err(|_| Diagnostic::error("cannot redefine record type members"))
    }

    pub(super) fn component_at(self, index: usize) -> Option<Member> {
        let name = self.part(COMPONENTS).as_list().get(index)?.as_string()?;
        Some(Member { name, ty: self.part(COMPONENTS + 1).as_types()[index] })
    }

    fn part(self, index: usize) -> Param<'static> {
        self.mutable_part().get().and_then(|content| content.get(index).copied()).unwrap_or(Param::Absent)
    }

    fn members(self, list: usize) -> impl ExactSizeIterator<Item = Member> + Clone {
        let members = self.part(list).as_list().iter().zip(self.part(list + 1).as_types());
        members.map(|(name, &ty)| Member { name: name.as_string().expect("`define` stores names"), ty })
    }
}

fn check_members(length_parameters: &[Member], components: &[Member]) -> Result<(), &'static str> {
    if !length_parameters.iter().all(|member| member.ty.is_integer() || member.ty.is::<IntegerType>()) {
        return Err("LEN parameter must be integral type");
    }
    if components.iter().any(|&Member { ty, .. }| is_unstorable(ty) || ty.is::<BoxCharType>() || ty.is::<ShiftType>()) {
        return Err("field parameter has invalid type");
    }
    let mut names = HashSet::new();
    if !length_parameters.iter().all(|member| names.insert(member.name)) {
        return Err("LEN parameter cannot have duplicate name");
    }
    if !components.iter().all(|member| names.insert(member.name)) {
        return Err("field cannot have duplicate name");
    }
    Ok(())
}

fn parse_members(p: &mut Parser<'_>, open: &str, close: &str) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    if p.eat(open) {
        p.separated(|p| {
            let name = p.keyword()?;
            p.expect(":")?;
            members.push(Member::new(name, p.ty()?));
            Ok(())
        })?;
        p.expect(close)?;
    }
    Ok(members)
}

fn print_members(p: &mut Printer<'_>, open: &str, members: impl ExactSizeIterator<Item = Member>, close: &str) {
    let is_empty = members.len() == 0;
    for (index, member) in members.enumerate() {
        p.text(if index == 0 { open } else { "," });
        p.text(member.name.as_str());
        p.text(":");
        p.ty(member.ty);
    }
    if !is_empty {
        p.text(close);
    }
}

impl CustomSyntax for RecordType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let record = Self::get(p.context(), Name::new(p.keyword()?));
        let length_parameters = parse_members(p, "(", ")")?;
        let is_packed = p.eat("<");
        let components = parse_members(p, "{", "}")?;
        if is_packed {
            p.expect(">")?;
        }
        p.expect(">")?;
        if !length_parameters.is_empty() || !components.is_empty() {
            record.define(&length_parameters, &components, is_packed)?;
        }
        Ok(record)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.text(self.name().as_str());
        if !p.is_inside(self.into()) {
            let (open, close) = if self.is_packed() { ("<{", "}>") } else { ("{", "}") };
            p.inside(self.into(), |p| {
                print_members(p, "(", self.length_parameters(), ")");
                print_members(p, open, self.components(), close);
            });
        }
        p.text(">");
    }
}
