// The playground's markup. A control's `name` is its key in the state; a button names an action.
{
  const icon = (path) => `<svg viewBox="0 0 24 24" aria-hidden="true">${path}</svg>`;
  const ICONS = {
    play: icon('<path class="pg-go" d="M8.5 5.5v13l10-6.5z"/><path class="pg-stop" d="M8 6h2v12H8zm6 0h2v12h-2z"/>'),
    step: icon('<path d="M7 7v10l7.5-5zM17.5 7v10"/>'),
    reset: icon('<path fill="none" d="M6 9a7 7 0 1 1-.5 5M5.5 4.5v5h5"/>'),
  };
  const round = (action, label) => `<button type="button" class="pg-round" data-action="${action}"
    data-part="${action}" aria-label="${label}" title="${label}">${ICONS[action]}</button>`;
  const button = (action, label) => `<button type="button" class="pg-button" data-action="${action}"
    data-part="${action}">${label}</button>`;
  const select = (key, label = PG.LABELS[key]) => `<label class="pg-field"><span>${label}</span><select name="${key}">
    ${[...PG.CHOICES[key]].map(([value, text]) => `<option value="${value}">${text}</option>`).join("")}
    </select></label>`;
  const slider = (key, [min, max, step] = PG.RANGES[key]) => `<label class="pg-field">
    <span>${PG.LABELS[key]} <b data-part="${key}" aria-hidden="true"></b></span>
    <input type="range" name="${key}" min="${min}" max="${max}" step="${step}"></label>`;
  const check = (key, label) => `<label class="pg-check"><input type="checkbox" name="${key}">${label}</label>`;
  const dataSet = ([id, label]) => `<label><input type="radio" name="data" value="${id}">
    <canvas data-thumbnail="${id}"></canvas>${label}</label>`;
  const brush = (value, label, name) => `<label><input type="radio" name="brush" value="${value}"
    aria-label="${name}" ${value ? "" : "checked"}><span>${label}</span></label>`;
  const [PLUS, MINUS] = ['<i class="pg-plus"></i>+1', '<i class="pg-minus"></i>−1'];

  /** Buttons at their limit stay focusable, so that the keyboard does not lose its place. */
  PG.stepper = (action, index, value, least, most, thing) => `<span class="pg-stepper">
    <button type="button" data-action="${action}" data-key="${index},-1" aria-label="Remove ${thing}"
      aria-disabled="${value <= least}">−</button>
    <button type="button" data-action="${action}" data-key="${index},1" aria-label="Add ${thing}"
      aria-disabled="${value >= most}">+</button></span>`;

  /** Fill `root`, and return its elements by their `data-part`. */
  PG.mount = (root) => {
    root.innerHTML = `
      <div class="pg-transport">
        ${round("play", "Play")}${round("step", "Train for one epoch")}${round("reset", "Reset to the first weights")}
        <p><span>Epoch</span><b data-part="epoch">0</b></p>${select("speed", "Epochs / s")}
      </div>
      <div class="pg-settings" role="group" aria-label="Training">
        ${["rate", "optimizer", "batch", "activation", "penalty", "strength"].map((key) => select(key)).join("")}
      </div>
      <div class="pg-data" role="group" aria-label="Data">
        <header><b>Data</b>${button("regenerate", "Regenerate")}</header>
        <div class="pg-sets" role="radiogroup" aria-label="Data set">${[...PG.CHOICES.data].map(dataSet).join("")}</div>
        ${slider("noise")}${slider("share")}
        <div class="pg-own">
          <div class="pg-field"><span>Add points on the map</span>
            <div class="pg-brush" role="radiogroup" aria-label="Add points on the map">
              ${brush(0, "Off", "Off")}${brush(1, PLUS, "Class +1")}${brush(-1, MINUS, "Class −1")}</div></div>
          <div>${check("alone", PG.LABELS.alone)}${button("clear", "Clear")}</div>
        </div>
      </div>
      <div class="pg-network" role="group" aria-label="Network">
        <header><b>Network</b><span class="pg-depth" data-part="depth"></span>${button("reseed", "New weights")}</header>
        <div class="pg-scroll"><div class="pg-diagram">
          <canvas data-part="links"></canvas><div class="pg-columns" data-part="columns"></div>
        </div></div>
        <p class="pg-legend" data-part="legend"><i class="pg-line pg-plus"></i>positive weight
          <i class="pg-line pg-minus"></i>negative. Select a neuron to edit its weights.</p>
        <fieldset class="pg-inspector" data-part="inspector" hidden></fieldset>
        <p class="pg-edits" data-part="edits" hidden><span data-part="edited"></span>${button("undo", "Undo edits")}</p>
      </div>
      <div class="pg-output" role="group" aria-label="Output">
        <header><b data-part="showing">Output</b><span class="pg-key">${PLUS}${MINUS}</span></header>
        <div class="pg-map" data-part="map" tabindex="0" role="application"
          aria-label="Map of the network's output. The arrow keys move a cross-hair, and Enter adds a point there.">
          <canvas data-part="heat" width="180" height="180"></canvas><canvas data-part="boundary"></canvas>
          <canvas data-part="points"></canvas><i class="pg-crosshair" data-part="crosshair"></i>
          <span class="pg-unseen" data-part="position" aria-live="polite"></span>
        </div>
        <div class="pg-losses">
          <p class="pg-train"><span><i class="pg-line"></i>Training loss</span><b data-part="train"></b></p>
          <p class="pg-test"><span><i class="pg-line"></i>Test loss</span><b data-part="test"></b></p>
        </div>
        <canvas class="pg-curves" data-part="curves" role="img" aria-label="Training and test loss by epoch"></canvas>
      </div>
      <div class="pg-views">
        ${check("test", '<i class="pg-hollow"></i>Test points')}${check("discrete", "Discretize")}${button("pin", "Pin this run")}
      </div>
      <div class="pg-status">
        <p class="pg-hint" role="status" data-part="hint"><b data-part="title"></b> <span data-part="advice"></span></p>
        <div class="pg-offers">
          ${button("remedy", "Try it")}${button("back", '↑ Back<span> to the text</span>')}
        </div>
        <p class="pg-pinned" data-part="pinned" tabindex="0" hidden></p>
      </div>`;
    return Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  };

  PG.showState = (root, parts, state) => {
    for (const control of root.querySelectorAll("[name]:not([name=brush])")) {
      const value = state[control.name];
      if (control.type === "checkbox") control.checked = value;
      else if (control.type === "radio") control.checked = control.value === value;
      else control.value = value;
    }
    root.querySelector("[name=strength]").disabled = state.penalty === "none";
    for (const key of Object.keys(PG.RANGES)) parts[key].textContent = PG.shown(key, state);
    parts.edits.hidden = !state.edits.length;
    parts.edited.textContent = `Weights set by you: ${state.edits.length}. Reset keeps them.`;
    parts.clear.ariaDisabled = !state.points.length;
  };
}
