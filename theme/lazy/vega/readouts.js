/** Numbers in the prose that follow a figure. A paragraph keeps the height that its widest values need, so nothing below it moves. */
{
  const MOST_STOPS = 48;
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const format = vega.defaultLocale().format;
  const written = (value, spec) => dd.typeset(String((vega.isNumber(value) ? format(spec)(value) : value) ?? ""));

  /** The page's digits are tabular, and a canvas's need not be. */
  const widthOf = (text, font) => {
    ruler.font = font;
    return ruler.measureText(text.replace(/\d/g, "0")).width;
  };

  /** Where the steps put the figure, and where each control can take it from there. */
  const statesOf = (figure) => {
    const authored = [figure.authored, ...(figure.steps ?? []).map((step) => JSON.parse(step.dataset.state))];
    const moved = Object.entries(figure.sliders).flatMap(([name, { options, slides, low, high, step, snap }]) => {
      const last = options ? options.length - 1 : slides ? Math.round((high - low) / step) : -1;
      const places = Array.from({ length: Math.min(last + 1, MOST_STOPS) }, (_, i) => Math.round(i * Math.max(1, last / (MOST_STOPS - 1))));
      return places.map((at) => ({ ...authored.at(-1), [name]: options ? options[at] : snap(low + at * step) }));
    });
    return [...authored, ...moved];
  };

  /** Every figure's read-outs, since two figures may share a paragraph. */
  const everyReadout = [];

  const blockOf = ({ parentElement: parent }) => (/^(block|list-item|flow-root)$/.test(getComputedStyle(parent).display) ? parent : blockOf(parent));

  const reserve = (block) => {
    const inside = everyReadout.filter((readout) => readout.block === block);
    block.classList.remove("reserved");
    for (const { element, widest } of inside) element.textContent = widest;
    block.style.setProperty("--reserved", getComputedStyle(block).height);
    for (const { element, text } of inside) element.textContent = text;
    block.classList.add("reserved");
  };
  const resizes = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => reserve(target))));

  /** Whether `text` is the widest that this read-out has had. */
  const widens = (readout, text) => {
    const wider = widthOf(text, readout.font) > widthOf(readout.widest, readout.font);
    if (wider) readout.widest = text;
    return wider;
  };

  dd.Readouts = class {
    /** @param {dd.Figure} figure */
    constructor(figure) {
      this.figure = figure;
      this.all = figure.tied(".readout").map((element) => {
        const { fontWeight, fontFamily } = getComputedStyle(element);
        const font = `${fontWeight} 100px ${fontFamily}`;
        const drawn = element.textContent;
        // Paper gets the steps' own pictures, and so the numbers that were drawn with them.
        if (figure.steps) {
          element.classList.add("screen-only");
          element.after(Object.assign(document.createElement("b"), { className: "paper-only", textContent: drawn }));
        }
        return { element, font, drawn, text: drawn, widest: drawn, block: blockOf(element), ...element.dataset };
      });
      everyReadout.push(...this.all);
      for (const { block } of this.all) resizes.observe(block);
    }

    reads(name) {
      return this.all.some(({ show }) => show === name);
    }

    /** Try the figure's states on its parameters alone. One that reads data finds its room as it goes. */
    async measure(specs) {
      if (!this.all.length) return;
      const params = new Map(specs.flatMap((spec) => spec.params ?? []).filter((param) => !param.select).map((param) => [param.name, param]));
      const signals = [...params.values()].map(({ name, value, expr }) => (expr ? { name, update: expr } : { name, value }));
      const view = new vega.View(vega.parse({ signals: [...signals, { name: "narrow", value: false }] }), { renderer: "none", logLevel: vega.None });
      await Promise.all(this.all.map(({ font }) => document.fonts.load(font)));
      for (const state of statesOf(this.figure)) {
        for (const name in state) if (params.has(name)) view.signal(name, state[name]);
        await view.runAsync();
        for (const readout of this.all.filter(({ show }) => params.has(show))) {
          widens(readout, written(view.signal(readout.show), readout.format));
        }
      }
      view.finalize();
      new Set(this.all.map(({ block }) => block)).forEach(reserve);
    }

    /** @param {(name: string) => unknown} valueOf */
    show(valueOf) {
      for (const readout of this.all) {
        const { element } = readout;
        const text = this.figure.otherStep?.(element) ? readout.drawn : written(valueOf(readout.show), readout.format);
        if (text === readout.text) continue;
        readout.text = element.textContent = text;
        if (widens(readout, text)) reserve(readout.block);
      }
    }
  };
}
