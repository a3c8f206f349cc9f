//! Positions and game trees.
