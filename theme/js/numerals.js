/**
 * "-3e-7" as "−3 × 10⁻⁷", like `typeset` in ddcore/numerals.py.
 * @param {string} text
 */
dd.typeset = (text) =>
  text.replace(/^-(?=\d)/, "−").replace(/\b([\d.]+)e([+-]\d+)/g, (_, factor, exponent) => {
    const power = [...String(+exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("");
    return `${factor === "1" ? "" : `${factor}\xa0×\xa0`}10${power}`;
  });
