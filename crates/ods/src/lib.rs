//! Turns the ODS records of `.td` files into dialect specs.

mod cpp;
