"""Numbers as print writes them. theme/js/numerals.js does the same for a live page."""

import re
lazy from decimal import Decimal

_POWER = re.compile(r"\b([\d.]+)e([+-]\d+)")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def typeset(text: str) -> str:
    """A formatted number with a true minus and a power of ten: -3e-07 becomes −3 × 10⁻⁷."""

    def power(found: re.Match[str]) -> str:
        factor = "" if found[1] == "1" else f"{found[1]}\xa0×\xa0"
        return f"{factor}10{str(int(found[2])).translate(_RAISED)}"

    return _POWER.sub(power, re.sub(r"^-(?=\d)", "−", text))


def written(number: float, digits: int = 6) -> str:
    """To at most `digits` significant digits: 0.0025 or 12,000, but 10⁻⁵ and 2.5 × 10⁸."""
    rounded = float(f"{number:.{digits - 1}e}")
    large = 1e6 <= abs(rounded) < float("inf")
    return typeset(f"{Decimal(str(rounded)).normalize():e}" if large else f"{rounded:,.15g}")


def numeral(value: float) -> str:
    """With the digits that JavaScript gives it, which writes 2.0 as 2 and 1e-05 in full."""
    in_full = not value or 1e-6 <= abs(value) < 1e21
    return typeset(f"{Decimal(str(value)).normalize():f}" if in_full else str(value))
