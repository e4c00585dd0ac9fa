// The training loop: the JavaScript twin of ddcore.lab.nn, which a test holds it to.
// It refers to nothing outside this function, so that its source can run in a worker.
(globalThis.PG ??= {}).engine = function () {
  /** Each is the function, then its slope in terms of its output. */
  const ACTIVATIONS = {
    tanh: [Math.tanh, (a) => 1 - a * a],
    relu: [(z) => Math.max(z, 0), (a) => (a > 0 ? 1 : 0)],
    sigmoid: [(z) => 1 / (1 + Math.exp(-z)), (a) => a * (1 - a)],
    linear: [(z) => z, () => 1],
  };
  const PENALTY_SLOPES = { none: () => 0, l1: Math.sign, l2: (w) => w };

  /** Values, their gradients g, and the optimizer's memories of g and of g squared. */
  function parameter(size) {
    const [values, g, v, s] = [0, 0, 0, 0].map(() => new Float64Array(size));
    return { values, g, v, s };
  }

  /** @typedef {{x: Float64Array[], y: number[]}} Examples */
  return class Network {
    /** Parameters start at zero. The weight from input i to unit j is W.values[i * units + j]. */
    constructor(sizes, hidden, output) {
      this.optimizer = "";
      this.steps = 0;
      this.layers = sizes.slice(1).map((units, l) => {
        const [f, slope] = ACTIVATIONS[l < sizes.length - 2 ? hidden : output];
        const [z, a, grad] = [0, 0, 0].map(() => new Float64Array(units));
        return { units, f, slope, z, a, grad, W: parameter(sizes[l] * units), b: parameter(units) };
      });
    }

    /** The output for one example. Each layer keeps its sums z and its activations a. */
    predict(x) {
      for (const { units, f, z, a, W: { values: W }, b } of this.layers) {
        for (let j = 0; j < units; j++) {
          let sum = b.values[j];
          for (let i = 0; i < x.length; i++) sum += x[i] * W[i * units + j];
          z[j] = sum;
          a[j] = f(sum);
        }
        x = a;
      }
      return x[0];
    }

    /** @param {Examples} examples */
    loss({ x, y }) {
      return x.reduce((sum, row, n) => sum + 0.5 * (this.predict(row) - y[n]) ** 2, 0) / x.length;
    }

    /** Add one example's gradient to every parameter's g. */
    backpropagate(x, y) {
      this.layers.at(-1).grad[0] = this.predict(x) - y;
      for (let l = this.layers.length - 1; l >= 0; l--) {
        const { units, slope, a, grad, W: { values: W, g }, b } = this.layers[l];
        const input = l ? this.layers[l - 1].a : x;
        for (let j = 0; j < units; j++) b.g[j] += grad[j] *= slope(a[j]);
        for (let i = 0; i < input.length; i++) {
          let back = 0;
          for (let j = 0; j < units; j++) {
            g[i * units + j] += input[i] * grad[j];
            back += W[i * units + j] * grad[j];
          }
          if (l) this.layers[l - 1].grad[i] = back;
        }
      }
    }

    /** Step one parameter against its mean gradient over `count` examples. */
    update({ values, g, v, s }, count, { optimizer, rate, strength }, penaltySlope) {
      const adam = optimizer === "adam";
      const [vShare, sShare] = adam ? [1 - 0.9 ** this.steps, 1 - 0.999 ** this.steps] : [1, 1];
      for (let k = 0; k < values.length; k++) {
        let direction = g[k] / count + strength * penaltySlope(values[k]);
        if (adam) {
          v[k] += (1 - 0.9) * (direction - v[k]);
          s[k] += (1 - 0.999) * (direction * direction - s[k]);
          direction = v[k] / vShare / (Math.sqrt(s[k] / sShare) + 1e-8);
        } else if (optimizer === "momentum") {
          direction = v[k] = 0.9 * v[k] + direction;
        }
        values[k] -= rate * direction;
        g[k] = 0;
      }
    }

    /** One pass through the examples, in the given order. */
    epoch({ x, y }, order, settings) {
      if (settings.optimizer !== this.optimizer) this.forget(settings.optimizer);
      for (let start = 0; start < order.length; start += settings.batch) {
        const end = Math.min(start + settings.batch, order.length);
        for (let n = start; n < end; n++) this.backpropagate(x[order[n]], y[order[n]]);
        this.steps++;
        for (const { W, b } of this.layers) {
          this.update(W, end - start, settings, PENALTY_SLOPES[settings.penalty]);
          this.update(b, end - start, settings, PENALTY_SLOPES.none);
        }
      }
    }

    /** One optimizer's memories mean nothing to another. */
    forget(optimizer) {
      Object.assign(this, { optimizer, steps: 0 });
      for (const { W, b } of this.layers) for (const memory of [W.v, W.s, b.v, b.s]) memory.fill(0);
    }
  };
};
