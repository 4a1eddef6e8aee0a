//! Turns a dialect's `.td` into typed Rust for [mlirs](https://docs.rs/mlirs). One call in `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), mlirs_codegen::Error> {
//!     mlirs_codegen::build("src/Toy.td")
//! }
//! ```
//!
//! and one `include!`, of the file that is named after the dialect:
//!
//! ```text
//! pub mod toy {
//!     include!(concat!(env!("OUT_DIR"), "/toy.rs"));
//! }
//! ```
//!
//! The module then has a `DIALECT` to register, and a Rust type for each op, type, attribute, enum and interface.
//! What the `.td` leaves to C++ is a trait to implement, and the module does not compile until each is there.
//! [`Generator`] has the options.

mod family;
mod generator;
mod markdown;
mod rust;

pub use family::build_family;
pub use generator::{Error, Generated, Generator};
#[doc(hidden)]
pub use markdown::{interfaces_markdown, markdown};

/// Generates Rust from the `.td` file at `path` with the default options. See [`Generator::build`].
pub fn build(path: impl Into<std::path::PathBuf>) -> Result<(), Error> {
    Generator::new(path).build().map(drop)
}
