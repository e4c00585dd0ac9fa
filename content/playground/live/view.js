// Shows a set-up and its run, at most once a frame, and again when the theme or the size changes.
PG.View = class {
  /** The key of the tile under the pointer or the focus, whose map replaces the output's. */
  preview = null;
  /** The [layer, unit] of the neuron in the inspector. */
  chosen = null;
  pinned = null;
  /** A message that replaces the hint until the reader next acts. */
  notice = "";
  /** The changes that the hint advises, if any. */
  remedy = null;
  #trials = new PG.Trials(() => this.refresh());
  #frame = 0;
  #shape = "";

  constructor(root, run) {
    this.root = root;
    this.run = run;
    this.parts = PG.mount(root);
    this.parts.remedy.hidden = this.parts.back.hidden = true;
    const repaint = () => this.#repaint();
    PG.readTheme(root);
    new MutationObserver(repaint).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
    new ResizeObserver(repaint).observe(this.parts.map);
    const sizes = new ResizeObserver(() => this.refresh());
    for (const canvas of [this.parts.links, this.parts.curves]) sizes.observe(canvas);
    document.fonts.ready.then(repaint);
  }

  show(state, points) {
    this.state = state;
    this.points = points;
    PG.showState(this.root, this.parts, state);
    PG.drawPoints(this.parts.points, points, state);
    const shape = `${state.inputs} ${state.layers}`;
    if (shape !== this.#shape) this.#rebuild();
    this.#shape = shape;
    this.refresh();
  }

  choose(neuron) {
    this.chosen = neuron;
    PG.buildInspector(this.parts, this.state, neuron);
    if (neuron) this.parts.inspector.scrollIntoView({ block: "nearest" });
  }

  refresh() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.root.toggleAttribute("data-playing", this.run.playing);
      this.parts.play.ariaLabel = this.parts.play.title = this.run.playing ? "Pause" : "Play";
      if (this.run.snapshot) this.#draw(this.run.snapshot);
    });
  }

  #rebuild() {
    const { action, key } = this.root.querySelector(":focus")?.dataset ?? {};
    PG.buildDiagram(this.parts, this.state);
    PG.drawInputs(this.parts);
    this.choose(null);
    this.root.querySelector(`[data-action="${action}"][data-key="${key}"]`)?.focus({ preventScroll: true });
    this.preview = null;
  }

  #repaint() {
    PG.readTheme(this.root);
    for (const canvas of this.root.querySelectorAll("[data-thumbnail]")) PG.drawThumbnail(canvas, canvas.dataset.thumbnail);
    PG.drawInputs(this.parts);
    PG.drawPoints(this.parts.points, this.points, this.state);
    this.refresh();
  }

  /** The name and the map of the previewed tile. */
  #previewed({ neurons }) {
    const feature = PG.FEATURES[this.preview];
    if (feature) return [`Input: ${feature.name}`, PG.featureMap(this.preview)];
    const [l, j] = this.preview?.split(",").map(Number) ?? [];
    return l < this.state.layers.length ? [PG.neuronName(this.state.layers, l, j), neurons[l][j]] : ["Output"];
  }

  #draw(snapshot) {
    const { parts, state, pinned } = this;
    const [showing, focus] = this.#previewed(snapshot);
    PG.drawMap(parts, snapshot, state, pinned, focus);
    PG.drawCurves(parts.curves, snapshot, pinned);
    // In motion the network waits a frame, so that no one frame has everything to draw.
    if (this.run.playing) requestAnimationFrame(() => this.#drawNetwork());
    else this.#drawNetwork();
    const hint = this.notice
      ? { kind: "notice", tone: "warn", title: "", text: this.notice }
      : PG.hint(snapshot, state, this.points.train, (setup) => this.#trials.of(setup));
    Object.assign(parts.hint.dataset, { kind: hint.kind, tone: hint.tone });
    parts.hint.ariaBusy = Boolean(hint.pending);
    this.remedy = hint.changes;
    parts.remedy.hidden = !hint.changes;
    parts.pinned.hidden = !pinned;
    const texts = {
      showing,
      epoch: snapshot.epoch.toLocaleString("en"),
      train: PG.number(snapshot.train),
      test: PG.number(snapshot.test),
      title: hint.title,
      advice: hint.text,
      pin: pinned ? "Unpin" : "Pin this run",
      pinned: pinned ? this.#describe(pinned) : "",
    };
    // Rewriting an unchanged hint would make a screen reader repeat it.
    for (const [name, text] of Object.entries(texts)) {
      if (parts[name].textContent !== text) parts[name].textContent = text;
    }
  }

  #drawNetwork() {
    const { snapshot, playing } = this.run;
    if (!snapshot) return;
    PG.drawDiagram(this.parts, snapshot, this.chosen, playing);
    PG.drawInspector(this.parts, snapshot, this.chosen);
  }

  #describe({ state, epoch, train, test }) {
    const changes = PG.differences(state, this.state).join("; ");
    return (changes && `Since the pin: ${changes}. `)
      + `Pinned (pale lines): training ${PG.number(train)}, test ${PG.number(test)} at epoch ${epoch.toLocaleString("en")}.`;
  }
};
