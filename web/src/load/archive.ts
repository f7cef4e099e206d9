// ZIP archives, with checksums.
import {
  BlobReader,
  BlobWriter,
  configure,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";

// The page may start no worker from a URL. The library works in chunks, so the page stays responsive.
configure({ useWebWorkers: false });

/** The most that the engine could read. */
const largestEntry = 2 ** 32;

export const entryNames = async (archive: Blob) =>
  (await new ZipReader(new BlobReader(archive)).getEntries()).map(({ filename }) => filename);

/** Stores the entries as they are: vectors hardly compress. */
export async function pack(entries: Map<string, Blob>, signal: AbortSignal): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/octet-stream"), { level: 0, signal });
  for (const [name, content] of entries) await writer.add(name, new BlobReader(content));
  return writer.close();
}

/** Gives a function from an entry's name to its content. It rejects for one that is missing or damaged. */
export async function unpack(archive: Blob, signal: AbortSignal): Promise<(name: string) => Promise<Blob>> {
  const entries = await new ZipReader(new BlobReader(archive)).getEntries();
  return async (name) => {
    const entry = entries.find(({ filename }) => filename === name);
    if (!entry || entry.directory) throw new Error(`${name} is missing`);
    if (entry.uncompressedSize > largestEntry) throw new Error(`${name} is larger than 4 GB`);
    return entry.getData(new BlobWriter(), { checkSignature: true, signal });
  };
}
