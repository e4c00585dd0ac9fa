// What might cure a run. A remedy is a hint's kind and the changes to the set-up, and each list has
// the likeliest first.
{
  /** @typedef {[string, Partial<Setup>]} Remedy */

  /** @type {Record<string, number>} */
  const USUAL_RATE = { sgd: 0.03, momentum: 0.003, adam: 0.01 };
  const INPUT_GROUPS = [["x1", "x2"], ["x1x2"], ["x1x1", "x2x2"], ["spiral"], ["sin1", "sin2"]];

  /** With steps this large, a run that does well is only lucky. @param {Setup} state */
  PG.isReckless = ({ rate, optimizer }) => rate >= 9 * USUAL_RATE[optimizer];

  /** @type {(condition: unknown, ...remedy: Remedy) => Remedy[]} */
  const when = (condition, ...remedy) => (condition ? [remedy] : []);

  /** @param {Setup} state */
  const againstOverfitting = ({ penalty, strength, share, layers, rate, optimizer }) => [
    ...[0.01, 0.03, 0.1].flatMap((more) => when(penalty === "none" || more > strength, "overfit", { penalty: "l2", strength: more })),
    ...when(share < 80, "overfit", { share: 80 }),
    ...when(rate > USUAL_RATE[optimizer], "overfit", { rate: USUAL_RATE[optimizer] }),
    ...when(layers.length, "overfit", { layers: [] }),
  ];

  /** @param {Setup} state */
  const backToUsual = ({ rate, optimizer, edits, penalty, batch, layers, activation }) => [
    ...when(rate > USUAL_RATE[optimizer], "fast", { rate: USUAL_RATE[optimizer] }),
    ...when(edits.length, "stuck", { edits: [] }),
    ...when(penalty !== "none", "penalized", { penalty: "none" }),
    ...when(rate < USUAL_RATE[optimizer], "slow", { rate: USUAL_RATE[optimizer] }),
    ...when(layers.length && activation !== "tanh", "activation", { activation: "tanh" }),
    ...when(batch > 10, "batch", { batch: 10 }),
    ...when(layers.length > 3, "deep", { layers: layers.slice(0, 2) }),
  ];

  /** @param {Setup} state */
  const moreCapacity = ({ layers, inputs, activation }) => {
    const wider = Array.from({ length: layers.length || 1 }, () => PG.LIMITS.neurons);
    const richer = INPUT_GROUPS.map((group) => Object.keys(PG.FEATURES).filter((id) => [...inputs, ...group].includes(id)));
    return [
      // No number of linear neurons can bend a boundary.
      ...when(`${wider}` !== `${layers}`, "small", { layers: wider, ...(activation === "linear" && { activation: "tanh" }) }),
      ...richer.flatMap((more) => when(more.length > inputs.length, "features", { inputs: more })),
    ];
  };

  /** @param {Setup} state */
  const smallerSteps = ({ rate, optimizer }) => [...PG.CHOICES.rate.keys()].toReversed()
    .flatMap((less) => when(less <= Math.min(rate, USUAL_RATE[optimizer]) / 9, "fast", { rate: less }));

  /** @param {string} symptom @param {Setup} state @returns {Remedy[]} */
  PG.remedies = (symptom, state) => {
    if (symptom === "overfit") return againstOverfitting(state);
    /** @type {Remedy} */
    const afresh = ["stuck", PG.newWeights(state)];
    const others = symptom === "level" ? [afresh, ...moreCapacity(state)] : [...smallerSteps(state), afresh];
    const unusual = backToUsual(state);
    if (!unusual.length) return others;
    // Where no one change is enough, put back everything unusual as well.
    const [[cause]] = unusual;
    const usual = Object.assign({}, ...unusual.map(([, changes]) => changes));
    /** @type {Remedy[]} */
    const combined = others.map(([kind, changes]) => [kind, { ...usual, ...changes }]);
    /** @type {Remedy[]} */
    const together = [[cause, usual], ...combined];
    if (PG.isReckless(state)) return [unusual[0], ...together, ...others];
    return [...unusual, ...others, ...together];
  };
}
