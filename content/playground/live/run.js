// The page's side of training: the run that the reader watches, and the hints' trials.
PG.startWorker = (onAnswer) => {
  const source = `(${PG.worker})((${PG.engine})())`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  worker.onmessage = ({ data }) => onAnswer(data);
  return worker;
};

/** What a worker needs to train under `state`, and to map the answers over `places`. */
PG.job = (state, points, places) => {
  const [train, test, { x: grid }] = [points.train, points.test, places].map((some) => PG.examples(some, state.inputs));
  return { state, train, test, grid, regression: PG.isRegression(state.data) };
};

/** Trains copies from their first weights, one at a time and out of sight. */
PG.Trials = class {
  #results = new Map();
  #running = "";
  #worker;

  constructor(onResult) {
    this.onResult = onResult;
  }

  /** The last snapshot of the set-up's trial. If there is none yet, ask again after `onResult`. */
  of(state) {
    const key = PG.serialize({ ...state, ...PG.DISPLAY });
    if (this.#results.has(key) || this.#running) return this.#results.get(key);
    this.#running = key;
    this.#worker ??= PG.startWorker((snapshot) => {
      this.#results.set(this.#running, snapshot);
      this.#running = "";
      this.onResult();
    });
    this.#worker.postMessage({ job: PG.job(state, PG.points(state), []), restart: true, trial: true, epochs: PG.TRIAL_EPOCHS });
  }
};

/** Feeds a worker, and keeps it to the chosen speed. */
PG.Run = class {
  playing = false;
  visible = true;
  /** The latest answer from the worker; null while it belongs to an earlier set-up. */
  snapshot = null;
  #worker;
  #version = 0;
  #unanswered = 0;
  #owed = 0; // epochs that the clock or the step button has earned, and the worker has not yet done
  #stepping = false;
  #frame = 0;

  constructor(onSnapshot) {
    this.#worker = PG.startWorker((data) => {
      this.#unanswered--;
      if (data.version === this.#version) {
        const done = data.epoch - (this.snapshot?.epoch ?? 0);
        this.#owed = data.diverged ? 0 : Math.max(this.#owed - done, 0);
        this.snapshot = data;
        if (data.diverged) this.playing = false;
        onSnapshot();
      }
      if (this.#stepping) this.#catchUp();
    });
  }

  /** Train on `points` under `state` from now on, from the first weights if `restart`.
   * `changed` says that training goes on differently, and `edit` sets one weight on the way. */
  configure(state, points, { restart, changed, edit }) {
    this.speed = state.speed;
    this.trainable = state.inputs.length > 0 && points.train.length > 0;
    this.playing &&= this.trainable;
    if (restart) [this.snapshot, this.#version, this.#owed] = [null, this.#version + 1, 0];
    this.#stepping &&= this.trainable;
    this.#send({ job: { ...PG.job(state, points, PG.GRID), version: this.#version }, restart, changed, edit });
  }

  step() {
    this.playing = false;
    if (!this.trainable) return;
    this.#owed = this.#stepping ? this.#owed + 1 : 1;
    this.#stepping = true;
    this.#catchUp();
  }

  /** Steps that come faster than their pictures, as from a held key, go to the worker together. */
  #catchUp() {
    if (this.#owed && !this.#unanswered) this.#send({ epochs: this.#owed });
  }

  play() {
    this.playing = this.trainable;
    cancelAnimationFrame(this.#frame);
    [this.#owed, this.#stepping] = [0, false];
    let before = performance.now();
    const tick = (now) => {
      if (!this.playing) return;
      // A slow machine falls behind by a tenth of a second at most, and does not rush afterwards.
      const earned = this.visible ? (this.speed * Math.max(now - before, 0)) / 1000 : 0;
      this.#owed = Math.min(this.#owed + earned, 1 + this.speed / 10);
      before = now;
      // Each answer costs a picture, so at high speeds ask on every other frame only.
      const due = this.#owed >= Math.max(1, Math.floor(this.speed / 40));
      if (due && !this.#unanswered) this.#send({ epochs: Math.floor(this.#owed) });
      this.#frame = requestAnimationFrame(tick);
    };
    tick(before);
  }

  #send(request) {
    this.#unanswered++;
    this.#worker.postMessage(request);
  }
};
