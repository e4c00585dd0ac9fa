// Joins the controls, the address and the walk-through's buttons to the run and its view.
{
  // Any other setting can change in the middle of a run.
  const RESTARTS = ["data", "noise", "share", "sample", "alone", "inputs", "layers", "activation", "seed"];
  const root = document.getElementById("playground");
  const run = new PG.Run(() => view.refresh());
  const view = new PG.View(root, run);
  const { parts } = view;
  let state, cameFrom;

  function apply(next, restart, edit) {
    const changed = !restart && (Boolean(edit) || PG.differences(state, next).length > 0);
    state = next;
    const points = PG.points(state);
    run.configure(state, points, { restart, changed, edit });
    view.show(state, points);
  }

  function change(changes, restart = Object.keys(changes).some((key) => RESTARTS.includes(key)), edit = null) {
    view.notice = "";
    apply(PG.changed(state, changes), restart || run.snapshot?.diverged, edit);
    PG.address.keep(state);
  }

  function editWeight(source, value) {
    const edit = [...view.chosen, source, value];
    const others = state.edits.filter((other) => `${other.slice(0, 3)}` !== `${edit.slice(0, 3)}`);
    if (Math.abs(value) <= PG.LIMITS.weight) return change({ edits: [...others, edit] }, false, edit);
    view.notice = `A weight must lie between −${PG.LIMITS.weight} and ${PG.LIMITS.weight}.`;
    view.refresh();
  }

  const arrive = () => root.scrollIntoView({ behavior: "instant" });

  function startPlaying() {
    parts.play.focus({ preventScroll: true });
    run.play();
  }

  function backAtStep() {
    run.playing = false;
    cameFrom.button.focus({ preventScroll: true });
    view.refresh();
  }

  const ACTIONS = {
    play() {
      if (run.snapshot?.diverged) change({}, true);
      if (run.playing) run.playing = false;
      else run.play();
    },
    step: () => run.step(),
    reset() {
      run.playing = false;
      change({}, true);
    },
    regenerate: () => change({ sample: (state.sample % PG.LIMITS.sample) + 1 }),
    reseed: () => change(PG.newWeights(state)),
    undo() {
      change({ edits: [] }, true);
      parts.reseed.focus({ preventScroll: true });
    },
    remedy() {
      change(view.remedy, true);
      startPlaying();
    },
    clear: () => change({ points: [] }),
    pin: () => (view.pinned = view.pinned ? null : run.snapshot && { ...run.snapshot, state }),
    input: (id) => change({
      inputs: Object.keys(PG.FEATURES).filter((other) => state.inputs.includes(other) !== (other === id)),
    }),
    layers: (_, more) => change({
      layers: more > 0 ? [...state.layers, state.layers.at(-1) ?? 4] : state.layers.slice(0, -1),
    }),
    neurons: (l, more) => change({ layers: state.layers.with(l, state.layers[l] + more) }),
    inspect: (...neuron) => view.choose(`${neuron}` === `${view.chosen}` ? null : neuron),
    back() {
      backAtStep();
      scrollTo({ top: cameFrom.top, behavior: "instant" });
    },
  };

  root.addEventListener("click", ({ target }) => {
    /** @type {HTMLElement} */
    const button = /** @type {Element} */ (target).closest("[data-action]");
    if (!button || button.ariaDisabled === "true") return;
    const { action, key = "" } = button.dataset;
    view.notice = "";
    ACTIONS[action](...(action === "input" ? [key] : key.split(",").map(Number)));
    view.refresh();
  });

  root.addEventListener("input", ({ target }) => {
    const { name, type, checked, value, valueAsNumber, dataset: { source } } = /** @type {HTMLInputElement} */ (target);
    if (name === "brush") root.dataset.brush = value;
    else if (name) change({ [name]: type === "checkbox" ? checked : PG.readSetting(name, value) });
    else if (Number.isFinite(valueAsNumber)) editWeight(Number(source), valueAsNumber);
  });

  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    parts.columns.addEventListener(type, ({ target, pointerType }) => {
      const entering = type === "pointerover" ? pointerType === "mouse" : type === "focusin" && target.matches(":focus-visible");
      view.preview = entering ? target.closest(".pg-node")?.dataset.key : null;
      view.refresh();
    });
  }

  PG.watchDiagram(parts);
  PG.watchMap(parts, (at) => {
    const target = Number(root.dataset.brush ?? 0);
    if (!target) view.notice = "To add a point, first choose its class under “Add points on the map”.";
    else if (state.points.length < PG.LIMITS.points) change({ points: [...state.points, [...at, target]] });
    else view.notice = `The playground holds at most ${PG.LIMITS.points} points of your own.`;
    view.refresh();
  });

  for (const button of document.querySelectorAll("button[data-setup]")) {
    button.addEventListener("click", () => {
      const setup = { ...PG.DEFAULTS, speed: state.speed, ...PG.recorded.setups[button.getAttribute("data-setup")] };
      cameFrom = { button, top: scrollY };
      parts.back.hidden = false;
      PG.address.leave(setup);
      change(setup);
      arrive();
      startPlaying();
    });
  }

  PG.address.watch({
    open(setup, ignored) {
      const names = ignored.slice(0, 5).map((key) => `“${key.slice(0, 20)}”`).join(", ");
      view.notice = names && `The address sets ${names} to something the playground does not offer, so that part was left out.`;
      // Coming back to the set-up that is already running must not throw its training away.
      apply(setup, !state || PG.differences(state, setup).length > 0);
    },
    current: () => state,
    arrive,
    back: () => cameFrom && backAtStep(),
  });
  new IntersectionObserver((entries) => (run.visible = entries.at(-1).isIntersecting)).observe(root);
}
