//! Scales, marks and label placement: where exact numbers become coordinates.
