//! Calls of free functions, static methods and constructors.

use mlirs_spec::{BuiltinClass, Class, Expr, Function, Operator, Part, Reduction, is_getter_of};

use super::integers::{integer_type, wrap};
use super::lower::{Lowering, all, any, binary, call, equal, infix, not, unsigned};
use super::names::{plain, split};
use super::syntax::{Form, Node, Path};

/// The name of a function of C++, LLVM or MLIR itself, without its namespace.
fn library_name(name: &str) -> &str {
    let name = plain(name);
    name.strip_prefix("llvm::").or_else(|| name.strip_prefix("std::")).unwrap_or(name)
}

impl Lowering<'_> {
    pub(super) fn function(&mut self, path: &Path<'_>, arguments: &[Node<'_>]) -> Option<Expr> {
        let reduction = match library_name(&path.name) {
            "all_of" => Reduction::All,
            "any_of" | "none_of" => Reduction::Any,
            "count_if" => Reduction::Count,
            "map_range" | "map_to_vector" => Reduction::Collect,
            // These return an iterator, so they only have a meaning as the operand of a comparison.
            "adjacent_find" | "begin" | "end" => return None,
            _ => {
                let arguments = self.lower_all(arguments);
                return self.function_of(path, arguments);
            }
        };
        let (function, range) = arguments.split_last()?;
        let range = self.range(range)?;
        let each = Expr::Each(reduction, Box::new([range, self.applied(function)]));
        Some(if path.name.ends_with("none_of") { not(each) } else { each })
    }

    /// A range, or a pair of iterators over all of one.
    fn range(&mut self, arguments: &[Node<'_>]) -> Option<Expr> {
        match arguments {
            [range] => Some(self.lower(range)),
            [begin, end] => {
                let range = iterated(begin, "begin")?;
                (range.text == iterated(end, "end")?.text).then(|| self.lower(range))
            }
            _ => None,
        }
    }

    /// `adjacent_find(begin(a), end(a)) == end(a)`.
    pub(super) fn has_no_equal_neighbours(&mut self, search: &Node<'_>, end: &Node<'_>) -> Option<Expr> {
        let Form::Call(callee, arguments) = &search.form else { return None };
        if library_name(callee.text) != "adjacent_find" || arguments.last()?.text != end.text {
            return None;
        }
        Some(not(call(Function::HasEqualNeighbours, [self.range(arguments)?])))
    }

    /// `std::equal_to<>()(a, b)` and its kin.
    pub(super) fn functor(&mut self, functor: &Node<'_>, arguments: &[Node<'_>]) -> Option<Expr> {
        let (Form::Name(path), [left, right]) = (&functor.form, arguments) else { return None };
        let operator = match library_name(&path.name) {
            "equal_to" => "==",
            "not_equal_to" => "!=",
            "less" => "<",
            "less_equal" => "<=",
            "greater" => ">",
            "greater_equal" => ">=",
            _ => return None,
        };
        infix(operator, self.lower(left), self.lower(right))
    }

    pub(super) fn function_of(&mut self, path: &Path<'_>, arguments: Vec<Expr>) -> Option<Expr> {
        let known = self
            .own_method(path, &arguments)
            .or_else(|| self.library_function(path, &arguments))
            .or_else(|| self.static_method(path, &arguments))
            .or_else(|| self.constructor(&path.name, &arguments));
        if known.is_some() || !path.templates.is_empty() {
            return known;
        }
        let is_method = arguments.is_empty() && !path.name.contains("::");
        let receiver = self.this().or(self.scope.op.map(|_| Expr::Op)).filter(|_| is_method);
        Some(Expr::Foreign(plain(&path.name).to_owned(), receiver.map_or(arguments, |receiver| vec![receiver])))
    }

    /// A method that is called without a receiver.
    fn own_method(&mut self, path: &Path<'_>, arguments: &[Expr]) -> Option<Expr> {
        if let Some(this) = self.this() {
            let is_method = !path.name.contains("::") && path.templates.is_empty();
            return if is_method { self.declared_method(this, &path.name, arguments) } else { None };
        }
        self.scope.op?;
        if let Some(declared) = self.declared_method(Expr::Op, &path.name, arguments) {
            return Some(declared);
        }
        match path.name.as_str() {
            "getOperand" | "getOperands" | "getNumOperands" | "getOperandTypes" | "getResults" | "getNumResults"
            | "getResultTypes" | "getOperation" | "getResult" | "getRegion" | "getRegions" | "getType" => {
                self.known_method(Expr::Op, path, arguments)
            }
            _ => None,
        }
    }

    /// What the getter that ODS generates for a part returns.
    pub(super) fn getter(&self, getter: &str) -> Option<Expr> {
        match self.part(|name| is_getter_of(getter, name)) {
            Some(part @ Part::Property(_)) => Some(call(Function::Unwrap, [Expr::Part(part)])),
            Some(part) => Some(Expr::Part(part)),
            None => {
                let getter = getter.strip_suffix("Attr")?;
                self.part(|name| is_getter_of(getter, name))
                    .filter(|it| matches!(it, Part::Property(_)))
                    .map(Expr::Part)
            }
        }
    }

    /// `isa`, `cast` and their kin, as functions or as methods.
    pub(super) fn class_function(&mut self, name: &str, templates: &[&str], value: &Expr) -> Option<Expr> {
        let mut classes: Vec<Class> = templates.iter().map(|class| self.scope.class(class)).collect();
        let isa = |class, value: &Expr| Expr::Isa(class, Box::new(value.clone()));
        Some(match name {
            _ if classes.is_empty() => return None,
            "isa" | "isa_and_nonnull" | "isa_and_present" | "IsaPred" => {
                let is_nullable = name.starts_with("isa_");
                if classes.len() == 1 && !is_nullable {
                    return Some(isa(classes.remove(0), value));
                }
                self.bind(value.clone(), |value| {
                    let is_any = any(classes.into_iter().map(|class| isa(class, &value)));
                    if is_nullable { all([value, is_any]) } else { is_any }
                })
            }
            "cast" | "cast_or_null" | "cast_if_present" => Expr::Cast(classes.remove(0), Box::new(value.clone())),
            "dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present" => {
                Expr::DynCast(classes.remove(0), Box::new(value.clone()))
            }
            _ => return None,
        })
    }

    fn library_function(&mut self, path: &Path<'_>, arguments: &[Expr]) -> Option<Expr> {
        let name = library_name(&path.name);
        let apply = |function| Some(Expr::Call(function, arguments.to_vec()));
        let size = |range: &Expr| call(Function::Size, [range.clone()]);
        match (name, arguments) {
            ("static_cast", [_]) => self.constructor(path.templates.first()?, arguments),
            ("getElementTypeOrSelf", [_]) => apply(Function::ElementTypeOrSelf),
            ("getFlattenedTypes", [_]) => apply(Function::FlattenedTypes),
            ("isOpaqueTypeWithName", [_, _, _]) => apply(Function::IsOpaqueType),
            ("is_contained", [_, _]) => apply(Function::Contains),
            ("is_sorted", [_]) => apply(Function::IsSorted),
            ("all_equal", [_]) => apply(Function::AllEqual),
            ("size", [_]) => apply(Function::Size),
            ("isPowerOf2_32" | "isPowerOf2_64" | "has_single_bit", [_]) => apply(Function::IsPowerOfTwo),
            ("Log2_32_Ceil" | "Log2_64_Ceil", [_]) => apply(Function::CeilLog2),
            ("drop_begin", [_] | [_, _]) => apply(Function::DropFront),
            ("drop_end", [_] | [_, _]) => apply(Function::DropBack),
            ("to_vector" | "to_vector_of" | "move" | "make_optional", [value]) => Some(value.clone()),
            ("equal", [left, right]) => Some(equal(left.clone(), right.clone())),
            ("min", [left, right]) => Some(binary(Operator::Min, left.clone(), right.clone())),
            ("max", [left, right]) => Some(binary(Operator::Max, left.clone(), right.clone())),
            ("hasSingleElement", [range]) => Some(equal(size(range), Expr::Int(1))),
            ("hasNItems", [range, count]) => infix("==", size(range), count.clone()),
            ("hasNItemsOrMore", [range, count]) => infix(">=", size(range), count.clone()),
            ("hasNItemsOrLess", [range, count]) => infix("<=", size(range), count.clone()),
            ("ShapedType::isDynamic", [size]) => Some(equal(size.clone(), Expr::Int(i64::MIN))),
            ("ShapedType::isStatic", [size]) => Some(not(equal(size.clone(), Expr::Int(i64::MIN)))),
            ("numeric_limits::max" | "numeric_limits::min", []) => {
                let (bits, is_signed) = integer_type(path.templates.first()?)?;
                let max = u64::MAX >> (64 - bits + i64::from(is_signed));
                Some(if name.ends_with("max") {
                    unsigned(max)
                } else {
                    Expr::Int(if is_signed { !max as i64 } else { 0 })
                })
            }
            (_, [flags, wanted]) if split(name).1 == "bitEnumContainsAny" => {
                Some(not(equal(infix("&", flags.clone(), wanted.clone())?, Expr::Int(0))))
            }
            (_, [flags, wanted]) if split(name).1 == "bitEnumContainsAll" => {
                let missing = infix("&", infix("^", flags.clone(), Expr::Int(-1))?, wanted.clone())?;
                Some(equal(missing, Expr::Int(0)))
            }
            (_, [value]) => self.class_function(name, &path.templates, value),
            _ => None,
        }
    }

    fn static_method(&mut self, path: &Path<'_>, arguments: &[Expr]) -> Option<Expr> {
        let (class, method) = path.name.rsplit_once("::")?;
        match (self.scope.class(class), method, arguments) {
            (Class::Op(name), "getOperationName", []) => Some(Expr::Str(name)),
            (class @ (Class::Type(_) | Class::Attribute(_)), name, _) if name != "get" && name != "classof" => {
                self.member(&class, name, Expr::Null, arguments)
            }
            (Class::Foreign(_) | Class::Implements(_) | Class::Op(_), ..) => None,
            (class, "classof", [value]) => Some(Expr::Isa(class, Box::new(value.clone()))),
            (class, "get", _) => self.get(class, arguments.to_vec()),
            _ => None,
        }
    }

    /// `T::get(arguments)`, unless it must be a builder that only C++ defines.
    pub(super) fn get(&self, class: Class, arguments: Vec<Expr>) -> Option<Expr> {
        let is_dialects = matches!(class, Class::Type(_) | Class::Attribute(_));
        (!is_dialects || arguments.len() <= self.scope.names.parameters(&class).len())
            .then_some(Expr::Get(class, arguments))
    }

    /// `T(arguments)`, which converts a value or makes an empty one.
    fn constructor(&mut self, class: &str, arguments: &[Expr]) -> Option<Expr> {
        let name = library_name(class.split('<').next()?);
        let is_list = matches!(name, "ArrayRef" | "SmallVector" | "vector" | "TypeRange" | "ValueRange");
        let arguments = match arguments {
            [Expr::List(items)] if !is_list => items,
            _ => arguments,
        };
        let integer = integer_type(name);
        let is_enum = self.scope.names.is_enum(class, self.scope.namespace);
        Some(match (name, arguments) {
            (_, []) if is_list => Expr::List(Vec::new()),
            ("SmallVector" | "vector", [count, value]) => call(Function::Repeat, [count.clone(), value.clone()]),
            ("SmallVector" | "vector", [Expr::Int(_) | Expr::Binary(..) | Expr::Call(Function::Size, _)]) => {
                return None;
            }
            ("TypeRange", [values]) => call(Function::Types, [values.clone()]),
            (_, [range]) if is_list => range.clone(),
            ("bool", []) => Expr::Bool(false),
            ("bool", [value]) => not(not(self.presence(value.clone()))),
            (_, []) if integer.is_some() || is_enum => Expr::Int(0),
            (_, [value]) if is_enum => value.clone(),
            (_, [value]) if integer.is_some() => wrap(value.clone(), integer?),
            ("APInt", [Expr::Int(bits @ 1..=64), value, ..]) => wrap(value.clone(), (*bits, true)),
            ("float" | "double" | "APFloat", [value @ Expr::Float(_)]) => value.clone(),
            ("float" | "double" | "APFloat", [Expr::Int(value)]) => Expr::Float(*value as f64),
            ("StringRef" | "string" | "StringLiteral", []) => Expr::Str(String::new()),
            ("optional" | "Value", []) => Expr::Null,
            ("StringRef" | "string" | "StringLiteral" | "optional" | "Value", [value]) => value.clone(),
            // A builder is the type that it would build.
            ("VectorType::Builder" | "RankedTensorType::Builder" | "MemRefType::Builder", [value]) => {
                Expr::Cast(Class::Builtin(BuiltinClass::ShapedType), Box::new(value.clone()))
            }
            _ => match (self.scope.class(class), arguments) {
                (Class::Foreign(_), _) => return None,
                (_, []) => Expr::Null,
                (class, [value]) => Expr::Cast(class, Box::new(value.clone())),
                _ => return None,
            },
        })
    }
}

/// The `a` of `begin(a)` or `a.begin()`, if `end` is `begin`.
fn iterated<'n, 's>(node: &'n Node<'s>, end: &str) -> Option<&'n Node<'s>> {
    let Form::Call(callee, arguments) = &node.form else { return None };
    match (&callee.form, &arguments[..]) {
        (Form::Name(path), [range]) if library_name(&path.name) == end => Some(range),
        (Form::Member(range, path), []) if path.name == end => Some(range),
        _ => None,
    }
}
