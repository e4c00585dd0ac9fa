/** Read-outs that Vega evaluates and formats. */
{
  const MOST_STOPS = 48;
  /** In milliseconds, for a @live function that is slow to try. */
  const PATIENCE = 30;
  const format = vega.defaultLocale().format;
  const written = (value, spec) => (Number.isNaN(value) ? "—" : dd.typeset(String((vega.isNumber(value) ? format(spec)(value) : value) ?? "")));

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

  dd.VegaReadouts = class extends dd.Readouts {
    /** Try the figure's states on its parameters alone. One that reads data finds its room as it goes. */
    async measure({ specs, datasets }) {
      if (!this.all.length) return;
      const params = new Map(specs.flatMap((spec) => spec.params ?? []).filter((param) => !param.select).map((param) => [param.name, param]));
      const signals = [...params.values()].map(({ name, value, expr }) => (expr ? { name, update: expr } : { name, value }));
      const data = Object.keys(datasets).filter((name) => name.startsWith("program-")).map((name) => ({ name, values: dd.unpack(datasets[name]) }));
      const view = new vega.View(vega.parse({ data, signals: [...signals, { name: "narrow", value: false }] }), { renderer: "none", logLevel: vega.None });
      const seen = [];
      const began = performance.now();
      for (const state of statesOf(this.figure)) {
        if (data.length && performance.now() - began > PATIENCE) break;
        for (const name in state) if (params.has(name)) view.signal(name, state[name]);
        await view.runAsync();
        seen.push(new Map([...params.keys()].map((name) => [name, view.signal(name)])));
      }
      view.finalize();
      await this.allow(({ show, format }) => seen.map((values) => written(values.get(show), format)));
    }

    /** @param {(name: string) => unknown} valueOf */
    show(valueOf) {
      this.write(({ show, format }) => written(valueOf(show), format));
    }
  };
}
