import { type Remote, wrap } from "comlink";
import { compiled } from "./core";
import type { Service } from "./worker";
import InlineWorker from "./worker?worker&inline";

export interface RunningWorker {
  service: Remote<Service>;
  end(): void;
}

export function startWorker(): RunningWorker {
  const worker = new InlineWorker();
  const service = wrap<Service>(worker);
  void service.start(compiled);
  return { service, end: () => worker.terminate() };
}

/** A worker for one job. WebAssembly never gives memory back, but ending its worker does. */
export async function inWorker<T>(job: (service: Remote<Service>) => Promise<T>): Promise<T> {
  const { service, end } = startWorker();
  try {
    return await job(service);
  } finally {
    end();
  }
}
