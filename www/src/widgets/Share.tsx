/** A link to what is on screen, as text, as a QR code or as a frame for a course page. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { renderSVG } from "uqr";
import { algorithmId, algorithms } from "../app/choice";
import { svgAddress } from "../app/download";
import { saveFile } from "../app/files";
import { heading, narrowedIds } from "../app/framing";
import { type Link, writeLink } from "../app/link";
import { mode } from "../app/mode";
import { outside } from "../app/outside";
import { currentLink } from "../app/place";
import { kept } from "../app/store";
import { Embedding } from "../modes/figure/Embedding";
import { copied } from "./copied";
import { Form } from "./Form";

/** What the largest QR code holds. */
const QR_BYTES = 2900;

const isLocal =
  location.protocol === "file:" || /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(location.hostname);

const givenAddress = kept<string | null>("public address", null);
const publicAddress = () => (isLocal ? givenAddress.value : (location.href.split("#")[0] ?? ""));

export function Share() {
  const link = currentLink();
  if (link.problem?.type === "stored") {
    return (
      <>
        <p class="lead">This problem is too large for a link. Send it as a file.</p>
        <button type="button" class="primary" onClick={saveFile}>
          Save the file
        </button>
      </>
    );
  }
  return <WithAddress>{(base) => <Links link={link} base={base} />}</WithAddress>;
}

/** Its children are given the address at which others find the page. */
export function WithAddress({ children }: { children(base: string): ComponentChildren }) {
  const [isAsking, setAsking] = useState(publicAddress() === null);
  if (isAsking) return <AddressForm onDone={() => setAsking(false)} />;
  return (
    <>
      {children(publicAddress() || (location.href.split("#")[0] ?? ""))}
      {isLocal && (
        <button type="button" class="quiet" onClick={() => setAsking(true)}>
          Change the page’s public address
        </button>
      )}
    </>
  );
}

function AddressForm({ onDone }: { onDone(): void }) {
  const [text, setText] = useState(publicAddress() ?? "");
  const take = (address: string) => {
    givenAddress.value = address.trim().split("#")[0] ?? "";
    onDone();
  };
  const submit = () => {
    take(text);
  };
  return (
    <Form onSubmit={submit}>
      <p>
        This copy runs on your computer, so a link to it is no use to others. Where can they find the page?
      </p>
      <label class="stacked">
        Public address
        <input
          type="url"
          required
          pattern="https?://.+"
          placeholder="https://example.edu/schedlab/"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="buttons end">
        <button type="button" onClick={() => take("")}>
          Link to this copy
        </button>
        <button type="submit" class="primary">
          Use this address
        </button>
      </div>
    </Form>
  );
}

function Links({ link, base }: { link: Link; base: string }) {
  const title = useSignal(heading.value.title ?? "");
  const note = useSignal(heading.value.note ?? "");
  const menu = useSignal(narrowedIds.value);
  const practises = useSignal(mode.value === "practise");
  const showsCode = useSignal(false);
  const showsFigure = useSignal(false);
  const said = useSignal("");
  const shown = practises.value
    ? { mode: "practise", exercise: link.cursor.exercise }
    : { ...link.cursor, mode: link.cursor.mode?.replace("practise", "step") };
  const cursor = {
    ...shown,
    title: title.value || undefined,
    note: note.value || undefined,
    menu: menu.value?.join(","),
  };
  const address = base + writeLink({ ...link, cursor });
  const copy = (text: string, what: string) => async () => {
    said.value = await copied(text, what);
  };
  const tick = (id: string) => {
    menu.value = menu.value?.includes(id)
      ? menu.value.filter((each) => each !== id)
      : [...(menu.value ?? []), id];
  };
  const fits = address.length <= QR_BYTES;
  if (showsFigure.value) {
    const back = () => {
      showsFigure.value = false;
    };
    return <Embedding link={{ ...link, cursor }} base={base} onBack={back} />;
  }
  return showsCode.value ? (
    <>
      <img class="qr" alt="The link as a QR code" src={svgAddress(renderSVG(address, { border: 3 }))} />
      <button
        type="button"
        autofocus
        onClick={() => {
          showsCode.value = false;
        }}
      >
        Back
      </button>
    </>
  ) : (
    <>
      <label class="stacked">
        Title
        <input
          type="text"
          value={title}
          onInput={(event) => {
            title.value = event.currentTarget.value;
          }}
        />
      </label>
      <label class="stacked">
        Note
        <input
          type="text"
          value={note}
          onInput={(event) => {
            note.value = event.currentTarget.value;
          }}
        />
      </label>
      <label class="tick">
        <input
          type="checkbox"
          checked={practises}
          onChange={() => {
            practises.value = !practises.value;
          }}
        />{" "}
        Open in Practise
      </label>
      <label class="tick">
        <input
          type="checkbox"
          checked={Boolean(menu.value)}
          onChange={() => {
            menu.value = menu.value ? undefined : [algorithmId.value];
          }}
        />{" "}
        Offer only some algorithms
      </label>
      {menu.value && (
        <ol class="ticks" aria-label="Algorithms to offer">
          {algorithms.value.map(({ id, name }) => (
            <li key={id}>
              <label class="tick">
                <input
                  type="checkbox"
                  checked={id === algorithmId.value || menu.value?.includes(id)}
                  disabled={id === algorithmId.value}
                  onChange={() => tick(id)}
                />{" "}
                {name}
              </label>
            </li>
          ))}
        </ol>
      )}
      <label class="stacked">
        Link
        <input type="text" readOnly value={address} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="buttons end">
        <button
          type="button"
          onClick={() => {
            showsFigure.value = true;
          }}
        >
          Embed as a figure…
        </button>
        <button
          type="button"
          disabled={!fits}
          onClick={() => {
            showsCode.value = true;
          }}
        >
          QR code
        </button>
        <button type="button" class="primary" onClick={copy(address, "link")}>
          Copy the link
        </button>
      </div>
      <p class="remark said" role="status">
        {said.value ||
          (outside.value.length > 0
            ? "The schedules that you opened are not in the link."
            : fits
              ? ""
              : "The link is too long for a QR code.")}
      </p>
    </>
  );
}
