//! Literal and identified structs.

use std::fmt;

use mlirs::{Context, Diagnostic, Name, Param, Result, Type, Verify};

use super::StructType;
use super::types::verify_field;

/// Why a struct's body was not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetBodyError {
    /// The struct is literal, so its fields are what identifies it.
    Literal,
    /// The struct was declared opaque.
    Opaque,
    /// The struct has other fields, or is packed otherwise.
    DifferentBody,
    /// No struct can have a field of this type.
    InvalidField(Type),
}

impl fmt::Display for SetBodyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal => f.write_str("the body of a literal struct cannot be set"),
            Self::Opaque => f.write_str("identified type already used with a different body: it is opaque"),
            Self::DifferentBody => f.write_str("identified type already used with a different body"),
            Self::InvalidField(ty) => write!(f, "invalid LLVM structure element type: '{ty}'"),
        }
    }
}

impl std::error::Error for SetBodyError {}

impl From<SetBodyError> for Diagnostic {
    fn from(error: SetBodyError) -> Self {
        Self::error(error.to_string())
    }
}

// The mutable part of an identified struct is its fields and whether they are packed; it is empty if the struct is opaque.
impl StructType {
    /// The struct that is known by its fields. It is an error if one is of a type such as `!llvm.void`.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// let pair = StructType::literal(&cx, &[Type::I32, Type::F32], false)?;
    /// assert_eq!(pair.to_string(), "!llvm.struct<(i32, f32)>");
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn literal(cx: &Context, fields: &[Type], is_packed: bool) -> Result<Self> {
        Self::get(cx, None, fields, is_packed)
    }

    /// The struct with this name in `cx`. A new one has no body until [`set_body`](Self::set_body).
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// let node = StructType::identified(&cx, "node");
    /// node.set_body(&[Type::I32, *PointerType::opaque(0)], false)?;
    /// assert_eq!(StructType::identified(&cx, "node").to_string(), r#"!llvm.struct<"node", (i32, ptr)>"#);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn identified(cx: &Context, name: impl Into<Name>) -> Self {
        Self::get(cx, Some(name.into()), &[], false).expect("only fields can be invalid")
    }

    /// The struct with this name, which will never have a body. It is an error if it has one.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// assert_eq!(StructType::opaque(&cx, "FILE")?.to_string(), r#"!llvm.struct<"FILE", opaque>"#);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn opaque(cx: &Context, name: impl Into<Name>) -> Result<Self> {
        let ty = Self::identified(cx, name);
        ty.mutable_part().set(&[]).map(|()| ty).map_err(|_| Diagnostic::error("redeclaring defined struct as opaque"))
    }

    /// A new struct with this body, under the first of `name`, `name.1`, `name.2`… that has none.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// StructType::uniquely_named(&cx, "frame", &[Type::I8], false)?;
    /// let second = StructType::uniquely_named(&cx, "frame", &[Type::I8], false)?;
    /// assert_eq!(second.identifier(), Some("frame.1".into()));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn uniquely_named(cx: &Context, name: &str, fields: &[Type], is_packed: bool) -> Result<Self, SetBodyError> {
        let (mut ty, mut suffix) = (Self::identified(cx, name), 0);
        loop {
            match (!ty.is_initialized()).then(|| ty.set_body(fields, is_packed)) {
                Some(Ok(())) => return Ok(ty),
                Some(Err(error @ SetBodyError::InvalidField(_))) => return Err(error),
                _ => suffix += 1,
            }
            ty = Self::identified(cx, Name::new(format!("{name}.{suffix}")));
        }
    }

    /// Gives an identified struct its fields. Giving it the same ones again succeeds.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// let named = StructType::identified(&cx, "named");
    /// named.set_body(&[Type::I32], false)?;
    /// assert_eq!(named.set_body(&[Type::I32], false), Ok(()));
    /// assert_eq!(named.set_body(&[Type::I64], false), Err(SetBodyError::DifferentBody));
    /// assert_eq!(StructType::literal(&cx, &[], false)?.set_body(&[], false), Err(SetBodyError::Literal));
    /// assert_eq!(StructType::opaque(&cx, "FILE")?.set_body(&[], false), Err(SetBodyError::Opaque));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn set_body(self, fields: &[Type], is_packed: bool) -> Result<(), SetBodyError> {
        if !self.is_identified() {
            return Err(SetBodyError::Literal);
        }
        if let Some(&field) = fields.iter().find(|&&field| verify_field(field).is_err()) {
            return Err(SetBodyError::InvalidField(field));
        }
        let outcome = self.mutable_part().set(&[Param::Types(fields), Param::Int(is_packed.into())]);
        outcome.map_err(|body| if body.is_empty() { SetBodyError::Opaque } else { SetBodyError::DifferentBody })
    }

    /// Whether it is known by a name.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// assert!(StructType::identified(&cx, "named").is_identified());
    /// assert!(!StructType::literal(&cx, &[], false)?.is_identified());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_identified(self) -> bool {
        self.identifier().is_some()
    }

    /// Whether its fields have no padding between them.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// assert!(StructType::literal(&cx, &[Type::I8, Type::I32], true)?.is_packed());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_packed(self) -> bool {
        self.body().is_some_and(|body| body.1)
    }

    /// Whether it has no body, for now or for good.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// let named = StructType::identified(&cx, "named");
    /// assert!(named.is_opaque());
    /// named.set_body(&[], false)?;
    /// assert!(!named.is_opaque());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_opaque(self) -> bool {
        self.body().is_none()
    }

    /// Whether it is settled: it has a body, or was declared opaque.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// assert!(!StructType::identified(&cx, "named").is_initialized());
    /// assert!(StructType::opaque(&cx, "named")?.is_initialized());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_initialized(self) -> bool {
        !self.is_identified() || self.mutable_part().get().is_some()
    }

    /// The type of each field; none if it is opaque.
    ///
    /// ```
    /// # use {mlirs::dialects::llvm::*, mlirs::{Context, Diagnostic, Type}};
    /// # let cx = Context::builder().dialect(&DIALECT).build();
    /// assert_eq!(StructType::literal(&cx, &[Type::I8], false)?.fields(), [Type::I8]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn fields(self) -> &'static [Type] {
        self.body().map_or(&[], |body| body.0)
    }

    /// Its fields and whether they are packed, unless it is opaque.
    #[inline]
    pub(super) fn body(self) -> Option<(&'static [Type], bool)> {
        let instance = self.instance()?;
        match instance.mutable_part().map_or_else(|| instance.parameters().get(1..), |part| part.get())? {
            &[Param::Types(fields), is_packed] => Some((fields, is_packed.as_int().is_some_and(|flag| flag != 0))),
            _ => None,
        }
    }
}

impl Verify for StructType {
    fn verify(self) -> Result {
        let fields = self.literal_fields();
        if self.is_identified() && (self.literal_packing() || !fields.is_empty()) {
            return Err(Diagnostic::error("an identified struct gets its fields from `set_body`"));
        }
        fields.iter().copied().try_for_each(verify_field)
    }
}
