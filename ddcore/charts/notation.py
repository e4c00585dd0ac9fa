"""Numbers as a reader would write them."""

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def written(number: float, digits: int = 6) -> str:
    """To at most `digits` significant digits: 0.0025 or 12,000, but 10⁻⁵ and 2.5 × 10⁸."""
    scientific = f"{number:.{digits - 1}e}"
    mantissa, _, exponent = scientific.partition("e")
    if not exponent or -5 < int(exponent) < 6:
        return f"{float(scientific):,.15g}".replace("-", "−")
    power = "10" + str(int(exponent)).translate(RAISED)
    factor = written(float(mantissa), digits)
    return {"1": power, "−1": f"−{power}"}.get(factor, f"{factor} × {power}")
