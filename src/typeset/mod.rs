//! TeX and values as SVG and MathML, with their measured size.
