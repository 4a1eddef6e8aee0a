//! Reading an op by its format: gather its parts as they come, then find the missing types and resolve the operands.

use mlirs_ir::eval::{self, RuleSource};
use mlirs_ir::{Attribute, BlockId, Inference, OpState, RegionId, Result, Type};
use mlirs_spec::{Arity, OptionalGroup, Part, Values};
use smallvec::SmallVec;

use super::plan::{Action, Children, Format, Group, Rule, Source, Step};
use super::{ParsedArguments, param};
use crate::{Argument, Delimiter, OpParser, Operand};

/// What has been read of one group of values.
#[derive(Default)]
pub(super) struct GatheredGroup {
    pub operands: Vec<Operand>,
    pub types: Vec<Type>,
    pub list_sizes: Vec<usize>,
}

/// The parts of the op that is being read. It is reused from op to op.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(super) groups: Vec<GatheredGroup>,
    /// Each with the position of its declaration.
    pub(super) regions: Vec<(usize, RegionId)>,
    pub(super) successors: Vec<(usize, BlockId)>,
    /// What a directive has read of the arguments of the first region.
    pub(super) entry_arguments: Vec<Argument>,
    /// What each rule, by its address, has made of a type. It lasts from op to op.
    derived: hashbrown::HashMap<(usize, Type), Type>,
}

impl Gathered {
    #[inline]
    fn reset(&mut self, group_count: usize) {
        if self.groups.len() < group_count {
            self.groups.resize_with(group_count, Default::default);
        }
        for group in &mut self.groups[..group_count] {
            group.operands.clear();
            group.types.clear();
            group.list_sizes.clear();
        }
        self.regions.clear();
        self.successors.clear();
        self.entry_arguments.clear();
    }
}

struct Reader<'a, 's> {
    format: &'a Format,
    p: &'a mut OpParser<'s>,
    state: &'a mut OpState,
    gathered: &'a mut Gathered,
}

impl Format {
    #[inline]
    pub fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState, gathered: &mut Gathered) -> Result {
        gathered.reset(self.spec.operands.len() + self.spec.results.len() + 2);
        let mut reader = Reader { format: self, p, state, gathered };
        reader.steps(&self.steps)?;
        reader.finish()
    }
}

impl Reader<'_, '_> {
    fn steps(&mut self, steps: &[Step]) -> Result {
        for step in steps {
            match &step.action {
                Action::Literal(text) => self.p.expect(text)?,
                Action::Operands(Group { arity: Arity::Single, index, .. }) => {
                    self.gathered.groups[*index].operands.push(self.p.operand()?)
                }
                Action::Types { group: group @ Group { arity: Arity::Single, index, .. }, class, .. } => {
                    let mark = self.p.mark();
                    match param::parse_type(self.p, self.format.dialect, class) {
                        Ok(ty) => self.gathered.groups[*index].types.push(ty),
                        Err(error) => return Err(self.broken_constraint(group, mark).unwrap_or(error)),
                    }
                }
                Action::AttrDict { with_keyword: false } if !self.p.is_at("{") => {}
                Action::Optional(group) => self.optional_group(group)?,
                other => self.action(other)?,
            }
        }
        Ok(())
    }

    /// The error for the type at `mark` under [`ParseOptions::name_constraints`](crate::ParseOptions).
    #[cold]
    fn broken_constraint(&mut self, group: &Group, mark: crate::Mark) -> Option<mlirs_ir::Diagnostic> {
        let Values::Group(part) = group.of else { return None };
        if !self.p.names_constraints {
            return None;
        }
        self.p.rewind(mark);
        let ty = self.p.ty().ok()?;
        let (spec, dialect) = (self.format.spec, self.format.dialect);
        let constraint = spec.part_constraint(part);
        if eval::type_satisfies(self.p.cx, dialect, constraint, ty) != Some(false) {
            return None;
        }
        let (op, summary) = (&spec.name, &dialect.spec().constraint(constraint).summary);
        let (kind, name) = (spec.part_kind(part), spec.part_name(part));
        self.p.is_error_attributed = true;
        let error =
            self.p.error_at(self.p.name_mark(), format!("'{op}' op {kind} '{name}' must be {summary}, but got '{ty}'"));
        Some(error.with_note(self.p.position(mark), "the type is written here"))
    }

