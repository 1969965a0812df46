/** "≈ 1.33" for "4/3", and nothing for what is no fraction. */
export function decimalOf(text: string | null | undefined): string | undefined {
  const [, above, below] = /^(\d+)\/(\d+)$/.exec(text ?? "") ?? [];
  const value = Number(above) / Number(below);
  return above ? `≈ ${value.toFixed(value < 1 ? 3 : value < 100 ? 2 : 1)}` : undefined;
}
