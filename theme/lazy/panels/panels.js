/** Panels of any kinds. Each gets a box of its own, and goes live there as if it were the whole figure. */
dd.kinds.panels = class {
  /** @param {dd.Figure} figure */
  constructor(figure, { sizes, panels }) {
    const { picture } = figure;
    if (!picture.firstElementChild) figure.copyStill(figure.steps[0]);
    const stills = Object.keys(sizes).map((variant) => [variant, [...picture.querySelector(`:scope > .${variant}`).children]]);
    const boxes = panels.map((panel, index) => {
      const box = Object.assign(document.createElement("div"), { className: "panel" });
      for (const [variant, drawings] of /** @type {[string, Element[]][]} */ (stills)) {
        const shares = panel.boxes[variant].map((length, side) => `${(100 * length) / sizes[variant][side % 2]}%`);
        ["left", "top", "width", "height"].forEach((side, at) => box.style.setProperty(`--${variant}-${side}`, shares[at]));
        for (const name of ["x", "y", "width", "height"]) drawings[index].removeAttribute(name);
        drawings[index].classList.add("drawing", variant);
        box.append(drawings[index]);
      }
      return box;
    });
    picture.replaceChildren(...boxes);
    figure.element.dataset.live = "";

    this.panels = panels.flatMap(({ kind, chart }, index) => {
      const isOwn = ({ dataset: { show } }) => !show || panels.findIndex((panel) => panel.names.includes(show)) === index;
      const part = Object.assign(Object.create(figure), {
        picture: boxes[index],
        set: figure.set.bind(figure),
        tied: (selector) => figure.tied(selector).filter(isOwn),
      });
      return kind ? [new dd.kinds[kind](part, chart)] : [];
    });
    this.ready = Promise.all(this.panels.map(({ ready }) => ready));
  }

  show(state, animate) {
    return Promise.all(this.panels.map((panel) => panel.show(state, animate)));
  }
};
