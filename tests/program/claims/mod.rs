//! The language, definitions and checked prose.
