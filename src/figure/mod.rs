//! The kinds of figure: their keys, facts, invariants and drawings.
