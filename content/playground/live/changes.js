// How two set-ups differ, in the words that are on the controls.
{
  const LIST = new Intl.ListFormat("en-GB");

  /** @param {string[]} inputs @param {string[]} without */
  const symbols = (inputs, without) => LIST.format(
    inputs.filter((id) => !without.includes(id)).map((id) => PG.FEATURES[id].symbol),
  );

  /**
   * What a control shows for a set-up.
   * @param {string} key @param {Setup} state
   */
  PG.shown = (key, state) => {
    if (key === "layers") return state.layers.join("–") || "none";
    if (key === "noise") return state.noise.toFixed(1);
    if (key === "share") return `${state.share}%`;
    if (key === "alone") return state.alone ? "on" : "off";
    return PG.CHOICES[key].get(state[key]);
  };

  /**
   * The labelled settings that differ. A penalty's rate means nothing without the penalty.
   * @param {Setup} from @param {Setup} to
   */
  const differing = (from, to) => Object.keys(PG.LABELS).filter((key) => (
    `${from[key]}` !== `${to[key]}` && (key !== "strength" || to.penalty !== "none")
  ));

  /**
   * Each change that bears on training, such as "Learning rate 0.03 → 1".
   * @param {Setup} from @param {Setup} to
   */
  PG.differences = (from, to) => {
    const [on, off] = [symbols(to.inputs, from.inputs), symbols(from.inputs, to.inputs)];
    const [had, has] = [from.points.length, to.points.length];
    return [
      ...differing(from, to).map((key) => `${PG.LABELS[key]} ${PG.shown(key, from)} → ${PG.shown(key, to)}`),
      on && `${on} switched on`,
      off && `${off} switched off`,
      from.sample !== to.sample && "data regenerated",
      from.seed !== to.seed && "new weights",
      `${from.points}` !== `${to.points}` && (had === has ? "your points replaced" : `your points ${had} → ${has}`),
      `${from.edits}` !== `${to.edits}` && (to.edits.length ? "weights edited" : "edits undone"),
    ].filter(Boolean);
  };

  /**
   * The sentence that tells a reader how to make `changes` and start again.
   * @param {Setup} from @param {Partial<Setup>} changes
   */
  PG.instructions = (from, changes) => {
    const to = PG.changed(from, changes);
    const on = symbols(to.inputs, from.inputs);
    const steps = differing(from, to).map((key) => `set ${PG.LABELS[key]} to ${PG.shown(key, to)}`);
    if (on) steps.push(`switch on ${on}`);
    // Each of these buttons starts again, which a new rate or penalty alone would not.
    if (from.seed !== to.seed) steps.push("press New weights");
    else steps.push(changes.edits && !PG.reshapes(changes) ? "press Undo edits" : "press Reset");
    const sentence = steps.join(", then ");
    return `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
  };
}
