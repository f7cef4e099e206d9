import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, gzipSync } from "node:zlib";
import { csvTable, embed, exportFormats, loadEmbedding, update } from "node2vec-wasm";
import { randomSource } from "./support/random.js";

const fixture = (name) => new URL(`../fixtures/embeddings/${name}`, import.meta.url);
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());
const loadable = Object.keys(exportFormats).filter((format) => exportFormats[format].loadable);

/** A safetensors file as docs/formats.md lays it out, written without the package. */
function safetensors(ids, values, metadata = {}) {
  const names = Buffer.from(ids.map((id) => `${JSON.stringify(id)}\n`).join(""));
  const floats = Buffer.from(Float32Array.from(values).buffer);
  const end = floats.length;
  const header = Buffer.from(
    JSON.stringify({
      __metadata__: { format: "node2vec-wasm", version: "1", report: "{}", ...metadata },
      ids: { dtype: "U8", shape: [names.length], data_offsets: [end, end + names.length] },
      untrained: { dtype: "I32", shape: [0], data_offsets: [0, 0] },
      vectors: { dtype: "F32", shape: [ids.length, values.length / ids.length], data_offsets: [0, end] },
    }),
  );
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, floats, names]);
}

const embeddingOf = (ids, values = ids.flatMap((_, row) => [row + 0.5, -0.25])) =>
  loadEmbedding(safetensors(ids, values));

function assertSame(actual, expected) {
  assert.deepEqual(actual.ids, expected.ids);
  assert.equal(actual.dimensions, expected.dimensions);
  assert.ok(
    Buffer.from(actual.vectors.buffer).equals(Buffer.from(expected.vectors.buffer)),
    "the bits differ",
  );
}

test("every loadable format gives back the same bits, for any finite floats, gzipped or not", async () => {
  const random = randomSource(1);
  for (const [rows, dimensions] of [
    [1, 2],
    [3, 7],
    [5, 1024],
    [9000, 67],
  ]) {
    const bits = Uint32Array.from({ length: rows * dimensions }, () => random() * 2 ** 32);
    const values = new Float32Array(bits.buffer).map((x, at) =>
      at % 2 && Number.isFinite(x) ? x : random() - 0.5,
    );
    const original = await embeddingOf(
      Array.from({ length: rows }, (_, row) => `é${row}`),
      values,
    );
    for (const format of loadable) {
      const file = await original.export(format);
      assert.equal(file.type, exportFormats[format].mediaType);
      assertSame(await loadEmbedding(file), original);
      assertSame(await loadEmbedding(gzipSync(await bytesOf(file), { level: 1 })), original);
    }
  }
});

test("text has the fewest digits that give the same float, at any thread count", async () => {
  const embedding = await embeddingOf(["a", "b"], [0.1, -2, 1 / 3, 0, 1e-7, 3.4028235e38]);
  for (const threads of [1, 3]) {
    const text = await (await embedding.export("word2vec", { threads })).text();
    assert.equal(text, "2 3\na 0.1 -2 0.33333334\nb 0 1e-07 3.4028235e+38\n");
  }
});

const bareIds = [
  "007",
  "7",
  "__proto__",
  "😀",
  '"',
  '"a"',
  '"a',
  "a,b",
  "a;1;2;3",
  "#",
  "%",
  "=1+1",
  "'=1+1",
  "'",
  "-1",
  "1.5",
  "id",
  "nan",
  "\\",
];
const spacedIds = ["New York", " a", "a ", "a\tb", "a\nb", "a\r\nb", "\t=1", " =1", "\ufeffa", "\u2028", ""];

test("ids come back exactly, wherever they stand in the file", async () => {
  for (const format of loadable) {
    const ids = format.startsWith("word2vec") ? bareIds : [...bareIds, ...spacedIds];
    for (let turn = 0; turn < ids.length; turn++) {
      const turned = [...ids.slice(turn), ...ids.slice(0, turn)];
      for (const some of [turned, turned.slice(0, 1)]) {
        const original = await embeddingOf(some);
        assertSame(await loadEmbedding(await original.export(format)), original);
      }
    }
  }
});

test("a format that cannot hold an id says so, and names one that can", async () => {
  for (const [format, id] of [
    ["word2vec", "New York"],
    ["word2vec-binary", "a\nb"],
    ["projector-metadata", "a\tb"],
    ["npz", "a\0"],
    ["csv", "\ud800"],
  ]) {
    const embedding = await embeddingOf(["fine", id]);
    await assert.rejects(embedding.export(format), (error) => {
      assert.equal(error.code, "INVALID_INPUT");
      assert.ok(error.message.includes(JSON.stringify(id)));
      assert.match(error.message, /"safetensors"/);
      return true;
    });
    assertSame(await loadEmbedding(await embedding.export("safetensors")), embedding);
  }
});

