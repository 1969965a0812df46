import { isAtDoor } from "../app/door";
import { saveFile } from "../app/files";
import { saveAllWork } from "../app/savedWork";
import { store } from "../app/store";

export const FAILURE =
  "Your latest work is not stored, because this browser’s storage is full or switched off. Save it as a file before you leave.";

/** Stands above every screen for as long as a write of the user's work has failed. */
export function StorageAlert() {
  return !store.hasFailed.value ? null : (
    <section class="banner storage-alert" role="alert">
      <p>{FAILURE}</p>
      <div class="buttons">
        {!isAtDoor.value && (
          <button type="button" onClick={saveFile}>
            Save this problem
          </button>
        )}
        <button type="button" onClick={saveAllWork}>
          Save all my work
        </button>
      </div>
    </section>
  );
}
