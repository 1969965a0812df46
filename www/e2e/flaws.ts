/** Runs in the page: the text that is cut off, or that lies on other text. What a scroll bar reaches is not cut off. */
export function flaws() {
  const found = [];
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const collide = (all, mayMeet = () => false) =>
    all.forEach((a, at) => {
      for (const b of all.slice(0, at))
        if (meet(a, b) && !mayMeet(a, b)) found.push(`“${a.text}” lies on “${b.text}”`);
    });

  /** The part of a line of text that its ancestors leave in view. */
  function inView(node, { left, right, top, bottom, height }) {
    // Letters do not fill their line.
    const box = { text: node.data.trim(), left, right, top: top + height / 5, bottom: bottom - height / 5 };
    for (let part = node.parentElement; part !== document.body; part = part.parentElement) {
      const [style, frame] = [getComputedStyle(part), part.getBoundingClientRect()];
      if (style.display === "contents") continue;
      box.isPinned ||= style.position === "sticky";
      const mayShorten = style.textOverflow === "ellipsis" && !/^[≈\d.,/%]+$/.test(box.text);
      for (const [overflow, low, high] of [
        [style.overflowX, "left", "right"],
        [style.overflowY, "top", "bottom"],
      ]) {
        if (box.right <= box.left || box.bottom <= box.top) return box;
        const isOut = box[low] < frame[low] - 1 || box[high] > frame[high] + 1;
        if (isOut && overflow === "visible" && part.matches(".card"))
          found.push(`“${box.text}” is off its card`);
        if (overflow === "visible") continue;
        if (isOut && overflow === "hidden" && !mayShorten) found.push(`“${box.text}” is cut off`);
        [box[low], box[high]] = [Math.max(box[low], frame[low]), Math.min(box[high], frame[high])];
      }
    }
    return box;
  }

  const [lines, walker, range] = [
    [],
    document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT),
    new Range(),
  ];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const isFolded = node.parentElement.matches("details:not([open])");
    if (
      !node.data.trim() ||
      isFolded ||
      !node.parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    )
      continue;
    range.selectNode(node);
    lines.push(...[...range.getClientRects()].map((rect) => inView(node, rect)));
  }
  collide(lines, (a, b) => a.isPinned || b.isPinned);

  for (const canvas of document.querySelectorAll("canvas")) {
    const [own, card] = [canvas, canvas.closest(".card, main")].map((part) => part.getBoundingClientRect());
    if (own.height < 20 || own.bottom > card.bottom + 1 || own.right > card.right + 1)
      found.push(`${canvas.ariaLabel} has no room`);
    collide(canvas.labels ?? []);
    for (const { text, left, right, top, bottom } of canvas.labels ?? [])
      if (left < -1 || top < -1 || right > canvas.clientWidth + 1 || bottom > canvas.clientHeight + 1)
        found.push(`“${text}” is off its picture`);
  }
  for (const field of document.querySelectorAll("input[type=text]"))
    if (field.scrollWidth > field.clientWidth + 1 && /^[\d.]+$/.test(field.value))
      found.push(`“${field.value}” does not fit its field`);
  for (const table of document.querySelectorAll(".sheet-box, .scroller"))
    if (table.checkVisibility() && table.clientHeight < Math.min(table.scrollHeight, 72))
      found.push("a table has no rows");
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  return found;
}
