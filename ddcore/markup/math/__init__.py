"""TeX formulas, as MathML."""