test("CSV keeps formulas as text, and leaves numbers and plain words alone", async () => {
  const embedding = await embeddingOf(["=1+1", "-5"]);
  assert.equal(await (await embedding.export("csv")).text(), "id,v0,v1\n'=1+1,0.5,-0.25\n-5,1.5,-0.25\n");
  assert.equal(
    csvTable([
      ["+A1", "@x", "-2+3", " =1", "a;=1"],
      ['say "hi"', "'tis", -1.5, true, undefined],
    ]),
    `'+A1,'@x,'-2+3,' =1,"a;'=1"\n"say ""hi""",'tis,-1.5,true,\n`,
  );
});

test("the Projector's files have one line per node and no header", async () => {
  const embedding = await embeddingOf(["a", "New York"]);
  assert.equal(await (await embedding.export("projector-vectors")).text(), "0.5\t-0.25\n1.5\t-0.25\n");
  assert.equal(await (await embedding.export("projector-metadata")).text(), "a\nNew York\n");
});

test("npz is a zip archive of the ids and the vectors as NumPy arrays", async () => {
  const embedding = await embeddingOf(["a", "b😀c"]);
  const zip = await bytesOf(await embedding.export("npz"));
  const arrays = {};
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50; ) {
    const name = zip.toString("utf8", at + 46, at + 46 + zip.readUInt16LE(at + 28));
    const npy = zip
      .subarray(zip.readUInt32LE(at + 42) + 30 + name.length)
      .subarray(0, zip.readUInt32LE(at + 24));
    assert.equal(crc32(npy), zip.readUInt32LE(at + 16));
    const start = 10 + npy.readUInt16LE(8);
    assert.equal(start % 64, 0);
    arrays[name] = {
      header: npy.toString("latin1", 0, start),
      data: new Uint8Array(npy.subarray(start)).buffer,
    };
    at += 46 + name.length;
  }
  assert.match(arrays["vectors.npy"].header, /^\x93NUMPY.*'<f4'.*False.*\(2, 2,\)/s);
  assert.deepEqual(new Float32Array(arrays["vectors.npy"].data), embedding.vectors);
  assert.match(arrays["ids.npy"].header, /'<U4'.*\(2,\)/);
  assert.equal(String.fromCodePoint(...new Uint32Array(arrays["ids.npy"].data)), "a\0\0\0b😀c\0");
});

test("a file of format version 1 loads, as it must in every later release", async () => {
  const embedding = await loadEmbedding(fixture("version-1.safetensors"));
  assert.deepEqual(embedding.ids, ["007", 'New "York"\n', "😀", "alone"]);
  assert.deepEqual(embedding.vectors, Float32Array.of(0.1, -2, 3e-9, 4, 5, 6, -7.5, 8, 1 / 3, 0, 0, 0));
  const report = { method: "node2vec", options: { p: 0.25, seed: 7, tied: false }, untrained: ["alone"] };
  assert.deepEqual(embedding.report, report);
  assert.deepEqual((await loadEmbedding(await embedding.export("safetensors"))).report, report);
});

test("a file of release 0.2.0 keeps its record of the edges", async () => {
  const embedding = await loadEmbedding(fixture("version-1-fingerprints.safetensors"));
  const ring = Array.from({ length: 48 }, (_, at) => [at >> 1, ((at >> 1) + 1 + (at & 1)) % 24]);
  const after = await update(embedding, [...ring, [0, 12]]);
  assert.deepEqual([after.report.update.changed, after.report.update.retrained], [2, undefined]);
  // This node had only features.
  assert.deepEqual(after.vector(24), embedding.vector(24));
});

test("only an updatable file tells anything of the edges, and none holds the features", async () => {
  const features = ["a", "b", "c", "d"].map((id) => ({ id, town: id < "c" ? "Secretville" : "Elsewhere" }));
  const embedding = await embed("a b\nb c\nc d", { features, dimensions: 4 });
  const tensorsOf = async (options) => {
    const bytes = Buffer.from(await (await embedding.export("safetensors", options)).arrayBuffer());
    assert.ok(!bytes.includes("Secretville"));
    return Object.keys(JSON.parse(bytes.subarray(8, 8 + bytes.readUInt32LE(0))));
  };
  assert.deepEqual(await tensorsOf(), ["__metadata__", "vectors", "untrained", "ids"]);
  assert.ok((await tensorsOf({ updatable: true })).includes("fingerprints"));
  await assert.rejects(embedding.export("csv", { updatable: true }), /needs the safetensors format/);
  const plain = await loadEmbedding(await embedding.export("safetensors"));
  await assert.rejects(plain.export("safetensors", { updatable: true }), /needs a record of the edges/);
});

