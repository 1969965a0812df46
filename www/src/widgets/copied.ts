/** Copies the text, and says how that went. */
export async function copied(text: string, what: string): Promise<string> {
  const done = await navigator.clipboard?.writeText(text).then(
    () => `The ${what} is copied.`,
    () => undefined,
  );
  return done ?? `The browser would not copy it. Here is the ${what}: ${text}`;
}
