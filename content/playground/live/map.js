// The big map: the network's answer everywhere, its boundary, and the points.
{
  const DEPTH = 0.36; // pale enough for the points to stand out
  const toPixels = (size) => (point) => [point[0], -point[1]].map((v) => (size * (v / PG.EXTENT + 1)) / 2);

  /** Marching squares: the line along which `values` cross zero. */
  function zeroLine(values, size) {
    const [path, side] = [new Path2D(), PG.SIDE];
    const unit = size / (side - 1);
    const EDGES = [[0, 0, 1, 0], [1, 0, 0, 1], [0, 1, 1, 0], [0, 0, 0, 1]];
    for (let row = 0; row < side - 1; row++) {
      for (let column = 0; column < side - 1; column++) {
        let open = false;
        for (const [x, y, dx, dy] of EDGES) {
          const from = (row + y) * side + column + x;
          const a = values[from], b = values[from + dy * side + dx];
          if (a > 0 === b > 0) continue;
          const t = a / (a - b);
          path[open ? "lineTo" : "moveTo"]((column + x + t * dx) * unit, (row + y + t * dy) * unit);
          open = !open;
        }
      }
    }
    return path;
  }

  function outputShade({ data, discrete }) {
    if (discrete) return (sum) => DEPTH * Math.sign(sum);
    if (PG.isRegression(data)) return (sum) => 0.6 * Math.max(-1, Math.min(1, sum));
    return (sum) => DEPTH * Math.tanh(sum);
  }

  /** `focus` is the map of one neuron, to show in place of the output. */
  PG.drawMap = (parts, { sums }, state, pinned, focus) => {
    PG.heat(parts.heat, focus ?? sums, focus ? PG.scaled(focus, 0.55) : outputShade(state));
    const [context, size] = PG.surface(parts.boundary);
    if (focus) return;
    Object.assign(context, { strokeStyle: PG.colors.ink, lineCap: "round" });
    for (const [values, width, alpha] of [[pinned?.sums, 5, 0.22], [sums, 1.6, 0.85]]) {
      Object.assign(context, { lineWidth: width, globalAlpha: alpha });
      if (values) context.stroke(zeroLine(values, size));
    }
  };

  PG.drawPoints = (canvas, { train, test }, state) => {
    const [context, size] = PG.surface(canvas);
    const at = toPixels(size);
    context.fillStyle = PG.colors.ink;
    context.textAlign = "center";
    for (const tick of [-5, 0, 5]) {
      const [[x, y], label] = [at([tick, tick]), String(tick).replace("-", "−")];
      if (x > 24) context.fillText(label, x, size - 4); // On a small map, one −5 serves both axes.
      context.fillText(label, 10, y + 4);
    }
    const firstOwn = train.length - state.points.length;
    const radius = Math.min(3.4, size / 75);
    if (state.test) for (const point of test) PG.marker(context, ...at(point), point[2], 0.95 * radius, true);
    train.forEach((point, i) => PG.marker(context, ...at(point), point[2], i < firstOwn ? radius : radius + 2.1));
  };

  PG.drawThumbnail = (canvas, data) => {
    const [context, size] = PG.surface(canvas);
    const { train } = PG.points({ ...PG.DEFAULTS, data, share: PG.isRegression(data) ? 100 : 40 });
    for (const point of train) PG.marker(context, ...toPixels(size)(point), point[2], size / 30);
  };

  /** Call `add` with [x1, x2] on a click, or on Enter at a cross-hair that the arrow keys move. */
  PG.watchMap = ({ map, crosshair, position }, add) => {
    const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
    const within = (value) => Math.round(100 * Math.max(-PG.EXTENT, Math.min(PG.EXTENT, value))) / 100;
    let cursor = [0, 0];
    map.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width, height } = map.getBoundingClientRect();
      const shares = [(clientX - left) / width - 0.5, 0.5 - (clientY - top) / height];
      add(shares.map((share) => within(2 * PG.EXTENT * share)));
    });
    map.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) {
        cursor = cursor.map((value, axis) => within(value + 0.5 * ARROWS[event.key][axis]));
        [crosshair.style.left, crosshair.style.top] = toPixels(100)(cursor).map((share) => `${share}%`);
        position.textContent = `x1 ${cursor[0]}, x2 ${cursor[1]}`;
      } else if (event.key === "Enter" || event.key === " ") add(cursor);
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
  };
}
