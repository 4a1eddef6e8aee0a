//! Text to tokens. Includes and preprocessor directives are followed here, so the parser sees one stream.

mod include;
mod preprocess;
mod scan;
mod token;

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use mlirs_source::SharedBytes;
use scan::{Scanned, Scanner};
use token::KEYWORDS;
pub(crate) use token::{Keyword, Token};

use crate::Loader;
use crate::error::{Result, bail};
use crate::eval::Evaluator;
use crate::sources::Loc;
use crate::store::Symbol;

/// A file that is being read.
struct Frame {
    file: usize,
    bytes: SharedBytes,
    start: Loc,
    offset: usize,
    /// The open `#ifdef`s, and whether each has had its `#else`.
    conditionals: Vec<(Loc, bool)>,
    /// With no new macro since, including this file again would never end.
    macros_at_start: usize,
}

pub(crate) struct Lexer<'a> {
    loader: &'a Loader,
    frames: Vec<Frame>,
    macros: HashSet<Symbol>,
    /// The file for each include name that does not depend on who includes it.
    files_by_name: HashMap<Symbol, usize>,
    files_by_path: HashMap<PathBuf, usize>,
    /// Where a disabled region of a file ends, so that a guarded file is skipped only once.
    region_ends: HashMap<(usize, usize), usize>,
    end: Loc,
}

impl<'a> Lexer<'a> {
    /// `evaluator` must be new, as the keywords have to be its first symbols.
    pub fn new(loader: &'a Loader, evaluator: &mut Evaluator) -> Result<Self> {
        let symbols = &mut evaluator.store.symbols;
        for (_, text) in KEYWORDS {
            symbols.intern(text.as_bytes());
        }
        if let Some(name) = loader.macros.iter().find(|name| !scan::is_identifier(name.as_bytes())) {
            bail!("invalid macro name `{name}` specified on command line");
        }
        Ok(Self {
            loader,
            frames: Vec::new(),
            macros: loader.macros.iter().map(|name| symbols.intern(name.as_bytes())).collect(),
            files_by_name: HashMap::default(),
            files_by_path: HashMap::default(),
            region_ends: HashMap::default(),
            end: Loc(0),
        })
    }

    /// The next token, and where it starts. [`Token::End`] comes at the end of each root file.
    pub fn next(&mut self, evaluator: &mut Evaluator) -> Result<(Token, Loc)> {
        while let Some(frame) = self.frames.last_mut() {
            let mut scanner = Scanner { text: &frame.bytes, at: frame.offset, start: frame.start };
            let (scanned, loc) = scanner.next(&mut evaluator.store.symbols)?;
            frame.offset = scanner.at;
            match scanned {
                Scanned::Token(Token::End) => {
                    if let Some(&(open, _)) = frame.conditionals.last() {
                        bail!(at open, "reached EOF without matching #endif");
                    }
                    self.frames.pop();
                    self.end = loc;
                }
                Scanned::Token(Token::Keyword(Keyword::Include)) => {
                    let (Scanned::Token(Token::String(name)), loc) = scanner.next(&mut evaluator.store.symbols)? else {
                        bail!(at loc, "expected filename after include");
                    };
                    frame.offset = scanner.at;
                    self.include(name, loc, evaluator).map_err(|error| error.at(loc))?;
                }
                Scanned::Token(token) => return Ok((token, loc)),
                Scanned::Directive(directive) => self.follow(directive, loc, &mut evaluator.store.symbols)?,
            }
        }
        Ok((Token::End, self.end))
    }
}
