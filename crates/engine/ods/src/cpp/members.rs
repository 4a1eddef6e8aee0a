//! Inlines the member functions that an `extraClassDeclaration` defines.

use mlirs_spec::{Class, Expr};

use super::lower::Lowering;
use super::parser::parse_member;

impl Lowering<'_> {
    /// The value of a member function of `class`, if the records hold its body and all of that is understood.
    pub(super) fn member(&mut self, class: &Class, name: &str, this: Expr, arguments: &[Expr]) -> Option<Expr> {
        // The arguments were lowered without the locals that are about to enclose them.
        if arguments.iter().any(|argument| argument.any(&mut |it| matches!(it, Expr::Let(_) | Expr::Each(..)))) {
            return None;
        }
        let (parameters, body) = parse_member(self.scope.names.members(class)?, name, arguments.len())?;
        let inlined = self.invoke((class.clone(), this), &parameters, arguments, &body)?;
        (!inlined.any(&mut |it| matches!(it, Expr::Unknown(_)))).then_some(inlined)
    }
}
