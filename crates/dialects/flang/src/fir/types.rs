//! The syntax and the invariants of `fir`'s types, but for derived types.

use mlirs::text::{CustomSyntax, Parser, Printer};
use mlirs::{Attribute, DYNAMIC, Diagnostic, Result, Type, Verify};

use super::query::FortranType;
use super::{
    BoxType, CharacterType, ClassType, FieldType, HeapType, LenType, LogicalType, PointerType, RecordType,
    ReferenceType, SequenceType, ShapeShiftType, ShapeType, SliceType, TypeDescType,
};

macro_rules! maybe_volatile_syntax {
    ($($name:ident),*) => {$(
        impl CustomSyntax for $name {
            fn parse(p: &mut Parser<'_>) -> Result<Self> {
                let start = p.mark();
                p.expect("<")?;
                let element = p.ty()?;
                let is_volatile = p.eat(",");
                if is_volatile {
                    p.expect("volatile")?;
                }
                p.expect(">")?;
                p.locate(start, Self::get(element, is_volatile))
            }

            fn print(self, p: &mut Printer<'_>) {
                p.text("<");
                p.ty(self.ele_ty());
                p.text(if self.is_volatile() { ", volatile>" } else { ">" });
            }
        }
    )*};
}

maybe_volatile_syntax!(ReferenceType, BoxType, ClassType);

/// Whether nothing in memory can have this type.
pub(super) fn is_unstorable(ty: Type) -> bool {
    ty.is::<ShapeType>()
        || ty.is::<ShapeShiftType>()
        || ty.is::<SliceType>()
        || ty.is::<FieldType>()
        || ty.is::<LenType>()
        || ty.is::<ReferenceType>()
        || ty.is::<TypeDescType>()
}

impl Verify for ReferenceType {
    fn verify(self) -> Result {
        if is_unstorable(self.ele_ty()) {
            return Err(Diagnostic::error(format!("cannot build a reference to type: '{}'", self.ele_ty())));
        }
        Ok(())
    }
}

fn check_element(ty: Type, is_valid: bool) -> Result {
    if is_valid { Ok(()) } else { Err(Diagnostic::error(format!("invalid element type '{ty}'"))) }
}

impl Verify for BoxType {
    fn verify(self) -> Result {
        check_element(self.ele_ty(), !self.ele_ty().is_descriptor())
    }
}

impl Verify for ClassType {
    fn verify(self) -> Result {
        let ty = self.ele_ty();
        let is_intrinsic = ty.is_integer()
            || ty.is_float()
            || ty.complex_part().is_some()
            || ty.is::<LogicalType>()
            || ty.is::<CharacterType>();
        let holds_objects =
            ty.is::<RecordType>() || ty.is::<SequenceType>() || ty.is::<HeapType>() || ty.is::<PointerType>();
        check_element(ty, ty == Type::NONE || is_intrinsic || holds_objects)
    }
}

impl CustomSyntax for CharacterType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let kind = p.integer()?;
        let length = match p.eat(",") {
            true if p.eat("?") => DYNAMIC,
            true => p.integer()?,
            false => 1,
        };
        p.expect(">")?;
        Ok(Self::get(kind, length))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.integer(self.f_kind().into());
        if self.len() != 1 {
            p.text(",");
            p.dimensions(&[self.len()]);
        }
        p.text(">");
    }
}

/// Reads `4x?x`, or `*:` for no extents.
pub(crate) fn parse_extents(p: &mut Parser<'_>) -> Result<Vec<i64>> {
    if p.eat("*") { p.expect(":").map(|()| Vec::new()) } else { p.dimensions(true, true) }
}

impl CustomSyntax for SequenceType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let extents = parse_extents(p)?;
        let element = p.ty()?;
        let mut layout = None;
        if p.eat(",") {
            let start = p.mark();
            let map = p.attribute()?;
            if map.as_affine_map().is_none() {
                return Err(p.error_at(start, "invalid kind of attribute specified: expecting affine map"));
            }
            layout = Some(map);
        }
        p.expect(">")?;
        Self::get(&extents, element, layout)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.dimensions(self.shape());
        p.text(if self.shape().is_empty() { "*:" } else { "x" });
        p.ty(self.ele_ty());
        if let Some(map) = self.layout_map().and_then(Attribute::as_affine_map) {
            p.text(", affine_map<");
            p.bare_affine_map(map);
            p.text(">");
        }
        p.text(">");
    }
}
