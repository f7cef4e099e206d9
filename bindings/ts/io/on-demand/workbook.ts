import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { fault } from "./fault.js";
import { type Rows, serve } from "./serve.js";

const mostUnpackedBytes = 5e8;

/** The sheets of an Excel workbook that hold anything. */
async function* sheetsOf(buffer: ArrayBuffer): AsyncGenerator<Rows> {
  const file = new Uint8Array(buffer);
  // Each part is unpacked into a buffer of the size that it declares, so a false size gains nothing.
  let total = 0;
  const isNeeded = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (!/\.xml(\.rels)?$/.test(name)) return false;
    total += originalSize;
    if (total <= mostUnpackedBytes) return true;
    throw fault("The workbook unpacks to more than the limit of 500 MB. Save the sheet as CSV.", {
      code: "TOO_LARGE",
    });
  };
  unzipSync(file, { filter: (part) => isNeeded(part) && false });
  total = 0;
  // The library would unpack large parts in workers of its own, which a page's policy may forbid.
  const stored = zipSync(unzipSync(file, { filter: isNeeded }), { level: 0 });
  for (const { sheet, data } of await readWorkbook(stored.buffer as ArrayBuffer)) {
    if (data.length > 0) yield { sheet, rows: data, fraction: 0 };
  }
}

serve(sheetsOf);