test("gensim's files load with the values that it saved", async () => {
  for (const name of ["gensim.txt", "gensim.bin", "gensim-no-header.txt", "pandas.csv"]) {
    const embedding = await loadEmbedding(fixture(name));
    assert.deepEqual(embedding.ids, ["a", "Zürich", "007"]);
    assert.deepEqual(embedding.vectors, Float32Array.of(0.1, -2, 3e-9, 0, 0, 0, -7.5, 8, 1 / 3));
    assert.deepEqual(embedding.report, { untrained: ["Zürich"] });
  }
});

test("tables load as spreadsheets, pandas and R save them", async () => {
  const expected = await embeddingOf(["a", "b"], [0.5, -1, 2, 0.25]);
  for (const text of [
    "a,0.5,-1\nb,2,0.25",
    "\ufeffID, x, y\r\n\r\na, 0.5, -1\r\nb, +2, 2.5E-1\r\n,,\r\n",
    "id;x;y\na;0,5;-1\nb;2;0,25\n",
    'id,x,y\na,"0,5",-1\nb,2,"0,25"\n',
    "Vectors of 2024,,\n\ngene,x,y,\na,0.5,-1,\nb,2,0.25,\n",
    "id,v1,v0,cluster\na,-1,0.5,3\nb,0.25,2,\n",
    ",0,1\na,0.5,-1\nb,2,0.25\n",
    ",id,0,1\n0,a,0.5,-1\n1,b,2,0.25\n",
    "x\ty\tnode\n0.5\t-1\ta\n2\t0.25\tb\n",
    '"","V1","V2"\n"a",0.5,-1\n"b",2,0.25\n',
    'id,embedding\na,"[0.5, -1]"\nb,"[2, 0.25]"\n',
    ',vector,node\n0,"[ 0.5\n -1. ]",a\n1,[2 0.25],b\n',
    "a\t[0.5,-1]\nb\t[2,0.25]\n",
    "# made today\n2 2 \ra  0.5 -1 \rb\t2\t0.25 \r",
  ]) {
    assertSame(await loadEmbedding(text), expected);
  }
  const western = Buffer.from("Zürich,1,5\n", "latin1");
  await assert.rejects(loadEmbedding(western), /`encoding`/);
  assert.deepEqual((await loadEmbedding(western, { encoding: "windows-1252" })).ids, ["Zürich"]);
});

test("GloVe's words keep their quotes and their spaces", async () => {
  const ids = ["the", '"', '"a"', ". . .", ",", "at name@example.com"];
  assert.deepEqual((await loadEmbedding(ids.map((id) => `${id} 0.5 -0.25\n`).join(""))).ids, ids);
});

test("a spreadsheet's row of totals is skipped, and a node called Total is kept", async () => {
  const table = "id,v0,v1\na,0.254,1.5\nb,0.5,-0.25\n";
  assert.deepEqual((await loadEmbedding(`${table}Total,0.75,1.25\n`)).ids, ["a", "b"]);
  assert.deepEqual((await loadEmbedding(`${table}Total,0.75,0.5\n`)).ids, ["a", "b", "Total"]);
  assert.deepEqual((await loadEmbedding(`${table}c,0.754,1.25\n`)).ids, ["a", "b", "c"]);
});

test("a first row that may be a header or a vector is for the caller to decide", async () => {
  const text = "gene,0,1\na,0.5,0.25\n";
  await assert.rejects(loadEmbedding(text), { code: "AMBIGUOUS_INPUT", message: /`header`/ });
  assert.deepEqual((await loadEmbedding(text, { header: true })).ids, ["a"]);
  assert.deepEqual((await loadEmbedding(text, { header: false })).ids, ["gene", "a"]);
});

