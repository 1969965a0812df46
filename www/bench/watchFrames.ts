/** Runs in the page. Keeps each frame's work: all its callbacks, until their canvases are turned into pixels. */
export function watchFrames() {
  const [request, painted] = [requestAnimationFrame, new Set()];
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    clearRect.apply(this, box);
    painted.add(this);
  };
  window.work = new Map();
  window.requestAnimationFrame = (callback) =>
    request((frame) => {
      const began = performance.now();
      painted.clear();
      callback(frame);
      for (const context of painted) context.getImageData(0, 0, 1, 1);
      if (painted.size > 0) work.set(frame, (work.get(frame) ?? 0) + performance.now() - began);
    });
}
