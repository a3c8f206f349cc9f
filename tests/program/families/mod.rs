//! Figures of whole families.
