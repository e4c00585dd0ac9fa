/**
 * The kernels that programs are made of. Each fills `out` from flat, row-major operands, for a
 * whole stack of problems at once, and returns true if numpy would have raised an error.
 * @type {Record<string, (out: Float64Array, operands: Float64Array[], ...settings: any[]) => boolean | void>}
 */
LIVE.kernels = (() => {
  const { abs, exp, log, max, min, sqrt, PI } = Math;

  const erfc = (x) => {
    if (x < 0) return 2 - erfc(-x);
    let [sum, term] = [x, x];
    if (x < 2) {
      for (let n = 1; n < 40; n++) sum += term *= (2 * x * x) / (2 * n + 1);
      return 1 - (2 * sum * exp(-x * x)) / sqrt(PI);
    }
    for (let n = 60; n; n--) sum = x + n / 2 / sum;
    return exp(-x * x) / sqrt(PI) / sum;
  };

  /** Stirling's series, once the argument is large enough for it. */
  const gammaln = (x) => {
    if (x <= 0) return x % 1 ? log(PI / abs(Math.sin(PI * x))) - gammaln(1 - x) : Infinity;
    let product = 1;
    while (x < 16) product *= x++;
    const r = 1 / (x * x);
    return (x - 0.5) * log(x) - x + log(sqrt(2 * PI) / product) + (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x;
  };

  const remainder = (a, b, r = a % b) => (r && r < 0 !== b < 0 ? r + b : r);

  /** By numpy's names. Any other is Math's. */
  const functions = {
    add: (a, b) => a + b,
    subtract: (a, b) => a - b,
    multiply: (a, b) => a * b,
    divide: (a, b) => a / b,
    power: (a, b) => (a === 1 ? 1 : a ** b),
    fmod: (a, b) => a % b,
    remainder: (a, b) => remainder(a, b),
    rint: (a) => (abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
    logaddexp: (a, b) => (a === b ? a + Math.LN2 : max(a, b) + Math.log1p(exp(-abs(a - b)))),
    max: (a, b) => max(a, b),
    min: (a, b) => min(a, b),
    fmax: (a, b) => (a > b || isNaN(b) ? a : b),
    fmin: (a, b) => (a < b || isNaN(b) ? a : b),
    less: (a, b) => +(a < b),
    less_equal: (a, b) => +(a <= b),
    equal: (a, b) => +(a === b),
    not_equal: (a, b) => +(a !== b),
    and: (a, b) => +(a !== 0 && b !== 0),
    or: (a, b) => +(a !== 0 || b !== 0),
    xor: (a, b) => +((a !== 0) !== (b !== 0)),
    bitwise_and: (a, b) => a & b,
    bitwise_or: (a, b) => a | b,
    bitwise_xor: (a, b) => a ^ b,
    second: (a, b) => b,
    index: (i, n) => (i >= -n && i < n && i % 1 === 0 ? (i + n) % n : NaN),
    erfc,
    gammaln,
  };
  const named = (name) => functions[name] ?? Math[name];

  const dot = (a, i, b, j, n) => {
    let sum = 0;
    for (let k = 0; k < n; k++) sum += a[i + k] * b[j + k];
    return sum;
  };

  /** a[i...] -= factor × a[j...] */
  const subtract = (a, i, j, n, factor) => {
    for (let k = 0; k < n; k++) a[i + k] -= factor * a[j + k];
  };

  const swap = (a, i, j, n) => {
    for (let k = 0; k < n; k++) [a[i + k], a[j + k]] = [a[j + k], a[i + k]];
  };

  /** Call `solve` with each problem's share of the arrays. The first one's share has `size` numbers. */
  const each = (size, arrays, solve) => {
    const count = arrays[0].length / size;
    let failed = false;
    for (let i = 0; i < count; i++) {
      const shares = arrays.map((all) => all.subarray((i * all.length) / count, ((i + 1) * all.length) / count));
      if (solve(...shares)) failed = true;
    }
    return failed;
  };

  return {
    map(out, [a, b, c], name) {
      const [f, n] = [named(name), out.length];
      // A call costs several times what these do.
      if (name === "add") for (let i = 0; i < n; i++) out[i] = a[i] + b[i];
      else if (name === "subtract") for (let i = 0; i < n; i++) out[i] = a[i] - b[i];
      else if (name === "multiply") for (let i = 0; i < n; i++) out[i] = a[i] * b[i];
      else if (c) for (let i = 0; i < n; i++) out[i] = a[i] === 0 ? c[i] : b[i];
      else if (b) for (let i = 0; i < n; i++) out[i] = f(a[i], b[i]);
      else for (let i = 0; i < n; i++) out[i] = f(a[i]);
      return name === "index" && out.includes(NaN);
    },

    fold(out, [a], name, n) {
      const f = named(name);
      for (let row = 0; row < out.length; row++) {
        let total = a[row * n];
        for (let i = row * n + 1; i < row * n + n; i++) total = name === "add" ? total + a[i] : f(total, a[i]);
        out[row] = total;
      }
    },

    scan(out, [a], name, n) {
      const f = named(name);
      for (let i = 0; i < a.length; i++) out[i] = i % n ? f(out[i - 1], a[i]) : a[i];
    },

    take(out, [a, places]) {
      for (let i = 0; i < out.length; i++) out[i] = places[i] >= 0 ? a[places[i]] : NaN;
    },

    put(out, [a, places, values], name) {
      const f = named(name);
      out.set(a);
      places.forEach((place, i) => (out[place] = f(out[place], values[i])));
      return places.includes(NaN);
    },

    /** Stable, with NaN last. */
    argsort(out, [a], n) {
      each(n, [a, out], (row, order) => {
        order.set([...row.keys()].sort((i, j) => row[i] - row[j] || +isNaN(row[i]) - +isNaN(row[j])));
      });
    },

    search(out, [sorted, values], right) {
      values.forEach((value, i) => {
        let [low, high] = [0, sorted.length];
        while (low < high) {
          const middle = (low + high) >> 1;
          if (sorted[middle] < value || (right && sorted[middle] === value) || isNaN(value)) low = middle + 1;
          else high = middle;
        }
        out[i] = low;
      });
    },

    /** The second matrix comes transposed. */
    matmul(out, [a, b], m, k, n) {
      for (let row = 0; row < out.length / n; row++) {
        const start = (row - (row % m)) / m * n;
        for (let j = 0; j < n; j++) out[row * n + j] = dot(a, row * k, b, (start + j) * k, k);
      }
    },

    /** Gaussian elimination with partial pivoting. After the solution come the pivots. */
    solve: (out, operands, n, k) =>
      each(n * n, [...operands, out], (a, b, x) => {
        for (let j = 0; j < n; j++) {
          let best = j;
          for (let i = j; i < n; i++) if (abs(a[i * n + j]) > abs(a[best * n + j])) best = i;
          swap(a, j * n, best * n, n);
          swap(b, j * k, best * k, k);
          const pivot = a[j * n + j];
          x[n * k + j] = best === j ? pivot : -pivot;
          for (let i = j + 1; pivot && i < n; i++) {
            const factor = a[i * n + j] / pivot;
            subtract(a, i * n + j, j * n + j, n - j, factor);
            subtract(b, i * k, j * k, k, factor);
          }
        }
        for (let i = n; i--; ) {
          for (let j = i + 1; j < n; j++) subtract(b, i * k, j * k, k, a[i * n + j]);
          for (let j = 0; j < k; j++) b[i * k + j] /= a[i * n + i];
        }
        const singular = k && x.includes(0, n * k);
        x.set(singular ? b.fill(NaN) : b);
        return singular;
      }),

    cholesky: (out, [all], n) =>
      each(n * n, [all, out], (a, lower) => {
        for (let i = 0; i < n; i++) {
          for (let j = 0; j <= i; j++) {
            const rest = a[i * n + j] - dot(lower, i * n, lower, j * n, j);
            if (i === j && !(rest > 0)) return lower.fill(NaN);
            lower[i * n + j] = i === j ? sqrt(rest) : rest / lower[j * n + j];
          }
        }
      }),

    /** Householder's reflections, with LAPACK's signs. Takes n columns, and gives R's n and then Q's k. */
    qr(out, [all], m, n, k) {
      each(m * n, [all, out], (a, made) => {
        made.fill(0).set(a);
        const reflect = (j, column) => {
          const factor = dot(a, j * m + j, made, column * m + j, m - j);
          for (let i = j; i < m; i++) made[column * m + i] -= factor * a[j * m + i];
        };
        for (let j = 0; j < min(m, n); j++) {
          // The column of `a` becomes the mirror's normal, of length √2.
          const at = j * m + j;
          const [head, tail] = [made[at], dot(made, at + 1, made, at + 1, m - j - 1)];
          const length = sqrt(head * head + tail) * (head < 0 ? -1 : 1);
          const scale = tail ? 1 / sqrt(length * (length + head)) : 0;
          for (let i = 0; i < m - j; i++) a[at + i] = scale * (i ? made[at + i] : head + length);
          for (let column = j; column < n; column++) reflect(j, column);
        }
        for (let column = 0; column < k; column++) {
          made[(n + column) * m + column] = 1;
          for (let j = min(column + 1, n); j--; ) reflect(j, n + column);
        }
      });
    },

    /** Turn pairs of n rows until their first m entries are at right angles. The other n ride along. */
    jacobi(out, [all], m, n) {
      const width = m + n;
      out.set(all);
      each(n * width, [out], (a) => {
        for (let sweep = 0, turned = true; turned && sweep < 30; sweep++) {
          turned = false;
          for (let p = 0; p < a.length; p += width) {
            for (let q = p + width; q < a.length; q += width) {
              const [pp, qq, pq] = [dot(a, p, a, p, m), dot(a, q, a, q, m), dot(a, p, a, q, m)];
              if (!(abs(pq) > 1e-15 * sqrt(pp) * sqrt(qq)) || min(pp, qq) < 1e-60 * max(pp, qq)) continue;
              const zeta = (qq - pp) / (2 * pq);
              const tan = (zeta < 0 ? -1 : 1) / (abs(zeta) + sqrt(1 + zeta * zeta));
              const cos = 1 / sqrt(1 + tan * tan);
              for (let i = 0; i < width; i++) {
                const x = a[p + i];
                const y = a[q + i];
                a[p + i] = cos * (x - tan * y);
                a[q + i] = cos * (y + tan * x);
              }
              turned = true;
            }
          }
        }
      });
    },
  };
})();
