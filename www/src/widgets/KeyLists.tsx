const KEYS: Record<string, [keys: string, effect: string][]> = {
  Player: [
    ["← →", "Previous or next step (also Page Up and Page Down)"],
    ["Home End", "First or last step"],
    ["Space P", "Play or pause"],
    ["[ ]", "Slower or faster"],
  ],
  Chart: [
    ["+ − 0", "Zoom in, zoom out or fit (also the wheel, and a double click)"],
    ["Shift+arrows", "Move a zoomed chart (also dragging)"],
  ],
  Graph: [
    ["↑ ↓", "Choose a task, once the graph has the focus"],
    ["Enter", "Edit the chosen task, or give it an edge"],
    ["N Delete", "Add a task, or remove what is chosen"],
  ],
  Table: [
    ["Arrows Tab", "Move between cells; Shift+arrows selects a block"],
    ["Enter F2", "Edit the cell; or just type over it"],
    ["Delete -", "The task cannot run on this machine"],
    ["Alt+arrows", "Move the task or the machine"],
    ["Ctrl+C Ctrl+V", "Copy or paste a block, or with no cell chosen paste a whole table"],
    ["Ctrl+Z Ctrl+Y", "Undo or redo"],
    ["Esc", "Cancel the edit, or leave the table"],
  ],
};

export function KeyLists() {
  return Object.entries(KEYS).map(([part, rows]) => <KeyList key={part} part={part} rows={rows} />);
}

function KeyList({ part, rows }: { part: string; rows: [string, string][] }) {
  return (
    <>
      <h3>Keys: {part.toLowerCase()}</h3>
      {rows.map(([keys, effect]) => (
        <p key={keys} class="key-row">
          <span>
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </span>
          {effect}
        </p>
      ))}
    </>
  );
}
