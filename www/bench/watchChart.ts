/** Runs in the page. Keeps the time from a key press, a release or opening, until a chart is drawn and laid out. */
export function watchChart(label) {
  let pressed = 0;
  let settle = (_time) => {};
  const arm = () => {
    window.drawn = new Promise((resolve) => {
      settle = resolve;
    });
  };
  arm();
  const onKey = (event) => {
    pressed = event.timeStamp;
    arm();
  };
  addEventListener("keydown", onKey, true);
  addEventListener("pointerup", onKey, true);
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    clearRect.apply(this, box);
    // The last is the released page's name for a simulation's curve.
    const watched = label ? [label] : ["Gantt chart", "Load imbalance over time", "Curves over time"];
    if (!watched.includes(this.canvas.ariaLabel)) return;
    // After the components' own microtasks: force the layout, and have the canvas turned into pixels.
    const measure = async () => {
      for (let turn = 0; turn < 5; turn++) await null;
      if (window.awaited && !document.querySelector(window.awaited)) return;
      document.body.getBoundingClientRect();
      this.getImageData(0, 0, 1, 1);
      settle(performance.now() - pressed);
    };
    measure();
  };
}
