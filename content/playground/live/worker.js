// One training run, off the main thread. Every request is answered with a snapshot to draw.
// Like the engine, this function is sent to the worker as text and refers to nothing outside it.
PG.worker = function (Network) {
  const TIME_SLICE = 30; // ms of training before the page must get a picture
  const IDLE = 0.01; // a neuron that moves no later sum by this much does nothing
  let job, net, epoch, changedAt, history, randomState;

  /** Park and Miller's generator, so that one address always gives the same run. */
  const random = () => (randomState = (randomState * 48271) % 2147483647) / 2147483647;

  function shuffled(count) {
    const order = new Uint16Array(count);
    for (let i = 0; i < count; i++) {
      const j = Math.floor(random() * (i + 1));
      order[i] = order[j];
      order[j] = i;
    }
    return order;
  }

  const losses = () => ({ epoch, train: net.loss(job.train), test: net.loss(job.test) });
  const diverged = () => net.layers.some(({ W }) => !W.values.every((w) => Math.abs(w) < 1e100));

  /** The loss of always answering with the mean target. */
  function constantLoss({ y }) {
    const mean = y.reduce((sum, target) => sum + target, 0) / y.length;
    return y.reduce((sum, target) => sum + 0.5 * (target - mean) ** 2, 0) / y.length || 0.5;
  }

  /** Among the weights into a neuron, source 0 is its bias. */
  function edit([layer, unit, source, value]) {
    const { units, W, b } = net.layers[layer];
    if (source) W.values[(source - 1) * units + unit] = value;
    else b.values[unit] = value;
  }

  function restart({ inputs, layers, activation, seed, edits }) {
    randomState = (seed * 1000003) % 2147483647;
    net = new Network([inputs.length, ...layers, 1], activation, job.regression ? "linear" : "tanh");
    for (const { W, b } of net.layers) {
      W.values.set(W.values.map(() => random() - 0.5));
      b.values.fill(0.1);
    }
    edits.forEach(edit);
    epoch = changedAt = 0;
    history = [losses()];
  }

  /** The curves show the jump at a change, and the run is judged from there on. */
  function markChange() {
    if (epoch === changedAt) history.pop();
    changedAt = epoch;
    history.push(losses());
  }

  function advance(epochs, milliseconds) {
    const [last, deadline] = [epoch + epochs, performance.now() + milliseconds];
    while (epoch < last && !diverged()) {
      net.epoch(job.train, shuffled(job.train.y.length), job.state);
      // The longer nothing has changed, the more thinly the curves can be recorded.
      if (++epoch - changedAt >= (history.at(-1).epoch - changedAt) * 1.02) history.push(losses());
      if (performance.now() > deadline) break;
    }
  }

  /** Over the grid: every neuron's activation, and the output neuron's sum. */
  function maps() {
    const blank = () => new Float32Array(job.grid.length);
    const neurons = net.layers.map(({ units }) => Array.from({ length: units }, blank));
    const sums = blank();
    job.grid.forEach((x, cell) => {
      net.predict(x);
      sums[cell] = net.layers.at(-1).z[0];
      for (let l = 0; l < neurons.length; l++) {
        const { a } = net.layers[l];
        for (let j = 0; j < a.length; j++) neurons[l][j][cell] = a[j];
      }
    });
    return { neurons, sums };
  }

  /** For each hidden neuron: is its spread over the data, times its largest weight out, tiny? */
  function idleNeurons() {
    const hidden = net.layers.slice(0, -1);
    const [sums, squares] = [0, 0].map(() => hidden.map(({ units }) => new Float64Array(units)));
    for (const x of job.train.x) {
      net.predict(x);
      hidden.forEach(({ a }, l) => a.forEach((value, j) => {
        sums[l][j] += value / job.train.x.length;
        squares[l][j] += value ** 2 / job.train.x.length;
      }));
    }
    return sums.map((means, l) => Array.from(means, (mean, j) => {
      const { units, W } = net.layers[l + 1];
      const reach = Math.max(...W.values.subarray(j * units, (j + 1) * units).map(Math.abs));
      return epoch > 0 && Math.sqrt(Math.max(squares[l][j] - mean ** 2, 0)) * reach < IDLE;
    }));
  }

  onmessage = ({ data: request }) => {
    job = request.job ?? job;
    if (request.restart) restart(job.state);
    if (request.edit) edit(request.edit);
    if (request.changed) markChange();
    if (request.epochs) advance(request.epochs, request.trial ? Infinity : TIME_SLICE);
    const now = losses();
    const snapshot = {
      ...now,
      ...maps(),
      changedAt,
      constant: constantLoss(job.train),
      history: history.at(-1).epoch < epoch ? [...history, now] : history,
      layers: net.layers.map(({ units, W, b }) => ({ units, W: W.values, b: b.values })),
      idle: idleNeurons(),
      diverged: diverged(),
      version: job.version,
    };
    postMessage(snapshot, { transfer: [snapshot.sums, ...snapshot.neurons.flat()].map((map) => map.buffer) });
  };
};
