/** What a chart with a @live function needs, beside the evaluator that comes before this. */
dd.live = {
  /** Vega may have loaded after this script. */
  install() {
    for (const [name, run] of Object.entries(dd.evaluator)) vega.expressionFunction(name, run);
  },

  /** A Vega-Lite spec that needs no evaluator: each live result is written out as it stands. */
  frozen(spec, views) {
    const signal = (name) => views.find((view) => view.names.has(name)).signal(name);
    const called = (text) => typeof text === "string" && vega.parseExpression(text).callee?.name;
    const replace = (key, part) => {
      if (key === "datasets") return Object.fromEntries(Object.entries(part).filter(([name]) => !name.startsWith("program-")));
      if (part?.name && called(part.expr) === "live") return { name: part.name, value: signal(part.name) };
      if (called(part?.calculate) !== "liveImage") return part;
      const [{ object, property }, ...rest] = vega.parseExpression(part.calculate).arguments;
      const literal = ({ value, elements, properties, argument }) =>
        elements?.map(literal) ?? (properties ? Object.fromEntries(properties.map((entry) => [entry.key.value, literal(entry.value)])) : argument ? -argument.value : value);
      return { ...part, calculate: JSON.stringify(dd.evaluator.liveImage(signal(object.name)[property.value], ...rest.map(literal))) };
    };
    return JSON.parse(JSON.stringify(spec, replace));
  },
};
