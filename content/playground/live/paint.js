// What the canvases share: the theme's colours, sharp sizing, heat maps and point markers.
{
  const SHADES = 255;
  PG.colors = {};
  let ramp;

  /** Resolve the theme's colours, which a canvas cannot do for itself. */
  PG.readTheme = (root) => {
    const probe = root.appendChild(document.createElement("span"));
    for (const name of ["raised", "rule", "ink", "quiet", "train", "test", "plus", "minus"]) {
      probe.style.color = `var(--${name})`;
      PG.colors[name] = getComputedStyle(probe).color;
    }
    PG.font = getComputedStyle(probe).fontFamily;
    probe.remove();
    ramp = new Uint32Array(Uint8ClampedArray.from({ length: 4 * SHADES }, (_, i) => (
      i % 4 === 3 ? 255 : blend(((i >> 2) / (SHADES - 1)) * 2 - 1)[i % 4]
    )).buffer);
  };

  const channels = (color) => color.match(/[\d.]+/g).slice(0, 3).map(Number);

  /** From the background at 0 to a class's own colour at ±1. */
  function blend(value) {
    const full = channels(PG.colors[value > 0 ? "plus" : "minus"]);
    return channels(PG.colors.raised).map((none, i) => none + Math.abs(value) * (full[i] - none));
  }

  /** A cleared context that takes CSS pixels, with the canvas's width and height in them. */
  PG.surface = (canvas) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const context = canvas.getContext("2d");
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `12px ${PG.font}`;
    return [context, width, height];
  };

  /** Fill a canvas with a map's values, interpolated to its size; `shade` brings them to ±1. */
  PG.heat = (canvas, values, shade) => {
    const [size, side] = [canvas.width, PG.SIDE];
    const image = new ImageData(size, size);
    const pixels = new Uint32Array(image.data.buffer);
    const step = (side - 1) / size;
    for (let row = 0; row < size; row++) {
      const y = (row + 0.5) * step;
      for (let column = 0; column < size; column++) {
        const x = (column + 0.5) * step;
        const cell = (y | 0) * side + (x | 0), right = x - (x | 0), down = y - (y | 0);
        const upper = values[cell] + right * (values[cell + 1] - values[cell]);
        const lower = values[cell + side] + right * (values[cell + side + 1] - values[cell + side]);
        const value = shade(upper + down * (lower - upper)) || 0;
        pixels[row * size + column] = ramp[((value + 1) * (SHADES - 1) / 2 + 0.5) | 0];
      }
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  };

  /** A shade for values of any size: the largest of them gets `depth`, unless all are small. */
  PG.scaled = (values, depth) => {
    let peak = 1;
    for (let i = 0; i < values.length; i++) peak = Math.max(peak, Math.abs(values[i]));
    return (value) => (depth * value) / peak;
  };

  /** Positive targets are discs and negative ones squares, so colour is never the only cue. */
  PG.marker = (context, x, y, target, radius, hollow) => {
    context.beginPath();
    if (target > 0) context.arc(x, y, radius, 0, 2 * Math.PI);
    else context.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    const color = `rgb(${blend((target > 0 ? 1 : -1) * (0.35 + 0.65 * Math.abs(target)))})`;
    [context.fillStyle, context.strokeStyle] = hollow ? [PG.colors.raised, color] : [color, PG.colors.raised];
    context.lineWidth = radius * (hollow ? 0.45 : 0.22);
    context.fill();
    context.stroke();
  };

  PG.number = (value) => {
    if (!Number.isFinite(value)) return "–";
    if (value > 0 && value < 0.00005) return "< 0.0001";
    return value < 1000 ? value.toFixed(value < 0.01 ? 4 : 3) : "> 999";
  };
}
