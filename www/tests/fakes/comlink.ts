/** Calls the worker's service on this thread, a moment later. */

let exposed: Record<string, (...given: unknown[]) => unknown>;

export function expose(service) {
  exposed = service;
}

const call = async (name, given) => {
  await new Promise(setImmediate);
  return exposed[name](...given);
};

export const wrap = () =>
  new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...given) =>
          call(name, given),
    },
  );
export const proxy = (value) => value;
export const transfer = (value) => value;
