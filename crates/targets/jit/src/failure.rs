//! Why a call of compiled code ended early.

use std::fmt;

#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), allow(dead_code, reason = "no code runs here"))]
pub(crate) enum Failure {
    Allocation { bytes: usize },
    Assertion { message: String },
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Allocation { bytes } => {
                // A buffer whose size overflows asks for 2 to the 62nd bytes.
                let more = if *bytes as u64 >= 1 << 62 { " or more" } else { "" };
                write!(f, "cannot allocate {bytes}{more} bytes for the program")
            }
            Self::Assertion { message } => write!(f, "an assertion failed: {message}"),
        }
    }
}