    fn action(&mut self, action: &Action) -> Result {
        let Self { p, state, gathered, .. } = self;
        match action {
            Action::Nothing | Action::Newline | Action::Code(_) => {}
            Action::Literal(text) => p.expect(text)?,
            Action::AttrDict { with_keyword } => self.attr_dict(*with_keyword)?,
            Action::PropDict => {
                let mark = p.mark();
                p.optional_properties("")?.map_or(Ok(()), |properties| p.set_properties(state, properties, mark))?;
            }
            Action::Operands(group) => read_operands(p, group.arity, &mut gathered.groups[group.index])?,
            Action::Types { group, .. } => read_types(p, group.arity, &mut gathered.groups[group.index])?,
            Action::FunctionalType(inputs, results) => {
                let (input_types, result_types) = p.function_type()?;
                gathered.groups[inputs.index].types.extend_from_slice(input_types);
                gathered.groups[results.index].types.extend_from_slice(result_types);
            }
            Action::Property(property) if property.may_be_absent() => {
                state.properties[property.slot] = property.parse_optional(p)?
            }
            Action::Property(property) => state.properties[property.slot] = Some(property.parse(p)?),
            Action::Implied(property) => state.properties[property.slot] = Some(Attribute::UNIT),
            Action::Regions(children) => self.regions(*children)?,
            Action::Successors(Children { first, is_variadic }) => {
                if !is_variadic || p.lexer.kind == crate::lexer::Kind::Caret {
                    gathered.successors.push((*first, p.successor()?));
                    while *is_variadic && p.eat(",") {
                        gathered.successors.push((*first, p.successor()?));
                    }
                }
            }
            Action::Optional(group) => self.optional_group(group)?,
            Action::OiList(clauses) => self.clauses(clauses)?,
            Action::Custom(hook, arguments) => (hook.parse)(p, &mut ParsedArguments::new(arguments, state, gathered))?,
        }
        Ok(())
    }

    /// The verifier reports a wrong attribute at its op. One in a dictionary on a later line is reported there instead.
    fn attr_dict(&mut self, with_keyword: bool) -> Result {
        let Self { p, state, format, .. } = self;
        let (mark, line_start) = (p.mark(), p.lexer.start + 1 - p.lexer.column() as usize);
        if with_keyword {
            p.attr_dict_with_keyword(state)?
        } else {
            p.attr_dict(state)?
        }
        if line_start <= p.name_mark().0 || p.mark() == mark {
            return Ok(());
        }
        let is_wrong = |&(slot, property): &(usize, &mlirs_spec::PropertySpec)| {
            let verdict = |value| eval::attribute_satisfies(p.cx, format.dialect, property.constraint, value);
            !format.is_spelled[slot] && state.properties[slot].and_then(verdict) == Some(false)
        };
        let Some((_, wrong)) = format.spec.properties.iter().enumerate().find(is_wrong) else { return Ok(()) };
        let (op, summary) = (state.name(), &format.dialect.spec().constraint(wrong.constraint).summary);
        Err(p.error_at(mark, format!("'{op}' op attribute '{}' failed to satisfy constraint: {summary}", wrong.name)))
    }

    fn regions(&mut self, children: Children) -> Result {
        if children.is_variadic && !self.p.is_at("{") {
            return Ok(());
        }
        loop {
            let arguments =
                if children.first == 0 { std::mem::take(&mut self.gathered.entry_arguments) } else { Vec::new() };
            let region = self.p.region(&arguments)?;
            match self.format.implicit_terminator {
                Some(terminator) => self.p.ensure_terminator(region, terminator, self.state.location),
                None if self.format.is_single_block => drop(self.p.ensure_block(region)),
                None => {}
            }
            self.gathered.regions.push((children.first, region));
            if !children.is_variadic || !self.p.eat(",") {
                return Ok(());
            }
        }
    }

    /// The group is present if its first element reads anything.
    #[inline]
    fn optional_group(&mut self, group: &OptionalGroup<Step>) -> Result {
        let first =
            group.then.iter().position(|step| !matches!(step.action, Action::Nothing | Action::Newline)).unwrap_or(0);
        let mark = self.p.mark();
        match &group.then[first].action {
            Action::Literal(text) => drop(self.p.eat(text)),
            Action::Property(property) => {
                if let Some(value) = property.parse_optional(self.p)? {
                    self.state.properties[property.slot] = Some(value);
                }
            }
            Action::Regions(_) if !self.p.is_at("{") => {}
            other => self.action(other)?,
        }
        let rest = if self.p.mark() == mark { &group.otherwise } else { &group.then[first + 1..] };
        if rest.is_empty() { Ok(()) } else { self.steps(rest) }
    }

