/** What an address with no fragment opens. */

import { useCallback } from "preact/hooks";
import { enter, goTo } from "../../app/address";
import type { LabMenu, Screen, Surface } from "../../app/core";
import { menus, paintCover } from "../../app/core";
import { openFile } from "../../app/files";
import { startLesson } from "../../app/lesson";
import { course, passedIn } from "../../app/lessonPlace";
import { attempt } from "../../app/opening";
import { placeOf, recentProblems } from "../../app/recent";
import { Canvas } from "../../widgets/Canvas";
import { FileButton } from "../../widgets/FileButton";
import { HelpButton } from "../../widgets/Help";
import { Reading } from "../../widgets/Reading";
import { showRecent } from "../../widgets/Recent";
import { PuzzleCard } from "./Puzzle";

export function Door() {
  const failed = attempt.value?.report.error ? attempt.value : undefined;
  return (
    <>
      <header class="top">
        <h1>Schedlab</h1>
        <p class="motto">Multiprocessor scheduling, one decision at a time</p>
        <div class="actions">
          <FileButton onFiles={([file]) => file && openFile(file)}>Open file</FileButton>
          <button type="button" onClick={showRecent}>
            Recent
          </button>
          <HelpButton />
        </div>
      </header>
      <main class="door">
        {failed && <Reading shown={failed} />}
        <Continue />
        <PuzzleCard />
        <nav class="covers" aria-label="Labs">
          {menus.labs.map((lab) => (
            <Cover key={lab.kind} lab={lab} />
          ))}
        </nav>
        <Lessons />
      </main>
    </>
  );
}

/** The latest problem, and the latest that was the user's own, which a look at an example must not push out. */
function Continue() {
  const [latest] = recentProblems.value;
  const own = recentProblems.value.find(({ isOwn }) => isOwn);
  const all = [...new Set([latest, own])].filter((each) => each !== undefined);
  const goOn = (id: string) => (event: MouseEvent) => {
    event.preventDefault();
    void goTo(placeOf(id));
  };
  return all.length === 0 ? null : (
    <p class="continue">
      {all.map(({ id, value }, at) => (
        <a key={id} class="button" href={placeOf(id).hash} onClick={goOn(id)}>
          <b>{at === 0 ? "Continue" : "Or your own"}</b> <span>{value.title || "Your problem"}</span>
        </a>
      ))}
    </p>
  );
}

function Cover({ lab }: { lab: LabMenu }) {
  const paint = useCallback(
    (screen: Screen, surface: Surface) => paintCover(screen, surface, lab.kind),
    [lab],
  );
  return (
    <button type="button" class="card" onClick={() => enter(lab)}>
      <span class="canvas-box" aria-hidden="true">
        <Canvas label={lab.name} paint={paint} />
      </span>
      <strong>{lab.name}</strong>
      <span>{lab.question}</span>
    </button>
  );
}

function Lessons() {
  return (
    <section class="card lessons">
      <h2>A course in thirteen short lessons</h2>
      <ol>
        {course.map(({ id, content }, at) => {
          const passed = passedIn({ id, content }).length;
          const count = content.paragraphs.length;
          return (
            <li key={id}>
              <button type="button" class="link" onClick={() => startLesson(id, content)}>
                {at + 1}. {content.title}
                {passed > 0 && <small>{passed < count ? `${passed} of ${count}` : "done"}</small>}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