test("a faulty text file is refused, with the line at fault", async () => {
  for (const [text, message, line] of [
    ["2 2\na 1 2\nb 3\n", /2 fields in place of 3/, 3],
    ["2 2\na 0.123456\nb 0.123456\n", /2 fields in place of 3/, 2],
    ["2 2\na 1 2\nb 5 3 4\n", /4 fields in place of 3/, 3],
    ["2 2\na 1 2\na 3 4\n", /repeats the id "a"/, 3],
    ["2 2\na nan 2\nb 3 4\n", /"nan" in place of a finite/, 2],
    ["1 2\na 1 2\nb 3 4\n", /past the 1 vector/, 3],
    ["3 2\na 1 2\nb 3 4\n", /cut short/, undefined],
    ["id,x,y\na,1,1e39\n", /finite/, 2],
    ["id,x,y\na,1,oops\nb,3,4\n", /"oops" in place of a number/, 2],
    ["id,x,y\na,1\nb,3,4\n", /2 fields in place of 3/, 2],
    ["id,x,y\na,,\nb,3,4\n", /1 field in place of 3/, 2],
    ["id,x,y\na,1,2\n,3,4\n", /no id/, 3],
    ["a,1,oops\nb,3,4\n", /"oops"/, 1],
    ["a,1\nb,3,4\n", /fields in place of/, 2],
    ["source,target\na,b\n", /not an id followed by/, 2],
    ["", /no vectors/, undefined],
    ["0 128\n", /no vectors/, undefined],
    ["out/vectors.txt", /looks like a path/, undefined],
  ]) {
    await assert.rejects(loadEmbedding(text), { code: "INVALID_INPUT", message, line }, JSON.stringify(text));
  }
});

test("a binary file that is cut short anywhere is refused", async () => {
  const embedding = await embeddingOf(["a", "bb", "ccc"]);
  for (const [format, optional] of [
    ["safetensors", 0],
    ["word2vec-binary", 1],
  ]) {
    const file = await bytesOf(await embedding.export(format));
    for (let length = 0; length < file.length - optional; length++) {
      const message = length > 9 ? /cut short/ : /./;
      await assert.rejects(loadEmbedding(file.subarray(0, length)), { code: "INVALID_INPUT", message });
    }
  }
});

test("newer, foreign, oversized and unsound binary files are refused", async () => {
  const binary = readFileSync(fixture("gensim.bin"));
  const recounted = (header) => Buffer.concat([Buffer.from(header), binary.subarray(3)]);
  for (const [file, message] of [
    [safetensors(["a"], [1, 2], { version: "2" }), /version 2.*Update/],
    [safetensors(["a"], [1, 2], { format: "pt" }), /not written by/],
    [safetensors(["a", "b"], [1, 2, 3, Number.NaN]), /"b".*not finite/],
    [safetensors(["a", "a"], [1, 2, 3, 4]), /repeats the id "a"/],
    [recounted("2 3"), /goes on after the 2 vectors/],
    [recounted("99999999999 3"), /limits/],
    [await (await embeddingOf(["a"])).export("npz"), /zip archive/],
  ]) {
    await assert.rejects(loadEmbedding(file), { name: "Node2VecError", message });
  }
});

test("a damaged file loads or is refused, and never crashes", async () => {
  const random = randomSource(2);
  const embedding = await embeddingOf(["a", "b", "c"]);
  for (const format of loadable) {
    const file = await bytesOf(await embedding.export(format));
    for (let trial = 0; trial < 200; trial++) {
      const damaged = Buffer.from(file);
      damaged[Math.floor(random() * file.length)] = random() * (trial % 2 ? 256 : 64);
      await loadEmbedding(damaged).then(
        ({ ids, dimensions, vectors }) => assert.equal(vectors.length, ids.length * dimensions),
        (error) => assert.match(error.code, /_INPUT$|^TOO_LARGE$/),
      );
    }
  }
});

test("an unknown format is an error that suggests the near miss", async () => {
  const embedding = await embeddingOf(["a"]);
  await assert.rejects(embedding.export("safetensor"), { code: "INVALID_OPTION", message: /"safetensors"/ });
  await assert.rejects(embedding.export(), { code: "INVALID_OPTION", message: /word2vec-binary/ });
});

test("exports and loads report progress, and can be cancelled", async () => {
  const ids = Array.from({ length: 40_000 }, (_, row) => `n${row}`);
  const embedding = await embeddingOf(ids, new Float32Array(ids.length * 32).fill(0.25));
  const cancelled = (start) => {
    const controller = new AbortController();
    const onProgress = ({ fraction }) => fraction > 0 && controller.abort("enough");
    return assert.rejects(start({ signal: controller.signal, onProgress }), (reason) => reason === "enough");
  };
  for (const format of Object.keys(exportFormats)) {
    await cancelled((control) => embedding.export(format, control));
    if (!exportFormats[format].loadable) continue;
    const file = await embedding.export(format);
    await cancelled((control) => loadEmbedding(file, control));
  }
});
