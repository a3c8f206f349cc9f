//! Thermographs, Grundy strips and bound columns.
