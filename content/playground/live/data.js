// The points come from numpy, in the page. This picks a sample of them and computes its features.
{
  const TWIST = 0.7 * Math.PI;
  const x = (index, power = 0) => `<i>x</i><sub>${index}</sub>${power ? `<sup>${power}</sup>` : ""}`;

  PG.recorded = JSON.parse(document.querySelector('[data-value="playground_data"]').textContent);
  PG.EXTENT = 6;
  PG.SIDE = 61; // grid points along each side of a map

  PG.FEATURES = {
    x1: { html: x(1), symbol: "x₁", name: "x1", of: (x1) => x1 },
    x2: { html: x(2), symbol: "x₂", name: "x2", of: (x1, x2) => x2 },
    x1x1: { html: x(1, 2), symbol: "x₁²", name: "x1 squared", of: (x1) => x1 ** 2 },
    x2x2: { html: x(2, 2), symbol: "x₂²", name: "x2 squared", of: (x1, x2) => x2 ** 2 },
    x1x2: { html: x(1) + x(2), symbol: "x₁x₂", name: "x1 times x2", of: (x1, x2) => x1 * x2 },
    sin1: { html: `sin ${x(1)}`, symbol: "sin x₁", name: "sin x1", of: (x1) => Math.sin(x1) },
    sin2: { html: `sin ${x(2)}`, symbol: "sin x₂", name: "sin x2", of: (x1, x2) => Math.sin(x2) },
    r: { html: "<i>r</i>", symbol: "r", name: "radius r", of: (x1, x2) => Math.hypot(x1, x2) },
    phi: { html: "<i>φ</i>", symbol: "φ", name: "angle φ", of: (x1, x2) => Math.atan2(x2, x1) },
    spiral: {
      html: "spiral",
      symbol: "spiral",
      name: "spiral",
      of: (x1, x2) => Math.sin(TWIST * Math.hypot(x1, x2) + Math.atan2(x2, x1)),
    },
  };

  /** Every point of a map, top row first. */
  PG.GRID = Array.from({ length: PG.SIDE ** 2 }, (_, cell) => {
    const at = (index) => PG.EXTENT * ((2 * index) / (PG.SIDE - 1) - 1);
    return [at(cell % PG.SIDE), -at(Math.floor(cell / PG.SIDE))];
  });

  /** The twin of `packed` in figures.py. @param {string[]} rows */
  const unpacked = (rows) => rows.map((row) => {
    const bytes = Array.from(atob(row), (byte) => byte.charCodeAt(0));
    const high = bytes.splice(bytes.length / 2);
    return bytes.map((low, i) => 256 * high[i] + low - PG.recorded.offset);
  });
  const pools = Object.fromEntries(Object.entries(PG.recorded.pools).map(([data, rows]) => [data, unpacked(rows)]));
  const jitter = unpacked(PG.recorded.jitter);

  PG.isRegression = (data) => PG.recorded.regression.includes(data);

  /** The training and test points, each [x1, x2, target]. The twin of `sample` in runs.py. */
  PG.points = ({ data, sample, noise, share, points, alone }) => {
    const { scale } = PG.recorded;
    const [x1, x2, y] = pools[data];
    const count = alone ? 0 : jitter[0].length;
    const all = Array.from({ length: count }, (_, i) => {
      const [chosen, j] = [((i + 1) * sample) % y.length, (i + 37 * sample) % count];
      const moved = (clean, axis) => clean[chosen] / scale.x + noise * (jitter[axis][j] / scale.jitter);
      return [moved(x1, 0), moved(x2, 1), y[chosen] / scale.y];
    });
    const cut = Math.floor((count * share) / 100);
    return { train: [...all.slice(0, cut), ...points], test: all.slice(cut) };
  };

  PG.examples = (points, inputs) => ({
    x: points.map(([x1, x2]) => new Float64Array(inputs.map((id) => PG.FEATURES[id].of(x1, x2)))),
    y: points.map((point) => point[2]),
  });
}
