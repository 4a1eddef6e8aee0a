//! Calls of methods. Most are said in terms of a few [`Function`]s.

use mlirs_spec::{BuiltinClass, Class, Expr, Function, Reduction, is_getter_of};

use super::integers::{integer_type, wrap};
use super::lower::{Lowering, any, call, equal, infix, not, unknown};
use super::names::split;
use super::syntax::{Form, Node, Path};

impl Lowering<'_> {
    pub(super) fn method(&mut self, receiver: &Node<'_>, path: &Path<'_>, arguments: &[Node<'_>]) -> Option<Expr> {
        // There `{}` is an `optional` with no shape, while for `clone` it is the shape of rank 0.
        let keeps_shape = path.name == "cloneWith"
            && matches!(arguments.first(), Some(Node { form: Form::Braces(items), .. }) if items.is_empty());
        let mut arguments = self.lower_all(arguments);
        if keeps_shape {
            arguments[0] = Expr::Null;
        }
        if receiver.text == "$_builder" {
            let known = self.builder_method(path, arguments.clone());
            // In a pattern the builder is a value, whose other methods the pattern's engine may define.
            let is_value = self.local("$_builder").is_some() && path.templates.is_empty();
            return known.or_else(|| is_value.then(|| Expr::Foreign(format!("Builder::{}", path.name), arguments)));
        }
        let receiver = self.lower(receiver);
        let name = path.name.as_str();
        if let Some(declared) = self.declared_method(receiver.clone(), name, &arguments) {
            return Some(declared);
        }
        let class = self.class_of(&receiver).filter(|class| matches!(class, Class::Type(_) | Class::Attribute(_)));
        if let Some(known) = self.known_method(receiver.clone(), path, &arguments)
            && class.as_ref().is_none_or(|class| !known.any(&mut |it| self.is_missing_method(it, class, &receiver)))
        {
            return Some(known);
        }
        if arguments.is_empty() && class.is_none() && self.scope.names.has_getter(name) {
            return Some(Expr::Parameter(name.to_owned(), Box::new(receiver)));
        }
        arguments.insert(0, receiver);
        path.templates.is_empty().then(|| Expr::Foreign(name.to_owned(), arguments))
    }

    /// A getter that ODS generates for the receiver's class, or a function that its declaration defines.
    pub(super) fn declared_method(&mut self, receiver: Expr, name: &str, arguments: &[Expr]) -> Option<Expr> {
        let class = self.class_of(&receiver)?;
        if arguments.is_empty() {
            if let (Expr::Op, Some(part)) = (&receiver, self.getter(name)) {
                return Some(part);
            }
            if self.has_parameter(&class, name) {
                return Some(Expr::Parameter(name.to_owned(), Box::new(receiver)));
            }
        }
        // The parts of another op are out of reach.
        if matches!(class, Class::Op(_)) && receiver != Expr::Op {
            return None;
        }
        self.member(&class, name, receiver, arguments)
    }

    fn has_parameter(&self, class: &Class, getter: &str) -> bool {
        self.scope.names.parameters(class).iter().any(|parameter| is_getter_of(getter, parameter))
    }

    /// Whether `expr` asks `receiver`, a type or attribute of a dialect, for what only its C++ could tell.
    fn is_missing_method(&self, expr: &Expr, class: &Class, receiver: &Expr) -> bool {
        use Function as F;
        match expr {
            Expr::Call(function, arguments) if arguments.first() == Some(receiver) => match function {
                F::TypeId | F::IsInteger | F::IsSignlessInteger | F::IsSignedInteger | F::IsUnsignedInteger => false,
                F::HasRank | F::HasStaticShape | F::NumElements => !self.has_parameter(class, "getShape"),
                _ => !function.method_name().is_some_and(|getter| self.has_parameter(class, getter)),
            },
            Expr::Cast(Class::Builtin(_), value) => **value == *receiver,
            _ => false,
        }
    }

    pub(super) fn known_method(&mut self, receiver: Expr, path: &Path<'_>, arguments: &[Expr]) -> Option<Expr> {
        let name = path.name.as_str();
        if !path.templates.is_empty() {
            return self.template_method(receiver, name, &path.templates, arguments);
        }
        let derived = match arguments {
            [] => self.query(receiver.clone(), name),
            [argument] => method_of_one(receiver.clone(), name, argument.clone()),
            _ => None,
        };
        derived.or_else(|| {
            let function = Function::method(if name == "clone" { "cloneWith" } else { name })?;
            Some(Expr::Call(function, std::iter::once(receiver).chain(arguments.iter().cloned()).collect()))
        })
    }

    fn template_method(&mut self, receiver: Expr, name: &str, templates: &[&str], arguments: &[Expr]) -> Option<Expr> {
        let class = self.scope.class(templates[0]);
        let dyn_cast = |value| Expr::DynCast(class.clone(), Box::new(value));
        let implements = |value| Expr::Isa(Class::Implements(split(templates[0]).1.to_owned()), Box::new(value));
        Some(match (name, arguments) {
            ("hasTrait", []) if is_implied_trait(split(templates[0]).1) => return None,
            ("hasTrait", []) => implements(receiver),
            ("hasPromiseOrImplementsInterface", []) if matches!(class, Class::Builtin(_)) => {
                Expr::Isa(class, Box::new(receiver))
            }
            // Only C++ makes promises.
            ("hasPromiseOrImplementsInterface", []) => any([implements(receiver), unknown(name)]),
            ("getValues", []) if templates[0] == "bool" || integer_type(templates[0]).is_some() => {
                self.each(Reduction::Collect, receiver, |element| match integer_type(templates[0]) {
                    Some(integer) => wrap(element, integer),
                    None => call(Function::Unwrap, [element]),
                })
            }
            ("getAsValueRange", []) => self.each(Reduction::Collect, receiver, |item| call(Function::Value, [item])),
            ("getAsRange" | "getValues", []) => receiver,
            ("getAttrOfType" | "getAs", [key]) => dyn_cast(call(Function::Attribute, [receiver, key.clone()])),
            ("getDefiningOp", []) => dyn_cast(call(Function::DefiningOp, [receiver])),
            (_, []) => self.class_function(name, templates, &receiver)?,
            _ => return None,
        })
    }

    /// A method without arguments that is not a [`Function`] itself.
    fn query(&mut self, receiver: Expr, name: &str) -> Option<Expr> {
        use Function as F;
        let isa = |class, value: &Expr| Expr::Isa(Class::Builtin(class), Box::new(value.clone()));
        let of = |functions: &[Function]| functions.iter().fold(receiver.clone(), |value, &next| call(next, [value]));
        let sign = |operator| infix(operator, of(&[F::SignExtended]), Expr::Int(0));
        Some(match name {
            "isSignless" | "isSigned" | "isUnsigned" => {
                let integer = Expr::Cast(Class::Builtin(BuiltinClass::IntegerType), Box::new(receiver));
                call(Function::method(&format!("{name}Integer"))?, [integer])
            }
            "isIndex" => isa(BuiltinClass::IndexType, &receiver),
            "isFloat" => isa(BuiltinClass::FloatType, &receiver),
            "isBF16" | "isTF32" | "isF16" | "isF32" | "isF64" | "isF80" | "isF128" => {
                isa(BuiltinClass::float(&name[2..].to_ascii_lowercase())?, &receiver)
            }
            _ if name.starts_with("isFloat") => isa(BuiltinClass::float(&name.replace("isFloat", "f"))?, &receiver),
            "isIntOrIndex"
            | "isIntOrFloat"
            | "isIntOrIndexOrFloat"
            | "isSignlessIntOrIndex"
            | "isSignlessIntOrFloat"
            | "isSignlessIntOrIndexOrFloat" => self.bind(receiver, |value| {
                let integer = if name.contains("Signless") { F::IsSignlessInteger } else { F::IsInteger };
                let index = name.contains("Index").then(|| isa(BuiltinClass::IndexType, &value));
                let float = name.contains("Float").then(|| isa(BuiltinClass::FloatType, &value));
                any([Some(call(integer, [value])), index, float].into_iter().flatten())
            }),
            "getRank" => of(&[F::Shape, F::Size]),
            "getElementTypeBitWidth" => of(&[F::ElementType, F::Width]),
            "getBitWidth" => of(&[F::Type, F::Width]),
            "getNumDynamicDims" => {
                self.each(Reduction::Count, of(&[F::Shape]), |size| equal(size, Expr::Int(i64::MIN)))
            }
            "isScalable" => self.each(Reduction::Any, of(&[F::ScalableDims]), |flag| flag),
            "getNumScalableDims" => self.each(Reduction::Count, of(&[F::ScalableDims]), |flag| flag),
            "getNumInputs" => of(&[F::Inputs, F::Size]),
            "getNumResults" => of(&[F::Results, F::Size]),
            "getNumOperands" => of(&[F::Operands, F::Size]),
            "getNumRegions" => of(&[F::Regions, F::Size]),
            "getNumArguments" => of(&[F::Arguments, F::Size]),
            "getOperandTypes" => of(&[F::Operands, F::Types]),
            "getResultTypes" => of(&[F::Results, F::Types]),
            "getArgumentTypes" => of(&[F::Arguments, F::Types]),
            "getResult" if receiver == Expr::Op => call(F::Index, [of(&[F::Results]), Expr::Int(0)]),
            "getOperand" if receiver == Expr::Op => call(F::Index, [of(&[F::Operands]), Expr::Int(0)]),
            "getRegion" if receiver == Expr::Op => call(F::Index, [of(&[F::Regions]), Expr::Int(0)]),
            "getType" if receiver == Expr::Op => call(F::Index, [of(&[F::Results, F::Types]), Expr::Int(0)]),
            "getShapedType" => of(&[F::Type]),
            "getValueAsDouble" | "convertToDouble" | "convertToFloat" => of(&[F::Unwrap]),
            "isNegative" => sign("<")?,
            "isNonNegative" => sign(">=")?,
            "isStrictlyPositive" => sign(">")?,
            "isNonPositive" => sign("<=")?,
            "isZero" => sign("==")?,
            "isOne" => equal(of(&[F::ZeroExtended]), Expr::Int(1)),
            "isPowerOf2" => of(&[F::ZeroExtended, F::IsPowerOfTwo]),
            "empty" => equal(of(&[F::Size]), Expr::Int(0)),
            "hasOneBlock" => equal(of(&[F::Size]), Expr::Int(1)),
            "front" => call(F::Index, [receiver, Expr::Int(0)]),
            "back" | "getTerminator" => of(&[F::Last]),
            "has_value" => not(equal(self.presence(receiver), Expr::Null)),
            "asArrayRef" | "getBlocks" | "getOperations" | "getOperation" | "value" | "str" | "strref" => receiver,
            _ => return None,
        })
    }
}

