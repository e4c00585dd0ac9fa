// What the run looks like, and what to do about it. The curves show only a symptom, which has many
// possible causes. So a remedy is first tried on a copy, and advised only if it worked there.
{
  PG.TRIAL_EPOCHS = 300;
  const SETTLING = 30; // epochs after a change that are too few to judge

  const HINTS = {
    inputless: ["bad", "No inputs.", "Switch on at least one of the tiles at the left of the network."],
    empty: ["bad", "No points.", "Choose a class under “Add points on the map”, then click on the map."],
    ready: ["calm", "Ready.", "The network is untrained, so the map means nothing yet. Press Play."],
    changed: ["calm", "Changed.", "Let it train, and the run will be judged from this change onwards."],
    learning: ["calm", "Learning.", "Watch whether the test loss follows the training loss."],
    plateau: ["calm", "On a plateau.", "Keep training."],
    good: ["good", "A good fit.", "The loss is a small fraction of what a constant guess would score."],
    // Symptoms, which show until a trial has found their cause.
    diverged: ["bad", "Diverged.", "The numbers overflowed."],
    worse: ["bad", "Worse than a constant guess.", ""],
    unstable: ["warn", "Unstable.", "The training loss jumps up and down."],
    overfit: ["warn", "Overfitting.", "Test loss is far above training loss."],
    level: ["calm", "Levelled off.", ""],
    // Causes.
    fast: ["bad", "The learning rate is too high.", "The steps overshoot."],
    slow: ["warn", "The learning rate is too low.", "The steps get nowhere."],
    batch: ["warn", "The batches are too large.", "An epoch takes too few steps."],
    stuck: ["bad", "Stuck.", "Learning cannot get away from these weights."],
    penalized: ["warn", "Underfitting.", "The penalty is too strong."],
    activation: ["warn", "Underfitting.", "The activation holds the network back."],
    features: ["warn", "Underfitting.", "These inputs hide the pattern."],
    small: ["warn", "Underfitting.", "The network is too small."],
    deep: ["warn", "Underfitting.", "The gradient fades on its way through so many layers."],
  };

  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

  /** A run's symptom and its recent losses, from the later half of the time since the last change. */
  const read = ({ epoch, changedAt, history, diverged, constant }) => {
    const age = epoch - changedAt;
    if (diverged) return { symptom: "diverged", train: Infinity, test: Infinity };
    if (!epoch) return { symptom: "ready" };
    if (age < SETTLING) return { symptom: changedAt ? "changed" : "learning" };
    const recent = history.filter((past) => past.epoch >= epoch - age / 2);
    const [early, late] = [recent.slice(0, recent.length / 2), recent.slice(recent.length / 2)];
    const [train, test] = ["train", "test"].map((key) => mean(late.map((past) => past[key])));
    const moves = recent.slice(1).map((past, i) => past.train - recent[i].train);
    // A loss that only climbs, as under a new penalty, is on its way somewhere and does not swing.
    const swing = Math.min(Math.max(...moves), -Math.min(...moves));
    const trend = Math.abs(train - mean(early.map((past) => past.train)));
    const moving = trend > Math.max(0.03 * train, 2 * mean(moves.map(Math.abs)));
    // One lucky jump, as a saturated network makes now and then, is no descent.
    const descending = moving && moves.filter((move) => move < 0).length > 0.8 * moves.length;
    const symptoms = {
      worse: train > 1.15 * constant && !descending,
      overfit: test > 2 * train && test - train > 0.1 * constant,
      unstable: swing > 0.15 * constant,
      good: train < 0.06 * constant && !(test > 0.12 * constant),
      learning: moving || age < 2 * SETTLING,
      level: true,
    };
    return { symptom: Object.keys(symptoms).find((name) => symptoms[name]), train, test };
  };

  const isSteady = ({ symptom }) => !["diverged", "worse", "unstable"].includes(symptom);

  function cures(now, trial) {
    const then = read(trial);
    // The hint quotes the last loss, which may lie on a spike that the average hides.
    const [train, test] = ["train", "test"].map((key) => Math.max(then[key], trial[key]));
    if (now.symptom === "overfit") return test < 0.8 * now.test;
    if (!isSteady(then)) return false;
    if (!isSteady(now)) return train < 1.1 * now.train;
    // With no test points the test loss is NaN, which must not count against a remedy.
    return train < 0.7 * now.train && !(test > 0.8 * now.test);
  }

  /** The first remedy that works; `pending` until the trials before it have all come back. */
  function search(now, snapshot, state, trialOf) {
    // The same set-up from its first weights shows what a reset, or time alone, would do.
    const cause = snapshot.changedAt ? "stuck" : snapshot.epoch < PG.TRIAL_EPOCHS && "plateau";
    const stalled = ["level", "worse"].includes(now.symptom) && !PG.isReckless(state);
    const asItIs = cause && stalled ? [[cause, {}]] : [];
    for (const [kind, changes] of [...asItIs, ...PG.remedies(now.symptom, state)]) {
      const trial = trialOf(PG.changed(state, changes));
      if (!trial) return { pending: true };
      if (cures(now, trial)) return { kind, changes, trial };
    }
    return {};
  }

  const worded = (kind, ...sentences) => {
    const [tone, title, text] = HINTS[kind];
    return { kind, tone, title, text: [text, ...sentences].filter(Boolean).join(" ") };
  };

  function idleNote({ idle }) {
    const count = idle.flat().filter(Boolean).length;
    return count && `${count} idle ${count > 1 ? "neurons (dashed) add" : "neuron (dashed) adds"} next to nothing.`;
  }

  /** `trialOf` gives the end of a set-up's trial, or nothing while that is still running. */
  PG.hint = (snapshot, state, trainingPoints, trialOf) => {
    if (!state.inputs.length) return worded("inputless");
    if (!trainingPoints.length) return worded("empty");
    const now = read(snapshot);
    if (["ready", "changed", "learning"].includes(now.symptom)) return worded(now.symptom);
    if (now.symptom === "good") return worded("good", idleNote(snapshot));
    const { pending, kind, changes, trial } = search(now, snapshot, state, trialOf);
    if (pending) return { ...worded(now.symptom), pending, text: "Trying remedies on a copy…" };
    if (!kind) {
      const noisy = now.symptom === "level" && (state.noise || state.points.length);
      const excuse = noisy && "With noise or stray points, some loss has to remain.";
      return worded(now.symptom, excuse, "No usual remedy did much better on a copy.", idleNote(snapshot));
    }
    const [name, key] = now.symptom === "overfit" ? ["test loss", "test"] : ["training loss", "train"];
    const proof = `A copy reached a ${name} of ${PG.number(trial[key])} by epoch ${trial.epoch}.`;
    if (kind === "plateau") return worded(kind, proof);
    return { ...worded(kind, PG.instructions(state, changes), proof), changes };
  };
}
