/** Runs the programs of ddcore/live/program.py. They are data: nothing here turns text into code. */
LIVE.evaluate = (() => {
  /** The inverse of `packed` in packing.py. */
  const unpacked = ([first, ...factors]) => {
    let all = Int32Array.from(first == null ? [] : [first]);
    for (const [lag, ...runs] of factors) {
      const [outer, inner] = [all, [0]];
      for (let run = 0; run < runs.length; run += 2) {
        for (let i = 0; i < runs[run]; i++) inner.push((inner.length < lag ? 0 : inner[inner.length - lag]) + runs[run + 1]);
      }
      all = new Int32Array(outer.length * inner.length);
      for (let i = 0, at = 0; i < outer.length; i++) for (let j = 0; j < inner.length; j++) all[at++] = outer[i] + inner[j];
    }
    return all;
  };

  const gather = (heap, { into, places, steps }, round) => {
    if (steps) for (let i = 0; i < into.length; i++) into[i] = heap[places[i] + round * steps[i]];
    else for (let i = 0; i < into.length; i++) into[i] = heap[places[i]];
  };

  const stepOf = ([name, settings, size, ...given]) => {
    const operands = given.map(([first, moves]) => {
      const places = unpacked(first);
      return { places, steps: moves && unpacked(moves), into: new Float64Array(places.length) };
    });
    return { kernel: LIVE.kernels[name], settings, operands, arrays: operands.map(({ into }) => into), out: new Float64Array(size) };
  };

  const loaded = ({ inputs, once, each, outputs, size, constants, words }) => {
    const heap = new Float64Array(size + constants.length);
    heap.set(constants, size);
    const ready = (loops) => loops.map(([rounds, ...body]) => ({ rounds, body: body.map(stepOf) }));
    const counts = inputs.map((input) => (Array.isArray(input) ? 1 : input));
    let at = counts.reduce((sum, count) => sum + count, 0);

    const run = (loops) => {
      let failed = false;
      for (const { rounds, body } of loops) {
        for (let round = 0; round < rounds; round++) {
          for (const { kernel, settings, operands, arrays, out } of body) {
            for (const operand of operands) gather(heap, operand, round);
            if (kernel(out, arrays, ...settings)) failed = true;
            heap.set(out, at);
            at += out.length;
          }
        }
      }
      return failed;
    };

    run(ready(once));
    const [start, loops] = [at, ready(each)];
    const results = Object.entries(outputs).map(([name, output]) => ({ ...output, name, places: unpacked(output.at) }));

    return (values) => {
      at = 0;
      inputs.forEach((input, i) => {
        const numbers = Array.isArray(input) ? [input.indexOf(values[i])] : [values[i] ?? NaN].flat(Infinity);
        heap.set(numbers.length === counts[i] ? numbers : Array(counts[i]).fill(NaN), at);
        at += counts[i];
      });
      at = start;
      const failed = run(loops);
      const read = ({ name, places, kind, ndim, blind }) => {
        const entry = (number) => (kind === "U" ? (words[number] ?? "") : kind === "b" && !isNaN(number) ? number !== 0 : number);
        const numbers = Array.from(places, (place) => entry(failed && blind ? NaN : heap[place]));
        return [name, ndim ? numbers : numbers[0]];
      };
      return Object.fromEntries(results.map(read));
    };
  };

  /** The latest few, by their text. A figure's panels share one, and its last result too. */
  const programs = new Map();

  /**
   * @param {{code: string}[]} rows The dataset that holds a program.
   * @param {...unknown} values One for each of its inputs.
   * @returns {Record<string, any>} Each result by its name: a number, or a flat array.
   */
  return ([{ code }], ...values) => {
    const program = programs.get(code) ?? { run: loaded(JSON.parse(code)) };
    programs.delete(code);
    if (programs.size > 11) programs.delete(programs.keys().next().value);
    programs.set(code, program);
    const key = JSON.stringify(values);
    if (program.key !== key) Object.assign(program, { key, results: program.run(values) });
    return program.results;
  };
})();
