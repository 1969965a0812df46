/** What a student needs in order to use the page, for those who have no manual at hand. */

const GUIDE = {
  "Step through":
    "Choose a problem and an algorithm, and step forward. The pictures show the state after the step. The sentence and the table show why the algorithm chose it.",
  Compare: "Tick several algorithms to see them side by side on the same problem.",
  Practise:
    "Predict the algorithm’s next move, and the page checks your answer. Where there is a schedule, you can also build your own.",
  Experiment: "Run several algorithms on many problems, to see which is better on average.",
  "Your own problem":
    "Type over the table, paste cells from a spreadsheet, or drop a file on the page. Undo takes an edit back.",
  Homework:
    "Open your lecturer’s link, enter your id, and answer each question. Then hand in the file or the code that the page gives you.",
  "Your work":
    "The page keeps your work in this browser only. You find it under File, Recent. There you can also save it all as one file.",
  Definitions: "Point at a word with a dotted line under it to see what it means.",
};

export function Guide() {
  return (
    <>
      <h3>Using the page</h3>
      {Object.entries(GUIDE).map(([topic, advice]) => (
        <p key={topic} class="key-row">
          <strong>{topic}</strong>
          {advice}
        </p>
      ))}
    </>
  );
}
