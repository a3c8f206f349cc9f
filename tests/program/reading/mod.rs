//! Essays as people type them.