    fn clauses(&mut self, clauses: &[(Step, Vec<Step>)]) -> Result {
        let mut seen = SmallVec::<[usize; 16]>::new();
        let is_next =
            |p: &OpParser<'_>, keyword: &Step| matches!(keyword.action, Action::Literal(text) if p.is_at(text));
        while let Some(index) = clauses.iter().position(|(keyword, _)| is_next(self.p, keyword)) {
            if seen.contains(&index) {
                let keyword = String::from_utf8_lossy(self.p.lexer.token());
                let message =
                    format!("`{keyword}` clause can appear at most once in the expansion of the oilist directive");
                return Err(self.p.error_at(self.p.name_mark(), message));
            }
            seen.push(index);
            self.p.lexer.advance();
            self.steps(&clauses[index].1)?;
        }
        Ok(())
    }

    #[inline]
    fn finish(&mut self) -> Result {
        let spec = self.format.spec;
        let (operand_groups, all_groups) = (spec.operands.len(), spec.operands.len() + spec.results.len());
        self.store_sizes();
        if self.format.has_all_operands || self.format.has_all_operand_types || self.format.has_all_result_types {
            self.distribute()?;
        }
        for rule in &self.format.rules {
            self.apply(rule)?;
        }
        for group in &self.gathered.groups[..operand_groups] {
            self.p.resolve_all(self.state, &group.operands, &group.types)?;
        }
        if self.format.has_all_result_types {
            self.state.result_types.extend_from_slice(&self.gathered.groups[all_groups + 1].types);
        } else if self.format.infers_results {
            self.infer_results()?;
        } else {
            self.gathered.groups[operand_groups..all_groups]
                .iter()
                .for_each(|group| self.state.result_types.extend(group.types.iter().copied()));
        }
        if self.state.name().result_segments_slot().is_some() && !self.format.has_all_result_types {
            let sizes: Vec<usize> =
                self.gathered.groups[operand_groups..all_groups].iter().map(|group| group.types.len()).collect();
            self.state.set_result_segments(&sizes);
        }
        if !spec.successors.is_empty() {
            self.gathered.successors.sort_by_key(|&(position, _)| position);
            self.state.successors.extend(self.gathered.successors.iter().map(|&(_, block)| block));
        }
        if !spec.regions.is_empty() {
            self.store_regions();
        }
        Ok(())
    }

    #[inline]
    fn store_sizes(&mut self) {
        let groups = &self.gathered.groups[..self.format.spec.operands.len()];
        if self.state.name().operand_segments_slot().is_some() && !self.format.has_all_operands {
            self.state.set_operand_segments(
                &groups.iter().map(|group| group.operands.len()).collect::<SmallVec<[usize; 16]>>(),
            );
        }
        for (index, (spec, group)) in self.format.spec.operands.iter().zip(groups).enumerate() {
            if matches!(spec.arity, Arity::VariadicOfVariadic(_)) && !self.format.has_all_operands {
                self.state.set_operand_list_sizes(index, &group.list_sizes);
            }
        }
    }

    /// Shares what `operands`, `type(operands)` and `type(results)` read among the groups. The last group takes any
    /// excess, which the verifier then refuses.
    fn distribute(&mut self) -> Result {
        let (format, name) = (self.format, self.state.name());
        let (operand_groups, result_groups) = (format.spec.operands.len(), format.spec.results.len());
        let (groups, all) = self.gathered.groups.split_at_mut(operand_groups + result_groups);
        let (operands, results) = groups.split_at_mut(operand_groups);
        if format.has_all_operands {
            let (total, mut start) = (all[0].operands.len(), 0);
            if operands.is_empty() && total > 0 {
                return Err(self.p.count_mismatch(&all[0].operands, 0, self.p.name_mark()));
            }
            for (index, group) in operands.iter_mut().enumerate() {
                let end = if index + 1 == operand_groups {
                    total
                } else {
                    name.operand_range(index, total, &self.state.properties).end
                };
                group.operands.extend_from_slice(&all[0].operands[start..end.max(start)]);
                start = end.max(start);
            }
        }
        if format.has_all_operand_types {
            if operands.iter().map(|group| group.operands.len()).sum::<usize>() != all[0].types.len() {
                let written: Vec<Operand> = operands.iter().flat_map(|group| group.operands.iter().copied()).collect();
                return Err(self.p.count_mismatch(&written, all[0].types.len(), self.p.name_mark()));
            }
            let mut types = all[0].types.iter().copied();
            operands.iter_mut().for_each(|group| group.types.extend(types.by_ref().take(group.operands.len())));
        }
        for (index, group) in results.iter_mut().enumerate().filter(|_| format.has_all_result_types) {
            group
                .types
                .extend_from_slice(&all[1].types[name.result_range(index, all[1].types.len(), &self.state.properties)]);
        }
        Ok(())
    }

