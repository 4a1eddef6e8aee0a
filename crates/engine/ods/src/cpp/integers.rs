//! C++'s integer conversions. The evaluator's integers are exact, so what wraps in C++ is made to wrap here.

use mlirs_spec::{Expr, Function, Part, is_getter_of};

use super::lower::{Lowering, call, infix};
use super::names::split;
use super::syntax::{Form, Node};

/// The width of an integer type, and whether it is signed.
pub(super) type Integer = (i64, bool);

const INT: Integer = (32, true);
const UNSIGNED: Integer = (32, false);
const INT64: Integer = (64, true);
const UINT64: Integer = (64, false);

pub(super) fn integer_type(name: &str) -> Option<Integer> {
    Some(match split(name).1 {
        "int" => INT,
        "unsigned" => UNSIGNED,
        "long" | "ssize_t" => INT64,
        "size_t" => UINT64,
        name => {
            let signed = name.strip_prefix('u').unwrap_or(name);
            let bits = signed.strip_prefix("int")?.strip_suffix("_t")?.parse().ok();
            (bits.filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?, signed == name)
        }
    })
}

/// `value`, converted to an integer type.
pub(super) fn wrap(value: Expr, (bits, is_signed): Integer) -> Expr {
    match value {
        Expr::Int(0..=127) => value,
        _ => call(Function::Wrap, [value, Expr::Int(bits), Expr::Bool(is_signed)]),
    }
}

/// `value`, converted to the type of a variable if that is an integer.
pub(super) fn convert(value: Expr, integer: Option<Integer>) -> Expr {
    match integer {
        Some(integer) => wrap(value, integer),
        None => value,
    }
}

fn promoted(integer: Integer) -> Integer {
    if integer.0 < 32 { INT } else { integer }
}

/// The type in which C++ works on two operands. One whose type is not known may be as wide as `int64_t`.
fn common(left: Option<Integer>, right: Option<Integer>) -> Option<Integer> {
    match (left.map(promoted), right.map(promoted)) {
        (Some(UINT64), _) | (_, Some(UINT64)) => Some(UINT64),
        (Some(left), Some(right)) if left.0 == right.0 => Some((left.0, left.1 && right.1)),
        (Some(left), Some(right)) => Some(left.max(right)),
        _ => None,
    }
}

fn literal_type(text: &str) -> Option<Integer> {
    let value = super::lexer::integer_value(text)?;
    let suffix = text[text.trim_end_matches(['u', 'U', 'l', 'L']).len()..].to_ascii_lowercase();
    let is_decimal = !text.starts_with('0');
    let fits = |&(bits, is_signed): &Integer| {
        let is_allowed = if is_signed { !suffix.contains('u') } else { suffix.contains('u') || !is_decimal };
        is_allowed && (bits == 64 || !suffix.contains('l')) && value <= u64::MAX >> (64 - bits + i64::from(is_signed))
    };
    [INT, UNSIGNED, INT64, UINT64].into_iter().find(fits)
}

impl Lowering<'_> {
    /// `left operator right`, in unsigned arithmetic where C++ has that.
    pub(super) fn arithmetic(&mut self, operator: &str, left: &Node<'_>, right: &Node<'_>) -> Option<Expr> {
        let (left_type, right_type) = (self.integer_type_of(left), self.integer_type_of(right));
        let (left, right) = (self.lower(left), self.lower(right));
        let is_shift = matches!(operator, "<<" | ">>");
        let integer = if is_shift { left_type.map(promoted) } else { common(left_type, right_type) };
        let Some(integer @ (_, false)) = integer else { return infix(operator, left, right) };
        let operand = |value, own: Option<Integer>| match (&value, own) {
            (Expr::Float(_) | Expr::Null, _) | (_, Some((_, false))) => value,
            _ => wrap(value, integer),
        };
        let result = infix(operator, operand(left, left_type), operand(right, right_type))?;
        Some(if matches!(operator, "+" | "-" | "*" | "<<") { wrap(result, integer) } else { result })
    }

    /// The `result` of `-operand` or `~operand`, which stays unsigned if the operand is.
    pub(super) fn in_type_of(&self, operand: &Node<'_>, result: Expr) -> Expr {
        convert(result, self.integer_type_of(operand).map(promoted).filter(|&(_, is_signed)| !is_signed))
    }

    /// The type of an expression, if it is plain to see that it is an integer.
    pub(super) fn integer_type_of(&self, node: &Node<'_>) -> Option<Integer> {
        match &node.form {
            Form::Number => literal_type(node.text),
            Form::Name(path) if path.name.ends_with("kDynamic") => Some(INT64),
            Form::Name(path) => self.integer_type_of_local(&path.name),
            Form::Prefix("-" | "+" | "~", operand) => self.integer_type_of(operand).map(promoted),
            Form::Infix("<<" | ">>", pair) => self.integer_type_of(&pair[0]).map(promoted),
            Form::Infix("+" | "-" | "*" | "/" | "%" | "&" | "|" | "^", pair) => {
                common(self.integer_type_of(&pair[0]), self.integer_type_of(&pair[1]))
            }
            Form::Call(callee, _) => match &callee.form {
                Form::Name(path) if path.name == "static_cast" => integer_type(path.templates.first()?),
                Form::Name(path) => integer_type(&path.name).or_else(|| self.result_type("", &path.name)),
                Form::Member(receiver, path) => self.result_type(receiver.text, &path.name),
                _ => None,
            },
            _ => None,
        }
    }

    /// What a method returns, by its name and the text of its receiver.
    fn result_type(&self, receiver: &str, method: &str) -> Option<Integer> {
        let is_on_op = matches!(receiver, "" | "$_op" | "this");
        if is_on_op && let Some(Part::Property(index)) = self.part(|name| is_getter_of(method, name)) {
            let property = &self.scope.op?.properties[usize::from(index)];
            let is_bare = !property.is_optional || property.default.is_some();
            return property.getter_integer.filter(|_| is_bare).map(|(bits, is_signed)| (bits.into(), is_signed));
        }
        Some(match method {
            // Dense attributes count in `int64_t`, so a receiver that may be one tells nothing.
            "size" if receiver.ends_with("()") && !receiver.ends_with("Attr()") => UINT64,
            "size" if receiver.contains("<ArrayAttr>") || receiver.contains("::ArrayAttr>") => UINT64,
            "getZExtValue" | "getUInt" => UINT64,
            "getRank" | "getNumElements" | "getDimSize" | "getInt" | "getSInt" | "getSExtValue" => INT64,
            "getIntOrFloatBitWidth" | "getElementTypeBitWidth" | "getBitWidth" | "getMemorySpaceAsInt" => UNSIGNED,
            "getNumOperands" | "getNumResults" | "getNumRegions" | "getNumArguments" | "getNumInputs" => UNSIGNED,
            "getWidth" if receiver.contains("IntegerType>") || receiver.contains("FloatType>") => UNSIGNED,
            _ => return None,
        })
    }
}
