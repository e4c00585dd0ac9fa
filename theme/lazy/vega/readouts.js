/** Numbers in the prose that follow a figure. Each keeps the room of its widest value, so that no sentence reflows. */
{
  const MOST_STOPS = 48;
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const format = vega.defaultLocale().format;
  const written = (value, spec) => String((vega.isNumber(value) ? format(spec)(value) : value) ?? "");

  /** In em. The page's digits are tabular, and a canvas's need not be. */
  const widthOf = (text, font) => {
    ruler.font = font;
    return ruler.measureText(text.replace(/\d/g, "0")).width / 100;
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

  dd.Readouts = class {
    /** @param {dd.Figure} figure */
    constructor(figure) {
      this.figure = figure;
      this.all = figure.tied(".readout").map((element) => {
        const { fontWeight, fontFamily } = getComputedStyle(element);
        const font = `${fontWeight} 100px ${fontFamily}`;
        return { element, font, drawn: element.textContent, room: 0, ...element.dataset };
      });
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
          readout.room = Math.max(readout.room, widthOf(written(view.signal(readout.show), readout.format), readout.font));
        }
      }
      view.finalize();
    }

    /** @param {(name: string) => unknown} valueOf */
    show(valueOf) {
      for (const readout of this.all) {
        const { element } = readout;
        // A step that is not the current one keeps describing its own picture.
        const text = element.closest(".step:not([aria-current])") ? readout.drawn : written(valueOf(readout.show), readout.format);
        if (text === readout.text) continue;
        const width = widthOf((readout.text = element.textContent = text), readout.font);
        readout.room = Math.max(readout.room, width);
        // Words may differ by half a line, which would leave a hole.
        element.style.paddingLeft = /\d/.test(text) ? `${Math.min(3, readout.room - width)}em` : "";
      }
    }
  };
}