    #[inline]
    fn apply(&mut self, rule: &Rule) -> Result {
        let is_operand = matches!(rule.target.of, Values::Group(Part::Operand(_)));
        let count = if is_operand { self.gathered.groups[rule.target.index].operands.len() } else { 1 };
        let ty = match (&rule.source, rule.transform) {
            (Source::Constant(ty), _) => *ty,
            (Source::Group(source), None)
                if source.arity == Arity::Single && !self.gathered.groups[source.index].types.is_empty() =>
            {
                self.gathered.groups[source.index].types[0]
            }
            _ if count == 0 && (rule.transform.is_none() || rule.target.arity == Arity::Optional) => return Ok(()),
            (Source::Group(source), Some(_))
                if source.arity == Arity::Single && !self.gathered.groups[source.index].types.is_empty() =>
            {
                return self.derive(rule, self.gathered.groups[source.index].types[0], count);
            }
            _ => return self.apply_transform(rule, count),
        };
        let types = &mut self.gathered.groups[rule.target.index].types;
        (0..count).for_each(|_| types.push(ty));
        Ok(())
    }

    /// Applies a transform to one type, which must meet its own constraint.
    fn derive(&mut self, rule: &Rule, from: Type, count: usize) -> Result {
        let (key, target) = ((std::ptr::from_ref(rule).addr(), from), rule.target.index);
        let is_single = rule.target.arity == Arity::Single && count == 1;
        if is_single && let Some(&known) = self.gathered.derived.get(&key) {
            self.gathered.groups[target].types.push(known);
            return Ok(());
        }
        if let Source::Group(Group { of: Values::Group(part), .. }) = rule.source {
            let constraint = self.format.spec.part_constraint(part);
            if eval::type_satisfies(self.p.cx, self.format.dialect, constraint, from) == Some(false) {
                return Err(self.cannot_infer(rule));
            }
        }
        self.apply_transform(rule, count)?;
        if is_single && let [ty] = self.gathered.groups[target].types[..] {
            self.gathered.derived.insert(key, ty);
        }
        Ok(())
    }

    fn apply_transform(&mut self, rule: &Rule, count: usize) -> Result {
        let (format, cx) = (self.format, self.p.cx);
        let mut types = std::mem::take(&mut self.gathered.groups[rule.target.index].types);
        let source = match rule.source {
            Source::Constant(ty) => Some(RuleSource::Type(ty)),
            Source::Group(group) => match (group.arity, &self.gathered.groups[group.index].types[..]) {
                (Arity::Single | Arity::Optional, types) => types.first().copied().map(RuleSource::Type),
                (_, types) => Some(RuleSource::Types(types)),
            },
            Source::Property(slot) => {
                let value = self.state.properties[slot].or(self.state.name().property_defaults(cx)[slot]);
                value.map(|value| value.ty().map_or(RuleSource::Attribute(value), RuleSource::Type))
            }
        };
        let is_list = !matches!(rule.target.arity, Arity::Single | Arity::Optional);
        let is_found = match (source, rule.transform) {
            (None, _) => rule.target.arity != Arity::Single,
            (Some(source), Some(transform)) => {
                eval::transform_types(cx, format.dialect, transform, source, &mut types).is_some()
            }
            (Some(RuleSource::Types(given)), None) => {
                types.extend(given.iter().take(if is_list && (given.len() == count || count == 1) {
                    given.len()
                } else {
                    1
                }));
                is_list || !given.is_empty()
            }
            (Some(RuleSource::Type(ty)), None) => {
                types.push(ty);
                true
            }
            (Some(RuleSource::Attribute(attribute)), None) => attribute.as_type().map(|ty| types.push(ty)).is_some(),
        };
        if !is_found {
            return Err(self.cannot_infer(rule));
        }
        if let [only] = types[..] {
            types.resize(count.max(usize::from(rule.transform.is_some() && !is_list)), only);
        }
        self.gathered.groups[rule.target.index].types = types;
        Ok(())
    }

