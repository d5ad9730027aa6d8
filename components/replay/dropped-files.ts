const isDirectory = (entry: FileSystemEntry | null): entry is FileSystemDirectoryEntry =>
  entry?.isDirectory === true;

/** Returns the files at or below `entry`, omitting any that cannot be read. */
async function collectFiles(entry: FileSystemEntry): Promise<File[]> {
  if (!isDirectory(entry))
    return new Promise((resolve) =>
      (entry as FileSystemFileEntry).file(
        (file) => resolve([file]),
        () => resolve([]),
      ),
    );
  const reader = entry.createReader();
  const batches: File[][][] = [];
  // `readEntries` returns one batch per call, and an empty batch at the end.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve) =>
      reader.readEntries(resolve, () => resolve([])),
    );
    if (children.length === 0) return batches.flat(2);
    batches.push(await Promise.all(children.map(collectFiles)));
  }
}

/** Must be called during the `drop` event, after which the browser empties `items`. */
export async function collectDroppedFiles({ items }: DataTransfer): Promise<File[]> {
  const groups = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return isDirectory(entry) ? collectFiles(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(groups)).flat();
}
