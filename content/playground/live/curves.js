// The loss curves, on logarithmic axes, over those of the pinned run.
{
  const MARGIN = { left: 42, right: 16, top: 8, bottom: 20 };
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

  PG.drawCurves = (canvas, { history }, pinned) => {
    const [context, width, height] = PG.surface(canvas);
    const all = [...history, ...(pinned?.history ?? [])];
    const powers = all.flatMap(({ train, test }) => [train, test]).map(Math.log10).filter(Number.isFinite);
    const low = clamp(Math.floor(Math.min(...powers)), -4, -2);
    const high = clamp(Math.ceil(Math.max(...powers)), 0, 2);
    const lastEpoch = Math.max(100, ...all.map(({ epoch }) => epoch));
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const x = (epoch) => MARGIN.left + ((right - MARGIN.left) * Math.log1p(epoch)) / Math.log1p(lastEpoch);
    const y = (loss) => bottom - (bottom - MARGIN.top) * clamp((Math.log10(loss) - low) / (high - low), 0, 1);

    context.textAlign = "right";
    const powersPerLine = Math.ceil((16 * (high - low)) / Math.max(bottom - MARGIN.top, 1));
    for (let power = high; power >= low; power -= powersPerLine) {
      context.fillStyle = PG.colors.rule;
      context.fillRect(MARGIN.left, Math.round(y(10 ** power)), right - MARGIN.left, 1);
      context.fillStyle = PG.colors.quiet;
      context.fillText((10 ** power).toFixed(Math.max(-power, 0)), MARGIN.left - 5, y(10 ** power) + 4);
    }
    context.fillText("epoch", MARGIN.left - 5, height - 3);
    context.textAlign = "center";
    const stride = x(100) - x(10) < 24 ? 100 : 10;
    for (let epoch = 1; epoch <= lastEpoch; epoch *= stride) {
      context.fillText(epoch < 1000 ? epoch : `${epoch / 1000}k`, x(epoch), height - 3);
    }

    context.lineJoin = "round";
    for (const [run, lineWidth, globalAlpha] of [[pinned?.history, 5, 0.25], [history, 2, 1]]) {
      for (const key of run ? ["train", "test"] : []) {
        Object.assign(context, { lineWidth, globalAlpha, strokeStyle: PG.colors[key] });
        context.setLineDash(key === "test" && run === history ? [5, 2] : []);
        context.beginPath();
        for (const past of run) context.lineTo(x(past.epoch), y(past[key]));
        context.stroke();
      }
    }
  };
}
