//! The language of claims: its syntax, its evaluation and its functions.
