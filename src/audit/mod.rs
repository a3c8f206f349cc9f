//! A second, deliberately plain derivation of what the engine and the drawings say.
