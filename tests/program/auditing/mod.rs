//! The second derivation.
