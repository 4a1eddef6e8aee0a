//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use super::Lexer;
use super::scan::{Directive, Scanner, is_identifier};
use crate::error::{Result, bail};
use crate::sources::Loc;
use crate::store::{Symbol, Symbols};

impl Lexer<'_> {
    /// Acts on a directive whose name has just been read.
    pub(super) fn follow(&mut self, mut directive: Directive, mut loc: Loc, symbols: &mut Symbols) -> Result<()> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let mut scanner = Scanner { text: &frame.bytes, at: frame.offset, start: frame.start };
        let mut was_enabled = true;
        loop {
            let is_enabled = match directive {
                Directive::Define => {
                    self.macros.insert(scanner.macro_name(symbols)?);
                    true
                }
                Directive::IfDef | Directive::IfNotDef => {
                    frame.conditionals.push((loc, false));
                    self.macros.contains(&scanner.macro_name(symbols)?) == (directive == Directive::IfDef)
                }
                Directive::Else => {
                    match frame.conditionals.last_mut() {
                        None => bail!(at loc, "#else without #ifdef or #ifndef"),
                        Some((_, true)) => bail!(at loc, "double #else"),
                        Some((_, has_else)) => *has_else = true,
                    }
                    !was_enabled
                }
                Directive::EndIf if frame.conditionals.pop().is_none() => bail!(at loc, "#endif without #ifdef"),
                Directive::EndIf => true,
            };
            scanner.end_directive()?;
            if is_enabled {
                break;
            }
            let region = (frame.file, scanner.at);
            match self.region_ends.get(&region) {
                Some(&end) => scanner.at = end,
                None => {
                    scanner.skip_region()?;
                    self.region_ends.insert(region, scanner.at);
                }
            }
            loc = scanner.loc();
            // With no directive this is the end of the file, where the open conditional is reported.
            let Some(closing) = scanner.directive() else { break };
            (directive, was_enabled) = (closing, false);
        }
        frame.offset = scanner.at;
        Ok(())
    }
}

impl Scanner<'_> {
    fn macro_name(&mut self, symbols: &mut Symbols) -> Result<Symbol> {
        while matches!(self.peek(0), b' ' | b'\t') {
            self.at += 1;
        }
        let (loc, name) = (self.loc(), self.word());
        if !is_identifier(name) {
            bail!(at loc, "expected macro name after the directive");
        }
        Ok(symbols.intern(name))
    }

    /// Goes to the end of a directive's line.
    fn end_directive(&mut self) -> Result<()> {
        loop {
            match (self.peek(0), self.peek(1)) {
                (b' ' | b'\t', _) => self.at += 1,
                (b'/', b'/') => self.skip_line(),
                (b'/', b'*') => self.skip_block_comment()?,
                (0 | b'\n' | b'\r', _) => return Ok(()),
                _ => bail!(at self.loc(), "only comments are supported after a preprocessor directive"),
            }
        }
    }

    /// Goes to the `#else` or `#endif` that ends a disabled region, or to the end of the file.
    fn skip_region(&mut self) -> Result<()> {
        let mut depth = 0_usize;
        while self.at < self.text.len() {
            self.skip_blanks()?;
            let line = self.at;
            match self.directive() {
                Some(Directive::IfDef | Directive::IfNotDef) => depth += 1,
                Some(Directive::Else | Directive::EndIf) if depth == 0 => {
                    self.at = line;
                    break;
                }
                Some(Directive::EndIf) => depth -= 1,
                _ => {}
            }
            self.skip_line();
        }
        Ok(())
    }
}
