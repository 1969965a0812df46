/** What an address with no fragment opens. */

import { useCallback, useMemo } from "preact/hooks";
import { enter } from "../../app/address";
import type { LabMenu, Screen, Surface } from "../../app/core";
import { menus, paintCover } from "../../app/core";
import { leftEarlier } from "../../app/door";
import { openFile } from "../../app/files";
import { startLesson } from "../../app/lesson";
import { course, passedIn } from "../../app/lessonPlace";
import { attempt } from "../../app/opening";
import { Canvas } from "../../widgets/Canvas";
import { DialogButton } from "../../widgets/DialogButton";
import { FileButton } from "../../widgets/FileButton";
import { HelpButton } from "../../widgets/Help";
import { Reading } from "../../widgets/Reading";
import { Shelf } from "../../widgets/Shelf";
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
          <DialogButton label="My problems" title="My problems">
            {(close) => <Shelf close={close} />}
          </DialogButton>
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

function Continue() {
  const all = useMemo(leftEarlier, []);
  return all.length === 0 ? null : (
    <p class="continue">
      {all.map(({ hash, title }, at) => (
        <a key={hash} class="button" href={hash}>
          <b>{at === 0 ? "Continue" : "Or your own"}</b> <span>{title}</span>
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
      <h2>A course in twelve short lessons</h2>
      <ol>
        {course.map(({ id, content }, at) => {
          const [passed, count] = [passedIn({ id, content }), content.paragraphs.length];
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
