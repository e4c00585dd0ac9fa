// The chosen neuron's bias and incoming weights, as numbers that the reader can change.
{
  const field = (label, source) => `<label><span>${label}</span>
    <input type="number" step="any" min="-${PG.LIMITS.weight}" max="${PG.LIMITS.weight}" data-source="${source}"></label>`;

  /** `chosen` is a neuron's [layer, unit], or null. */
  PG.buildInspector = ({ inspector, legend }, { inputs, layers }, chosen) => {
    [inspector.hidden, legend.hidden] = [!chosen, Boolean(chosen)];
    inspector.innerHTML = "";
    if (!chosen) return;
    const [l, j] = chosen;
    const sources = l
      ? Array.from({ length: layers[l - 1] }, (_, i) => `from ${i + 1}`)
      : inputs.map((id) => PG.FEATURES[id].html);
    const weights = sources.map((label, i) => field(label, i + 1));
    inspector.innerHTML = `<legend>${PG.neuronName(layers, l, j)}: weights</legend>
      ${weights.join("")}${field("bias", 0)}`;
  };

  PG.drawInspector = ({ inspector }, { layers }, chosen) => {
    for (const input of inspector.querySelectorAll("input:not(:focus)")) {
      const [{ units, W, b }, unit, source] = [layers[chosen[0]], chosen[1], Number(input.dataset.source)];
      const value = source ? W[(source - 1) * units + unit] : b[unit];
      input.value = Number.isFinite(value) ? value.toFixed(2) : "";
    }
  };
}
