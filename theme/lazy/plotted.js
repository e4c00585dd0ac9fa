/** What a live chart shows, as rows: each visible mark's values, before its scales make pixels of them. */
{
  const POSITIONS = ["x", "xc", "x2", "y", "yc", "y2"];
  const SCALED = ["scale", "fill", "stroke", "size", "shape", "opacity", "strokeDash", "strokeWidth"];
  const listed = (thing) => [thing ?? []].flat();

  /** Every entry under `key` in a Vega spec and in its groups. */
  const everywhere = (spec, key) => [...listed(spec[key]), ...listed(spec.marks).flatMap((mark) => everywhere(mark, key))];

  const keyOf = (node) => node.value ?? node.name;
  const isDatum = (node) => node.type === "MemberExpression" && (node.object.name === "datum" || isDatum(node.object));
  const pathOf = (node) => (node.object ? [...pathOf(node.object), keyOf(node.property)] : []);

  /** The fields that an expression reads. A tooltip gives each a title, and a format tells a date from a number. */
  const fieldsIn = (expression) => {
    const found = [];
    const walk = (node, known) => {
      if (isDatum(node)) return found.push({ path: pathOf(node), ...known });
      const clock = { timeFormat: "time", utcFormat: "utc" }[node.callee?.name];
      const more = { ...known, ...(clock && { clock }), ...(node.type === "Property" && { title: keyOf(node.key) }) };
      const parts = node.test ? [node.consequent, node.alternate] : Object.values(node).flat();
      for (const part of parts) if (part?.type) walk(part, more);
    };
    walk(vega.parseExpression(expression), {});
    return found;
  };

  /** The table of an axis whose labels are looked up, as in `["low", "high"][datum.value]`. Its values are only places. */
  const namesOn = (guide) => {
    const tree = vega.parseExpression(guide?.encode?.labels?.update?.text?.signal ?? "null");
    if (!tree.object || !isDatum(tree.property)) return null;
    const entries = tree.object.elements?.entries() ?? tree.object.properties?.map(({ key, value }) => [keyOf(key), value]);
    return new Map(Array.from(entries ?? [], ([key, node]) => [String(key), dd.untypeset(node.value)]));
  };

  /** "10⁻⁶" and "10,000" as numbers. Any other text stays as it is. */
  dd.untypeset = (text) => {
    if (typeof text !== "string") return text;
    const plain = text.replace(/(?:\s×\s|^(−?))10(?=[⁻⁰¹²³⁴-⁹])/, (_, sign) => (sign == null ? "e" : `${sign}1e`)).normalize("NFKC");
    const isNumber = /^−?(0|[1-9]\d{0,2}(,\d{3})*)(\.\d*[1-9])?(e−?\d+)?$/.test(plain);
    return isNumber ? +plain.replaceAll(",", "").replaceAll("−", "-") : text;
  };

  /** The shortest number that a scale puts at this pixel. */
  const valueAt = (scale, pixel) => {
    const value = scale.invert(pixel);
    if (!vega.isNumber(value)) return value;
    const shorter = Array.from({ length: 15 }, (_, i) => +value.toPrecision(i + 1));
    return [0, ...shorter].find((near) => Math.abs(scale(near) - pixel) < 1e-6) ?? value;
  };

  const isVisible = (item) =>
    item.opacity !== 0 && item.size !== 0 && item.text !== "" && item.defined !== false && !item.datum?._impute &&
    (item.url || [item.fill, item.stroke].some((paint) => paint && paint !== "transparent"));

  class Panel {
    constructor(view, spec) {
      this.view = view;
      this.spec = spec;
      this.guides = [...everywhere(spec, "axes"), ...everywhere(spec, "legends")];
      /** For each field that Vega-Lite made only to lay marks out, the field that it stands for. */
      this.sources = new Map();
      this.units = new Map();
      for (const step of everywhere(spec, "data").flatMap(({ transform }) => listed(transform))) {
        if (step.type === "stack") for (const end of step.as) this.sources.set(end, step.field);
        if (step.type === "geopoint") step.as.forEach((place, i) => this.sources.set(place, step.fields[i]));
        if (step.type !== "timeunit") continue;
        this.units.set(step.as[0], step);
        for (const end of [step.as[1], `${step.as[0]}_offsetted_rect_start`, `${step.as[0]}_offsetted_rect_end`]) this.sources.set(end, step.as[0]);
      }
    }

    /** Each mark of the spec that draws data, with its items in all groups, and the fields that tell those groups apart. */
    *layers(definitions = this.spec.marks, groups = this.view.scenegraph().root.items, keys = []) {
      for (const definition of listed(definitions)) {
        const marks = groups.flatMap((group) => group.items.filter(({ name }) => name && name === definition.name));
        const items = marks.flatMap((mark) => mark.items);
        if (definition.type === "group") yield* this.layers(definition.marks ?? [], items, [...keys, ...listed(definition.from?.facet?.groupby)]);
        else if (definition.style && !listed(definition.style).includes("decoration") && items.some(isVisible)) yield { definition, keys, items: items.filter(isVisible) };
      }
    }

    /** What the reader is told about a scale. */
    guide(scale) {
      const guides = this.guides.filter((guide) => scale && SCALED.some((key) => guide[key] === scale));
      const title = guides.map((guide) => listed(guide.title).filter(vega.isString).join(" ").trim()).find(Boolean);
      const labelled = guides.find(({ labels }) => labels !== false);
      return { title, labelled, names: namesOn(labelled) };
    }

    scale(name, { mark }) {
      return mark.group.context?.scales[name]?.value ?? this.view.scale(name);
    }

    /** A column that reads a field. */
    field({ path, title = "", clock = "", scale = "", channel = "" }, item) {
      const source = this.sources.get(path.join("."));
      if (vega.isString(source)) path = vega.splitAccessPath(source);
      const field = path.join(".");
      const unit = this.units.get(field);
      const zone = unit?.timezone ?? (clock || (scale && this.scale(scale, item).type));
      /** @type {(item: any) => any} */
      const read = ({ datum }) => {
        const value = datum[field] ?? path.reduce((part, key) => part?.[key], datum);
        const isDate = vega.isDate(value) || (vega.isNumber(value) && (unit || zone === "time" || zone === "utc"));
        return isDate ? dated(value, zone, unit?.units) : value;
      };
      return { field, scale, channel, read, title: title || this.guide(scale).title || field };
    }

    /** A column for a place or a category that is given outright, as a rule's or a band's is. */
    constant(channel, { scale, value }) {
      const { title, labelled } = this.guide(scale);
      const read = (item) => {
        const { invert, type } = this.scale(scale, item);
        const found = invert && POSITIONS.includes(channel) ? valueAt(this.scale(scale, item), item[channel]) : value;
        return vega.isDate(found) ? dated(found, type) : found;
      };
      return labelled ? [{ field: "", scale, channel, read, title: title ?? scale }] : [];
    }

    columns({ definition, keys, items: [item] }) {
      const { url: _, ...encoding } = definition.encode.update;
      const rules = Object.entries(encoding).flatMap(([channel, each]) => listed(each).map((rule) => ({ channel, rule })));
      const placeOf = (channel) => rules.find((other) => other.channel[0] === channel[0] && POSITIONS.includes(other.channel) && other.rule.scale)?.rule.scale;
      const fields = rules.flatMap(({ channel, rule }) => {
        const scale = rule.scale ?? (POSITIONS.includes(channel) ? placeOf(channel) : "");
        const own = vega.isString(rule.field) ? [{ path: vega.splitAccessPath(rule.field) }] : fieldsIn(rule.signal ?? "null");
        const offset = vega.isString(rule.offset?.field) ? [{ path: vega.splitAccessPath(rule.offset.field), scale: rule.offset.scale }] : [];
        return [...own.map((found) => ({ ...found, scale, channel })), ...offset];
      });
      // Those with a scale go first, since they have the better titles.
      fields.sort((a, b) => rank(a) - rank(b));
      fields.push(...keys.map((key) => ({ path: vega.splitAccessPath(key) })));
      fields.push(...listed(definition.sort?.field).filter((order) => order.startsWith("datum")).flatMap(fieldsIn));
      const columns = fields
        .map((found) => this.field(found, item))
        .filter(({ field }, i, all) => all.findIndex((other) => other.field === field) === i)
        // Words are given below, as they are drawn.
        .filter(({ channel, read }) => channel !== "text" || !vega.isString(read(item)));
      const isWords = definition.type === "text";
      // A bar's baseline is no value, nor is the place of a label.
      const isIdle = (channel) => POSITIONS.includes(channel) && (isWords || columns.some((column) => column.channel[0] === channel[0] && POSITIONS.includes(column.channel)));
      const given = rules.filter(({ channel, rule }) => rule.scale && !rule.field && !rule.test && !["width", "height"].includes(channel) && !isIdle(channel));
      columns.push(...given.flatMap(({ channel, rule }) => this.constant(channel, rule)));
      if (isWords) columns.push({ field: "", scale: "", channel: "text", title: "text", read: ({ text }) => listed(text).join(" ") });
      return withEnds(columns, definition.type, item);
    }

    /** The cells of the images that `field` or `image_grid` made, each at its centre. */
    async cells(layer) {
      const { x, y } = layer.definition.encode.update;
      const [item] = layer.items;
      const grids = await Promise.all(layer.items.map(({ url }) => dd.readField(url)));
      if (!grids.every(Boolean)) return null;
      const [grid] = grids;
      const [values, each] = [grids.flatMap(({ values }) => values), grid.values.length];
      const centres = (scale, start, length, count) => Array.from({ length: count }, (_, i) => valueAt(this.scale(scale, item), start + (length * (i + 0.5)) / count));
      const [xs, ys] = grid.centres ?? [centres(x.scale, item.x, item.width, grid.width), centres(y.scale, item.y + item.height, -item.height, grid.height)];
      const place = (field, scale, read) => ({ field, scale, read, title: this.guide(scale).title ?? field });
      const columns = [place("x", x.scale, (i) => xs[i % grid.width]), place("y", y.scale, (i) => ys[Math.floor((i % each) / grid.width)])];
      if (grids.length > 1) columns.unshift(place("image", "", (i) => Math.floor(i / each)));
      return { ...layer, items: [...values.keys()], columns: [...columns, { title: grid.title, read: (i) => values[i] }] };
    }

    async tables() {
      const read = async (layer) => (layer.definition.type === "image" && (await this.cells(layer))) || { ...layer, columns: this.columns(layer) };
      const layers = (await Promise.all([...this.layers()].map(read))).filter(({ columns }) => columns.length);
      // Names stand in for an axis's places only if it has one for all of the data.
      const namesFor = (scale) => {
        const { names } = this.guide(scale);
        const covered = ({ columns, items }) => columns.every((c) => c.scale !== scale || !c.field || items.every((item) => names.has(String(c.read(item)))));
        return names && layers.every(covered) ? names : null;
      };
      return layers.map(({ definition, items, columns }) => {
        const cells = columns.map(({ scale, read }) => [read, namesFor(scale)]);
        const paint = items[0][definition.encode.update.fill && items[0].fill !== "transparent" ? "fill" : "stroke"];
        return {
          mark: listed(definition.style)[0],
          fields: columns.map(({ field }) => field),
          colour: vega.isString(paint) && items.every((item) => [item.fill, item.stroke].includes(paint)) ? paint.replace(/^var\(--(.*)\)$/, "$1") : "",
          titles: columns.map(({ title }) => title),
          rows: items.map((item) => cells.map(([read, names]) => (names ? names.get(String(read(item))) : read(item)))),
        };
      });
    }
  }

  const rank = ({ scale = "", channel = "" }) => (POSITIONS.includes(channel) ? POSITIONS.indexOf(channel) : scale ? 6 : 7);

  /** As the chart has it, in every time zone. */
  const dated = (moment, zone, units = null) => {
    const locale = vega.defaultLocale();
    const pattern = units ? vega.timeUnitSpecifier(units, { "year-month": "%Y-%m " }).trim() : "%Y-%m-%d %H:%M:%S.%L";
    return locale[zone === "utc" ? "utcFormat" : "timeFormat"](pattern)(new Date(moment)).replace(/( 00:00:00)?\.000$/, "");
  };

  /** Two columns on one axis are the ends of a bar, a band or a rule. */
  const withEnds = (columns, type, item) =>
    columns.map((column) => {
      const pair = columns.filter(({ title, channel }) => title === column.title && POSITIONS.includes(channel) && channel[0] === column.channel[0]);
      if (pair.length !== 2 || !pair.includes(column)) return column;
      const end = pair.indexOf(column);
      // Vega-Lite gives a bin's end first.
      if (type === "rect" && pair[0].read(item) > pair[1].read(item)) pair.reverse();
      return { ...pair[end], title: `${column.title} (${end ? "to" : "from"})` };
    });

  /**
   * A table for each layer that shows, by panel.
   * @param {dd.Figure} figure
   */
  dd.plotted = ({ live }) =>
    Promise.all((live.panels ?? [live]).flatMap(({ views = [], variant }) => views.map((view, i) => new Panel(view, variant.panels[i].vega).tables())));
}
