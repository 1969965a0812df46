/** A subcube is its lowest address, and the bits at which its pattern has stars. */
export type Subcube = [base: number, stars: number];

/** Returns `undefined` unless the text is a whole pattern for a cube of this dimension. */
export function readPattern(text: string, dimension: number): Subcube | undefined {
  const symbols = text.replace(/\s/g, "").replace(/x/gi, "*");
  if (symbols.length !== dimension || !/^[01*]+$/.test(symbols)) return undefined;
  const bitsOf = (wanted: string) =>
    [...symbols].reduce((bits, symbol) => 2 * bits + Number(symbol === wanted), 0);
  return [bitsOf("1"), bitsOf("*")];
}

export function writePattern([base, stars]: Subcube, dimension: number): string {
  const symbol = (bit: number) => ((stars >> bit) & 1 ? "*" : (base >> bit) & 1);
  return Array.from({ length: dimension }, (_, at) => symbol(dimension - 1 - at)).join("");
}

/** Gives the smallest subcube that holds both. */
export function spanning(one: Subcube, other: Subcube): Subcube {
  const stars = one[1] | other[1] | (one[0] ^ other[0]);
  return [one[0] & ~stars, stars];
}

/**
 * Gives what is lit after a click. A processor stretches the subcube to reach it, so two opposite corners pick any
 * subcube. A click within the subcube starts afresh, and a click on the very same one puts it out.
 */
export function afterClick(lit: Subcube | undefined, clicked: Subcube): Subcube | undefined {
  if (!lit) return clicked;
  if (lit[0] === clicked[0] && lit[1] === clicked[1]) return undefined;
  const stretched = spanning(lit, clicked);
  return clicked[1] === 0 && stretched[1] !== lit[1] ? stretched : clicked;
}
