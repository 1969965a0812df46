import { saveFile } from "../app/files";

export function SaveInstead() {
  return (
    <button type="button" class="link" onClick={saveFile}>
      Save it as a file
    </button>
  );
}