/// Whether ODS gives an op this trait for the parts that it has, so that the records do not list it.
fn is_implied_trait(name: &str) -> bool {
    let name = name.split('<').next().unwrap_or(name).trim_end_matches('s');
    let count = ["Operand", "Result", "Region", "Successor"].iter().find_map(|part| name.strip_suffix(part));
    matches!(count, Some("Zero" | "One" | "N" | "AtLeastN" | "Variadic" | "OneTyped")) || name == "Impl"
}

/// A method with one argument that is not a [`Function`] itself.
fn method_of_one(receiver: Expr, name: &str, argument: Expr) -> Option<Expr> {
    use Function as F;
    let element = |list| call(F::Index, [call(list, [receiver.clone()]), argument.clone()]);
    let compare = |view, operator| infix(operator, call(view, [receiver.clone()]), call(view, [argument.clone()]));
    Some(match name {
        "getDimSize" => element(F::Shape),
        "isDynamicDim" => equal(element(F::Shape), Expr::Int(i64::MIN)),
        "isStaticDim" => not(equal(element(F::Shape), Expr::Int(i64::MIN))),
        "getInput" => element(F::Inputs),
        "getResult" => element(F::Results),
        "getOperand" => element(F::Operands),
        "getRegion" => element(F::Regions),
        "getArgument" => element(F::Arguments),
        "getType" => element(F::Types),
        "hasAttr" => not(not(call(F::Attribute, [receiver, argument]))),
        "eq" | "equals" => equal(receiver, argument),
        "ne" => not(equal(receiver, argument)),
        "slt" => compare(F::SignExtended, "<")?,
        "sle" => compare(F::SignExtended, "<=")?,
        "sgt" => compare(F::SignExtended, ">")?,
        "sge" => compare(F::SignExtended, ">=")?,
        "ult" => compare(F::ZeroExtended, "<")?,
        "ule" => compare(F::ZeroExtended, "<=")?,
        "ugt" => compare(F::ZeroExtended, ">")?,
        "uge" => compare(F::ZeroExtended, ">=")?,
        "setElementType" => call(F::CloneWith, [receiver, Expr::Null, argument]),
        "setShape" => call(F::CloneWith, [receiver, argument]),
        _ => return None,
    })
}
