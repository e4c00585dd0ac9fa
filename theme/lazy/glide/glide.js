/** Marks that carry a key fly from where they were to where they are, as copies above both pictures. */
{
  const MOST_MARKS = 3000;
  const SHAPE = ["d", "x2", "y2", "width", "height"];
  const STYLES = ["opacity", "fill-opacity", "stroke-opacity", "stroke-width", "font-size"];
  const PAINTS = ["fill", "stroke"];
  const NUMBER = /-?\d*\.?\d+(?:e[-+]?\d+)?/g;
  const ARC_FLAGS = /A(?:[^,]*,){3}(\d,\d)/g;
  const RIM = 7;
  const MARKS = ".live:not(.fading) .role-mark > *";
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

  const grouped = (list, nameOf) => {
    const groups = new Map(list.map((entry) => [nameOf(entry), []]));
    for (const entry of list) groups.get(nameOf(entry)).push(entry);
    return groups;
  };

  /** The copy that stands for each mark in flight. @type {WeakMap<Element, Element>} */
  const copies = new WeakMap();
  /** @type {Set<{hidden: Element[], land: () => void}>} */
  const flights = new Set();

  /** Two texts with the same pattern have every text in between. An arc's flags are part of it. */
  const pattern = (text) => text.replace(NUMBER, "#") + [...text.matchAll(ARC_FLAGS)].map((found) => found[1]);
  const between = (from, to) => {
    const [starts, ends] = [from, to].map((text) => (text.match(NUMBER) ?? []).map(Number));
    const words = to.split(NUMBER);
    return (t) => words.reduce((text, word, at) => text + (starts[at - 1] + (ends[at - 1] - starts[at - 1]) * t) + word);
  };
  const mixed = (...paints) => {
    const [from, to] = paints.map((paint) => (paint === "none" ? "transparent" : paint));
    return (t) => (paints.some((paint) => paint.startsWith("url")) ? paints[Math.round(t)] : `color-mix(in srgb, ${from}, ${to} ${100 * t}%)`);
  };
  const written = ({ a, b, c, d, e, f }) => `matrix(${[a, b, c, d, e, f]})`;

  /** How each keyed mark of a figure or a panel looks now, measured from the corner of `host`. */
  const marksOf = (root, host) => {
    const corner = host.getBoundingClientRect();
    const matrixOf = (element) => {
      const { a, b, c, d, e, f } = element.getScreenCTM();
      return new DOMMatrix([a, b, c, d, e - corner.left, f - corner.top]);
    };
    const windows = new Map();
    const windowOf = (group, mark) => {
      const { a, d, e, f } = matrixOf(group);
      const plot = [e - RIM, f - RIM, a * mark.group.width + 2 * RIM, d * mark.group.height + 2 * RIM];
      return String(mark.clip ? plot : [0, 0, corner.width, corner.height]);
    };
    // Vega leaves its item on each element, as d3 does.
    const keyed = /** @type {any[]} */ (dd.all(MARKS, root)).filter((element) => element.__data__?.glideKey != null);
    return (keyed.length > MOST_MARKS ? [] : keyed).flatMap((element) => {
      const [item, seen, group] = [element.__data__, copies.get(element) ?? element, element.parentNode];
      if (!seen.getScreenCTM()) return [];
      if (!windows.has(group)) windows.set(group, windowOf(group, item.mark));
      const style = getComputedStyle(seen);
      const box = seen.getBoundingClientRect();
      const shape = SHAPE.filter((name) => seen.hasAttribute(name)).map((name) => [name, seen.getAttribute(name)]);
      return [{
        element,
        copy: seen.cloneNode(true),
        key: String(item.glideKey),
        type: item.mark.marktype,
        form: [seen.tagName, seen.textContent, ...shape.map(([name, text]) => name + pattern(text))].join(),
        matrix: matrixOf(seen),
        box: new DOMRect(box.x - corner.left, box.y - corner.top, box.width, box.height),
        window: windows.get(group),
        shape: Object.fromEntries(shape),
        style: Object.fromEntries([...STYLES, ...PAINTS].map((name) => [name, style.getPropertyValue(name)])),
      }];
    });
  };

  /** A dot finds the dot of its key, and a label the label. What is left finds any mark of its key. */
  const paired = (before, after) => {
    const partners = new Map();
    for (const nameOf of [({ key, type }) => `${type} ${key}`, ({ key }) => key]) {
      const taken = new Set(partners.values());
      const waiting = grouped(before.filter((mark) => !taken.has(mark)), nameOf);
      for (const mark of after) if (!partners.get(mark)) partners.set(mark, waiting.get(nameOf(mark))?.shift());
    }
    return [...partners].filter(([, from]) => from).map(([to, from]) => [from, to]);
  };

  const differ = (pair) => {
    const [a, b] = pair.map(({ form, shape, style, matrix }) => JSON.stringify([form, shape, style, written(matrix)]));
    return a !== b;
  };

  /** `mark`, unseen, and fitted to the box of another that has a different form. */
  const inPlaceOf = (mark, { box }) => {
    const stretch = (side) => (mark.type !== "text" && mark.box[side] && box[side] ? box[side] / mark.box[side] : 1);
    const moved = new DOMMatrix()
      .translate(box.x + box.width / 2, box.y + box.height / 2)
      .scale(stretch("width"), stretch("height"))
      .translate(-mark.box.x - mark.box.width / 2, -mark.box.y - mark.box.height / 2);
    return { ...mark, matrix: moved.multiply(mark.matrix), style: { ...mark.style, opacity: "0" } };
  };

  /** The functions that take `to.copy` from one look to the other. */
  const movesOf = (from, to) => {
    const { copy } = to;
    const attributes = [["transform", written(from.matrix), written(to.matrix)], ...Object.keys(to.shape).map((name) => [name, from.shape[name], to.shape[name]])];
    const styles = Object.keys(to.style).map((name) => [name, from.style[name], to.style[name]]);
    const moves = (list, set) =>
      list.flatMap(([name, start, end]) => {
        set(name, start);
        if (start === end) return [];
        const at = (PAINTS.includes(name) ? mixed : between)(start, end);
        return [(t) => set(name, at(t))];
      });
    copy.classList.remove("in-flight");
    return [...moves(attributes, (name, text) => copy.setAttribute(name, text)), ...moves(styles, (name, text) => copy.style.setProperty(name, text))];
  };

  const fly = (pairs, host) => {
    const sky = create("svg");
    sky.classList.add("flight");
    sky.ariaHidden = "true";
    const moves = [];
    // Marks that run past their plot stay cut off, by a window that flies too.
    for (const group of grouped(pairs, ([from, to]) => `${from.window} ${to.window}`).values()) {
      const pane = sky.appendChild(create("svg"));
      const boxAt = between(group[0][0].window, group[0][1].window);
      moves.push((t) => {
        pane.setAttribute("viewBox", boxAt(t));
        boxAt(t).split(",").forEach((length, side) => pane.setAttribute(["x", "y", "width", "height"][side], length));
      });
      for (const [from, to] of group) {
        const legs = from.form === to.form ? [[from, to]] : [[from, inPlaceOf(from, to)], [inPlaceOf(to, from), to]];
        for (const [start, end] of legs) {
          moves.push(...movesOf(start, end));
          pane.append(end.copy);
        }
        copies.set(to.element, to.copy);
      }
    }
    const hidden = pairs.flat().map(({ element }) => element);
    for (const element of hidden) element.classList.add("in-flight");
    host.append(sky);

    let frame;
    const flight = {
      hidden,
      land() {
        cancelAnimationFrame(frame);
        flights.delete(flight);
        sky.remove();
        for (const element of hidden) {
          element.classList.remove("in-flight");
          copies.delete(element);
        }
      },
    };
    const began = performance.now();
    const advance = () => {
      const t = (performance.now() - began) / dd.DURATION;
      if (t >= 1) return flight.land();
      for (const move of moves) move(dd.ease(t));
      frame = requestAnimationFrame(advance);
    };
    flights.add(flight);
    advance();
  };

  dd.glide = {
    /** End the flights to and from `root`. */
    land(root) {
      for (const { hidden, land } of flights) if (hidden.some((element) => root.contains(element))) land();
    },

    /**
     * Note where the marks of `root` are, even in mid-flight.
     * @returns {(next: Element, copy?: Element) => boolean} Sends them to their places in `next`, unless none would change.
     *   If that is `root` itself, `copy` is a clone of the picture that they leave.
     */
    from(root) {
      const host = root.closest(".stage") ?? root.closest("figure");
      const before = marksOf(root, host);
      const places = new Map(dd.all(MARKS, root).map((element, at) => [element, at]));
      dd.glide.land(root);
      return (next, copy) => {
        const pairs = paired(before, marksOf(next, host));
        if (!pairs.length || (next === root && !pairs.some(differ))) return false;
        const twins = copy && dd.all(".role-mark > *", copy);
        for (const [from] of copy ? pairs : []) from.element = twins[places.get(from.element)];
        fly(pairs, host);
        return true;
      };
    },
  };
}
