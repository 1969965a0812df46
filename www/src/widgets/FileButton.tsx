import type { ComponentChildren } from "preact";

interface Props {
  multiple?: boolean;
  folder?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

export function takeFiles(input: HTMLInputElement): File[] {
  const files = [...(input.files ?? [])];
  // Cleared so that choosing the same file again counts as a change.
  input.value = "";
  return files;
}

export function FileButton({ multiple, folder, onFiles, children }: Props) {
  const take = (input: HTMLInputElement) => {
    const files = takeFiles(input);
    if (files.length > 0) onFiles(files);
  };
  return (
    <label class="button">
      {children}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}
