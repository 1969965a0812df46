import { readFileSync } from "node:fs";

export function report(what, samples, unit = "ms") {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.round(share * (sorted.length - 1))].toFixed(1);
  console.log(`| ${what} | ${at(0.5)} ${unit} | ${at(1)} ${unit} |`);
}

/** The most memory that the page's process, workers included, has held, and Chromium's own code in that. Linux only. */
export async function reportMemory(browser, size) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const megabytes = (id, key) =>
    Number(new RegExp(`${key}:\\s+(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) * 0.001024;
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const [{ id }] = renderers.toSorted((a, b) => megabytes(b.id, "VmHWM") - megabytes(a.id, "VmHWM"));
  report(`Peak resident memory, ${size}`, [megabytes(id, "VmHWM")], "MB");
  report("Of that, Chromium's own mapped files", [megabytes(id, "RssFile")], "MB");
}
