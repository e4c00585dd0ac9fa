// The set-up: what each control may hold, and how the whole is written as text.

/**
 * @typedef {object} Setup
 * @property {string} data
 * @property {number} sample which of the pool's points are drawn
 * @property {number} noise
 * @property {number} share the percentage of the points that are for training
 * @property {number[][]} points the reader's own, each [x1, x2, target]
 * @property {boolean} alone whether those are the only points
 * @property {string[]} inputs
 * @property {number[]} layers the neurons in each hidden layer
 * @property {string} activation
 * @property {number} seed
 * @property {number[][]} edits each [layer, unit, source, value], where source 0 is the bias
 * @property {string} optimizer
 * @property {number} rate
 * @property {number} batch
 * @property {string} penalty
 * @property {number} strength
 * @property {number} speed
 * @property {boolean} test
 * @property {boolean} discrete
 */
{
  const numbers = (values) => new Map(values.map((value) => [value, String(value)]));
  const named = (labels) => new Map(Object.entries(labels));

  PG.LIMITS = { layers: 6, neurons: 8, points: 200, sample: 996, seed: 9999, weight: 1000 };
  PG.CHOICES = {
    data: named({
      clusters: "Clusters", xor: "XOR", circles: "Circles",
      spirals: "Spirals", plane: "Plane", bumps: "Bumps",
    }),
    activation: named({ tanh: "Tanh", relu: "ReLU", sigmoid: "Sigmoid", linear: "Linear" }),
    optimizer: named({ sgd: "SGD", momentum: "Momentum", adam: "Adam" }),
    rate: numbers([0.00001, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]),
    batch: numbers([1, 2, 5, 10, 20, 30, 50, 100]).set(1000, "All"),
    penalty: named({ none: "None", l1: "L1", l2: "L2" }),
    strength: numbers([0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]),
    speed: numbers([5, 20, 60, 200, 600, 2000]),
  };
  PG.RANGES = { noise: [0, 1.5, 0.1], share: [10, 90, 10] };
  PG.LABELS = {
    data: "Data", noise: "Noise", share: "Training share", alone: "Mine only", layers: "Hidden neurons",
    rate: "Learning rate", optimizer: "Optimizer", batch: "Batch size", activation: "Activation",
    penalty: "Penalty", strength: "Penalty rate",
  };
  /** The settings that have no bearing on what the network learns. */
  PG.DISPLAY = { speed: 60, test: false, discrete: false };
  /** @type {Setup} */
  PG.DEFAULTS = { ...PG.recorded.defaults, ...PG.DISPLAY, seed: 1, points: [], edits: [], alone: false };

  /** An edit names its weight by position, which means nothing in a network of another shape. */
  PG.reshapes = (changes) => "inputs" in changes || "layers" in changes;
  PG.changed = (state, changes) => ({ ...state, ...(PG.reshapes(changes) && { edits: [] }), ...changes });
  PG.newWeights = ({ seed }) => ({ seed: (seed % PG.LIMITS.seed) + 1, edits: [] });

  // A reader returns undefined for text that the controls could not have written.
  const list = (read, most, separator = ",") => (text) => {
    const items = text ? text.split(separator, most + 1).map(read) : [];
    return items.length <= most && !items.includes(undefined) ? items : undefined;
  };
  const oneOf = (values) => (text) => values.find((value) => String(value) === text.trim());
  const between = (low, high, step) => (text) => {
    const value = text.trim() ? Number(text) : NaN;
    const onStep = !step || Math.abs(value / step - Math.round(value / step)) < 1e-6;
    return value >= low && value <= high && onStep ? value : undefined;
  };
  const flag = oneOf([true, false]);
  const features = Object.keys(PG.FEATURES);
  const point = (text) => {
    const found = list(between(-PG.EXTENT, PG.EXTENT, 0.01), 3)(text);
    return found?.length === 3 && Math.abs(found[2]) === 1 ? found : undefined;
  };
  const edit = (text) => {
    const found = list(between(-PG.LIMITS.weight, PG.LIMITS.weight), 4)(text);
    return found?.length === 4 ? found : undefined;
  };
  const fits = ({ inputs, layers }) => ([layer, unit, source]) => {
    const sizes = [inputs.length, ...layers, 1];
    const isIndex = (index, count) => Number.isInteger(index) && index >= 0 && index < count;
    return isIndex(layer, sizes.length - 1) && isIndex(unit, sizes[layer + 1]) && isIndex(source, sizes[layer] + 1);
  };
  const mostWeights = (PG.LIMITS.layers + 1) * PG.LIMITS.neurons * (features.length + 1);
  const READERS = new Map(/** @type {[string, (text: string) => unknown][]} */ ([
    ...Object.entries(PG.CHOICES).map(([key, choices]) => [key, oneOf([...choices.keys()])]),
    ...Object.entries(PG.RANGES).map(([key, range]) => [key, between(...range)]),
    ...["sample", "seed"].map((key) => [key, between(1, PG.LIMITS[key], 1)]),
    ...["alone", "test", "discrete"].map((key) => [key, flag]),
    ["layers", list(between(1, PG.LIMITS.neurons, 1), PG.LIMITS.layers)],
    ["points", list(point, PG.LIMITS.points, ";")],
    ["inputs", (text) => {
      const found = list(oneOf(features), features.length)(text);
      return found && features.filter((id) => found.includes(id));
    }],
    ["edits", list(edit, mostWeights, ";")],
  ]));

  PG.readSetting = (key, text) => READERS.get(key)?.(text);

  /** The state in text such as "data=xor&rate=3", and the keys that made no sense. */
  PG.parse = (query) => {
    const [state, ignored] = [{ ...PG.DEFAULTS }, []];
    for (const [key, text] of new URLSearchParams(query)) {
      const value = PG.readSetting(key, text);
      if (value === undefined) ignored.push(key);
      else state[key] = value;
    }
    if (state.edits.every(fits(state))) return { state, ignored };
    return { state: { ...state, edits: [] }, ignored: [...ignored, "edits"] };
  };

  PG.serialize = (state) => {
    const text = (key, from) => (["points", "edits"].includes(key) ? from[key].join(";") : String(from[key]));
    const keys = [...READERS.keys()];
    const written = keys.filter((key) => key === "data" || text(key, state) !== text(key, PG.DEFAULTS));
    return written.map((key) => `${key}=${text(key, state)}`).join("&");
  };
}
