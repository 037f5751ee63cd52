/** How images reach the page. */

/** A spreadsheet copies a picture of its cells beside their text, which is the better source. */
function pastedImage(data: DataTransfer | null): File | undefined {
  const file = [...(data?.files ?? [])].find(({ type }) => type.startsWith("image/"));
  const text = data?.getData("text").trim();
  return !file || !text || text.includes(file.name) || /^\w+:\/\S+$/.test(text) ? file : undefined;
}

/** Calls `take` with each image that is pasted or dropped. */
export function hearImages(take: (file: File) => void, options?: AddEventListenerOptions): void {
  const hear = (event: Event, file: File | undefined): void => {
    // A field for a file takes what is dropped on it.
    if (!file || (event.target as Element).matches?.("[type=file]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    take(file);
  };
  const allow = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.addEventListener("paste", (it) => hear(it, pastedImage(it.clipboardData)), options);
  document.addEventListener("drop", (it) => hear(it, it.dataTransfer?.files[0]), options);
  document.addEventListener("dragover", allow, options);
}