    /// A transform fails when its source breaks its own constraint, so that is what is reported.
    #[cold]
    fn cannot_infer(&self, rule: &Rule) -> mlirs_ir::Diagnostic {
        let (spec, mark) = (self.format.spec, self.p.name_mark());
        if let Source::Group(Group { of: Values::Group(part), index, .. }) = rule.source
            && let Some(ty) = self.gathered.groups[index].types.first()
        {
            let declared = if let Part::Operand(_) = part { &spec.operands } else { &spec.results };
            let summary = &self.format.dialect.spec().constraint(declared[part.index()].constraint).summary;
            return self.p.error_at(mark, format!("'{}' must be {summary}, but got '{ty}'", spec.part_name(part)));
        }
        let target = if let Values::Group(part) = rule.target.of { spec.part_name(part) } else { "" };
        self.p.error_at(mark, format!("cannot infer the type of '{target}'"))
    }

    fn infer_results(&mut self) -> Result {
        let operand_groups = self.format.spec.operands.len();
        let (operands, rest) = self.gathered.groups.split_at_mut(operand_groups);
        let types: SmallVec<[Type; 8]> = operands.iter().flat_map(|group| group.types.iter().copied()).collect();
        let inferred = &mut rest[self.format.spec.results.len() + 1].types;
        if !eval::infer_result_types(
            Inference::new(self.p.cx, self.state.name(), &types, &self.state.properties),
            inferred,
        )? {
            return Err(self.p.error_at(self.p.name_mark(), "failed to infer returned types"));
        }
        self.state.result_types.extend_from_slice(inferred);
        Ok(())
    }

    fn store_regions(&mut self) {
        let read = &mut self.gathered.regions;
        if self.format.has_all_regions {
            return self.state.regions.extend(read.iter().map(|&(_, region)| region));
        }
        for (position, spec) in self.format.spec.regions.iter().enumerate() {
            if !spec.is_variadic && read.iter().all(|&(declared, _)| declared != position) {
                read.push((position, self.p.empty_region()));
            }
        }
        read.sort_by_key(|&(position, _)| position);
        self.state.regions.extend(read.iter().map(|&(_, region)| region));
    }
}

fn read_operands(p: &mut OpParser<'_>, arity: Arity, group: &mut GatheredGroup) -> Result {
    match arity {
        Arity::Single => group.operands.push(p.operand()?),
        Arity::Optional => group.operands.extend(p.optional_operand()?),
        Arity::Variadic => p.operands_into(&mut group.operands)?,
        Arity::VariadicOfVariadic(_) if p.is_at("(") => p.separated(|p| {
            let list = p.operand_list(Delimiter::Paren)?;
            group.list_sizes.push(list.len());
            group.operands.extend(list);
            Ok(())
        })?,
        Arity::VariadicOfVariadic(_) => {}
    }
    Ok(())
}

fn read_types(p: &mut OpParser<'_>, arity: Arity, group: &mut GatheredGroup) -> Result {
    let (is_required, types) = (!group.operands.is_empty(), &mut group.types);
    let mut read_one = |p: &mut OpParser<'_>| p.ty().map(|ty| types.push(ty));
    match arity {
        Arity::Single => read_one(p),
        Arity::VariadicOfVariadic(_) if p.is_at("(") => p.separated(|p| p.list(Delimiter::Paren, &mut read_one)),
        Arity::VariadicOfVariadic(_) => Ok(()),
        Arity::Optional | Arity::Variadic => {
            let first = if is_required && arity == Arity::Variadic { Some(p.ty()?) } else { p.optional_type()? };
            let Some(first) = first else { return Ok(()) };
            types.push(first);
            while arity == Arity::Variadic && p.eat(",") {
                types.push(p.ty()?);
            }
            Ok(())
        }
    }
}
