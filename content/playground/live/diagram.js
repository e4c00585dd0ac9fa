// The network: a tile for each input and neuron, showing its own map, and a line for each weight.
{
  const TILE = 40; // pixels along a tile's canvas
  const tile = (attributes, before = "") => `<button type="button" class="pg-node" ${attributes}>
    ${before}<canvas width="${TILE}" height="${TILE}"></canvas></button>`;
  const featureMaps = {};

  PG.featureMap = (id) => (featureMaps[id] ??= Float32Array.from(PG.GRID, (at) => PG.FEATURES[id].of(...at)));
  PG.neuronName = (layers, l, j) => (l < layers.length ? `Layer ${l + 1}, neuron ${j + 1}` : "Output neuron");

  function inputColumn(inputs) {
    // The name comes from the content, so it starts with what a reader who uses speech input sees.
    const tiles = Object.entries(PG.FEATURES).map(([id, { html, name }]) => tile(
      `data-action="input" data-key="${id}" aria-pressed="${inputs.includes(id)}"`,
      `<span>${html}</span><span class="pg-unseen">(input ${name})</span>`,
    ));
    return `<div class="pg-layer pg-inputs"><header>Inputs</header><div>${tiles.join("")}</div></div>`;
  }

  function neuronColumn(layers, units, l) {
    const head = l < layers.length
      ? `<span>${units} neuron${units > 1 ? "s" : ""}</span>`
        + PG.stepper("neurons", l, units, 1, PG.LIMITS.neurons, `a neuron in layer ${l + 1}`)
      : "Output";
    const tiles = Array.from({ length: units }, (_, j) => tile(
      `data-action="inspect" data-key="${l},${j}" aria-pressed="false" aria-label="${PG.neuronName(layers, l, j)}"`,
    ));
    return `<div class="pg-layer"><header>${head}</header><div>${tiles.join("")}</div></div>`;
  }

  PG.buildDiagram = (parts, { inputs, layers }) => {
    const columns = [...layers, 1].map((units, l) => neuronColumn(layers, units, l));
    parts.columns.innerHTML = inputColumn(inputs) + columns.join("");
    parts.depth.innerHTML = PG.stepper("layers", 0, layers.length, 0, PG.LIMITS.layers, "a hidden layer")
      + `<span>${layers.length} <span>hidden </span>layer${layers.length === 1 ? "" : "s"}</span>`;
    // One tab stop for each column; the arrow keys move within it.
    for (const node of parts.columns.querySelectorAll(".pg-node + .pg-node")) node.tabIndex = -1;
  };

  PG.watchDiagram = ({ columns }) => columns.addEventListener("keydown", (event) => {
    const way = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key];
    if (!way || !event.target.matches(".pg-node")) return;
    event.target[way]?.focus();
    event.preventDefault();
    event.stopPropagation();
  });

  PG.drawInputs = ({ columns }) => {
    for (const node of columns.querySelectorAll('[data-action="input"]')) {
      const values = PG.featureMap(node.dataset.key);
      PG.heat(node.lastElementChild, values, PG.scaled(values, 0.85));
    }
  };

  /** `chosen` is the [layer, unit] of the neuron whose weights should stand out, if any. */
  PG.drawDiagram = (parts, { layers, neurons, idle }, chosen, playing) => {
    const [inputs, ...rest] = [...parts.columns.children].map((column) => [...column.lastElementChild.children]);
    const nodes = [inputs.filter((node) => node.ariaPressed === "true"), ...rest];
    const [context] = PG.surface(parts.links);
    const origin = parts.links.getBoundingClientRect();
    const boxes = nodes.map((column) => column.map((node) => node.lastElementChild.getBoundingClientRect()));
    const isChosen = (l, j) => chosen?.[0] === l && chosen[1] === j;
    context.translate(-origin.left, -origin.top);
    layers.forEach(({ units, W }, l) => W.forEach((weight, k) => {
      const [i, j] = [Math.floor(k / units), k % units];
      const faded = chosen && !isChosen(l, j) && !isChosen(l - 1, i);
      // Dashes double the cost of a frame in a crowded layer, where they barely show in motion.
      context.setLineDash(weight > 0 || (playing && W.length > 32) ? [] : [9, 2.5]);
      drawWeight(context, boxes[l][i], boxes[l + 1][j], weight, faded, W.length);
    }));
    rest.forEach((column, l) => column.forEach((node, j) => {
      PG.heat(node.lastElementChild, neurons[l][j], PG.scaled(neurons[l][j], 0.7));
      node.classList.toggle("pg-idle", Boolean(idle[l]?.[j]));
      node.ariaPressed = isChosen(l, j);
    }));
  };

  function drawWeight(context, from, to, weight, faded, crowd) {
    const size = Math.tanh(Math.abs(weight) / 2) || 0;
    const [y0, y1] = [from, to].map((box) => box.top + box.height / 2);
    const middle = (from.right + to.left) / 2;
    context.strokeStyle = PG.colors[weight > 0 ? "plus" : "minus"];
    context.lineWidth = 0.6 + size * Math.min(4.5, 16 / Math.sqrt(crowd));
    context.globalAlpha = faded ? 0.06 : Math.min(0.1 + 1.6 * size, 0.75);
    context.beginPath();
    context.moveTo(from.right, y0);
    context.bezierCurveTo(middle, y0, middle, y1, to.left, y1);
    context.stroke();
  }
}
