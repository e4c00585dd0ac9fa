/** A drawing gone live: its pictures swap, and its parts dim or hide. It works on the page's own still. */
{
  const ID_PREFIX = "\ue000";
  let copies = 0;

  /** As ddcore/figures/drawings/frames.py marks a still. */
  const mark = (drawing, { highlight = [], hidden = [] }) => {
    for (const marked of dd.all("[data-dims]", drawing)) marked.removeAttribute("data-dims");
    drawing.toggleAttribute("data-dims", highlight.length > 0);
    for (const element of dd.all("[data-part], [data-joins]", drawing)) {
      const parts = element.dataset.joins ? JSON.parse(element.dataset.joins) : [element.dataset.part];
      element.toggleAttribute("data-lit", parts.every((part) => highlight.includes(part)));
      element.toggleAttribute("data-hidden", parts.some((part) => hidden.includes(part)));
    }
  };

  dd.kinds.drawings = class {
    /**
     * @param {dd.Figure} figure
     * @param {{options: Record<string, unknown[]>, frames: Record<string, string>[]}} reel
     */
    constructor(figure, reel) {
      this.figure = figure;
      this.reel = reel;
      this.prefix = `ddl${copies++}-`;
      this.frame = -1;
      if (!figure.picture.firstElementChild) figure.copyStill(figure.steps[0]);
      this.readouts = new dd.Readouts(figure);
      for (const readout of this.readouts.all) readout.texts = JSON.parse(readout.readings);
      this.ready = this.readouts.allow(({ texts }) => texts);
      this.show(figure.state, false);
      figure.element.dataset.live = "";
    }

    show(state, animate) {
      const { picture } = this.figure;
      const { options, frames } = this.reel;
      const frame = Object.entries(options).reduce((at, [name, list]) => at * list.length + Math.max(0, list.indexOf(state[name])), 0);
      for (const drawing of dd.all(":scope > .drawing:not(.fading)", picture)) {
        if (frames.length && frame !== this.frame) {
          const variant = drawing.classList.contains("narrow") ? "narrow" : "wide";
          if (animate) this.crossFade(drawing);
          drawing.innerHTML = frames[frame][variant].replaceAll(ID_PREFIX, `${this.prefix}${frame}${variant}-`);
        }
        mark(drawing, state);
      }
      this.frame = frame;
      this.readouts.write(({ show, texts }) => texts[options[show].indexOf(state[show])]);
      // A wide drawing scrolls in its box, and the lit part may be out of sight.
      const plate = picture.closest(".rigid");
      const lit = plate && dd.all("[data-lit]", picture).map((part) => part.getBoundingClientRect()).find(({ width }) => width);
      if (!lit) return;
      const { left, width } = plate.getBoundingClientRect();
      plate.scrollBy({ left: lit.left + lit.width / 2 - left - width / 2, behavior: animate ? "smooth" : "auto" });
    }

    /** @param {Element} drawing */
    crossFade(drawing) {
      const before = /** @type {Element} */ (drawing.cloneNode(true));
      before.classList.add("fading");
      this.figure.picture.append(before);
      before.animate({ opacity: [1, 0] }, { duration: 350, easing: "ease" }).onfinish = () => before.remove();
    }
  };
}
