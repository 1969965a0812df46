import { useEffect, useRef } from "preact/hooks";
import { downloadPicture } from "../../app/download";
import { isDark } from "../../widgets/Canvas";
import { useSize } from "../../widgets/useSize";

interface Props {
  title: string;
  /** Tells it from others of the same title. */
  name?: string;
  draw(width: number): Element;
}

/** Charts are drawn one to a task, so that a redraw of them all never holds the page up. */
let queue: Promise<unknown> = Promise.resolve();

export function ChartCard({ title, name, draw }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box).value;
  const [label, dark] = [name ? `${title}, by ${name}` : title, isDark.value];
  useEffect(() => {
    let isWanted = width > 0;
    queue = queue.then(async () => {
      if (!isWanted) return;
      await new Promise((resume) => setTimeout(resume));
      if (isWanted) box.current?.replaceChildren(draw(width));
    });
    return () => {
      isWanted = false;
    };
  }, [draw, width, dark]);
  const save = (format: "svg" | "png") => {
    const chart = box.current?.firstElementChild;
    if (chart) void downloadPicture(new XMLSerializer().serializeToString(chart), label, format);
  };
  return (
    <section class="card chart-card" aria-label={label}>
      <div class="card-head">
        <h2>{title}</h2>
        <div class="buttons">
          {(["svg", "png"] as const).map((format) => (
            <button
              type="button"
              class="quiet"
              title={`Save as ${format.toUpperCase()}`}
              onClick={() => save(format)}
            >
              {format.toUpperCase()}
            </button>
          ))}
        </div>
      </div>
      <div ref={box} role="img" aria-label={`${label}. The table has the figures.`} />
    </section>
  );
}
