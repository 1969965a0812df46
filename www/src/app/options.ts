/** The labs' own ways of showing, by their fields in a link. See `LabPage.options`. */

import { signal } from "@preact/signals";

export const options = signal<Record<string, string>>({});

export function setOption(name: string, value: string) {
  options.value = { ...options.value, [name]: value };
}
