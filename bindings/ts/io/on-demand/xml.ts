// Turns GraphML and GEXF into the JSON that the engine reads, with each edge on the line that it came from.
// The parser reads no DTD, so there are no external entities, and none that expand.
import { SaxesParser } from "saxes";
import { fault } from "./fault.js";

type Attributes = Record<string, string | undefined>;

/** A node or an edge whose end tag is still to come. */
interface Element {
  tag: string;
  depth: number;
  line: number;
  own: Attributes;
  /** A name, its value, the next name, and so on. The engine takes the first value of a name. */
  values: string[];
}

/** What `<key>` and `<attribute>` declare. */
interface Declared {
  name: string;
  scope: string;
  fallback?: string;
}

const deepest = 200;
const mostValues = 2 * 20_000;
const longestText = 16 << 20;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON escapes exactly these.
const needsEscapes = /["\\\0-\x1f]/;
/** As JSON.stringify, which takes a fifth of the whole time if it is called for every id and value. */
const quoted = (text: string) => (needsEscapes.test(text) ? JSON.stringify(text) : `"${text}"`);

export class XmlGraph {
  format: "graphml" | "gexf" | undefined;
  readonly #parser = new SaxesParser();
  readonly #declared = new Map<string, Declared>();
  readonly #defaults: Declared[] = [];
  readonly #open: Element[] = [];
  /** Whether edges are directed by default, in each graph that is open. */
  readonly #directions: boolean[] = [];
  #directed: boolean | undefined;
  #depth = 0;
  #lastTagEnd = 0;
  #written = 0;
  #scope = "";
  #lastDeclared: Declared | undefined;
  /** Takes the text of the element that is open, at its end. */
  #capture: { depth: number; text: string; name: string } | undefined;
  #json = "";
  #jsonLine = 1;
  #list = "";

  constructor() {
    const addText = (text: string) => {
      if (this.#capture?.depth === this.#depth) this.#capture.text += text;
    };
    this.#parser.on("opentag", ({ name, attributes }) =>
      this.#openTag(name.slice(name.indexOf(":") + 1), attributes),
    );
    this.#parser.on("closetag", ({ name }) => this.#closeTag(name));
    this.#parser.on("text", addText);
    this.#parser.on("cdata", addText);
    this.#parser.on("error", ({ message }) => {
      const reason = message.replace(/^\d+:\d+: |\.$/g, "");
      const advice = reason.includes("entity")
        ? " Write & as &amp;. Entities that a DOCTYPE declares are never expanded."
        : "";
      this.#fail(
        `is not well-formed XML: ${reason}.${reason.startsWith("unclosed") ? " The file may be cut short." : advice}`,
      );
    });
  }

  get line(): number {
    return this.#parser.line;
  }

  /** Takes the next text, or null at the end, and gives the JSON that it completes. */
  write(text: string | null): string {
    this.#parser.write(text);
    this.#written += text?.length ?? 0;
    if (this.#written - this.#lastTagEnd > longestText)
      this.#fail("has a tag or a text past the limit of 16 MB.", "TOO_LARGE");
    if (text === null) {
      if (this.#directed === undefined) throw fault("The XML holds no graph.");
      // Both formats allow parallel edges.
      this.#json += `${this.#list && "]"},"multigraph":true,"links":[]}`;
    }
    const json = this.#json;
    this.#json = "";
    return json;
  }

  #fail(problem: string, code?: "TOO_LARGE"): never {
    throw fault(`Line ${this.line} ${problem}`, code ? { line: this.line, code } : { line: this.line });
  }

  #openTag(tag: string, own: Attributes): void {
    const depth = ++this.#depth;
    this.#lastTagEnd = this.#parser.position;
    if (depth > deepest) this.#fail(`nests elements deeper than the limit of ${deepest}.`, "TOO_LARGE");
    const element = this.#open.at(-1);
    if (depth === 1) {
      if (tag !== "graphml" && tag !== "gexf") this.#fail("starts XML that is neither GraphML nor GEXF.");
      this.format = tag;
    } else if (this.#capture && this.#capture.depth < depth) {
      // Anything may be inside a value. yEd keeps its labels there.
      if (/^(Node|Edge)Label$/.test(tag)) this.#capture = { depth, text: "", name: "label" };
    } else if (tag === "data") {
      const name = element?.depth === depth - 1 ? this.#nameOf(element.tag, own.key) : "";
      this.#capture = { depth, text: "", name };
    } else if (tag === "node" || tag === "edge") {
      if (this.#directions.length > 0) this.#open.push({ tag, depth, line: this.line, own, values: [] });
    } else if (tag === "attvalue") {
      if (element && element.values.length > mostValues)
        this.#fail("gives one element more than the limit of 20,000 values.", "TOO_LARGE");
      // Of a value that changes over time the last counts, and of a weight the largest.
      const name = this.#nameOf(element?.tag ?? "", own.for ?? own.id);
      const isLarger = (text: string, at: number) =>
        element?.values[at - 1] === name && Number(text) > Number(own.value);
      if (name !== "weight" || !element?.values.some(isLarger))
        element?.values.unshift(name, own.value ?? "");
    } else {
      this.#openRareTag(tag, own);
    }
  }

  #openRareTag(tag: string, own: Attributes): void {
    if (tag === "graph") {
      const directed = (own.edgedefault ?? own.defaultedgetype) === "directed";
      if (this.#directions.push(directed) > 1) return;
      if (this.#directed !== undefined) this.#fail("starts a second graph. Save each in a file of its own.");
      this.#directed = directed;
      this.#json += `{"directed":${directed}`;
    } else if (tag === "attributes") {
      this.#scope = own.class ?? "node";
    } else if (tag === "key" || tag === "attribute") {
      const name = own["attr.name"] ?? own.title ?? (own["yfiles.type"] ? "" : (own.id ?? ""));
      const scope = tag === "key" ? (own.for ?? "all") : this.#scope;
      // GEXF's edges have a weight of their own, which an attribute of that name replaces.
      this.#lastDeclared = {
        name: scope === "edge" && name.toLowerCase() === "weight" && tag !== "key" ? "weight" : name,
        scope,
      };
      this.#declared.set(tag === "key" ? (own.id ?? "") : `${scope} ${own.id}`, this.#lastDeclared);
    } else if (tag === "default") {
      this.#capture = { depth: this.#depth, text: "", name: "" };
    } else if (tag === "hyperedge") {
      this.#fail("has a hyperedge. Save each as a node with an edge to each of its ends.");
    }
  }

  #nameOf(scope: string, id = ""): string {
    return this.#declared.get(this.format === "gexf" ? `${scope} ${id}` : id)?.name ?? id;
  }

  #closeTag(tag: string): void {
    const depth = this.#depth--;
    this.#lastTagEnd = this.#parser.position;
    const capture = this.#capture;
    const element = this.#open.at(-1);
    if (capture?.depth === depth) {
      const text = capture.text.trim();
      const isLabel = capture.name === "label" && tag.endsWith("Label");
      if (!element && tag.endsWith("default") && this.#lastDeclared)
        this.#defaults.push({ ...this.#lastDeclared, fallback: text });
      if (capture.name && text) element?.values.push(capture.name, text);
      // The rest of the value that held the label is passed over.
      this.#capture =
        isLabel && element && depth > element.depth + 1
          ? { depth: element.depth + 1, text: "", name: "" }
          : undefined;
    } else if (element?.depth === depth) {
      this.#open.pop();
      this.#add(element);
    } else if (!capture && /(^|:)graph$/.test(tag)) {
      this.#directions.pop();
    }
  }

  #add({ tag, line, own, values }: Element): void {
    if (own.label) values.push("label", own.label);
    if (own.weight) values.push("weight", own.weight);
    // networkx writes an attribute called "type" where GEXF has the direction.
    const isDirection = /^(directed|undirected|mutual)$/i.test(own.type ?? "");
    if (own.kind || (own.type && !isDirection && tag === "edge"))
      values.push("relation", (own.kind ?? own.type) as string);
    for (const { name, scope, fallback = "" } of this.#defaults) {
      if (scope === tag || scope === "all") values.push(name, fallback);
    }
    let members = "";
    for (let at = 0; at < values.length; at += 2) {
      members += `${at > 0 ? "," : ""}${quoted(values[at] as string)}:${quoted(values[at + 1] as string)}`;
    }
    const { id, source, target } = own;
    const lacks = tag === "node" ? !id && "id" : (!source && "source") || (!target && "target");
    if (lacks) throw fault(`The ${tag} on line ${line} has no ${lacks}.`, { line });

    const list = tag === "node" ? "nodes" : "links";
    this.#json += list === this.#list ? "," : `${this.#list && "]"},"${list}":[`;
    this.#list = list;
    if (line > this.#jsonLine) this.#json += "\n".repeat(line - this.#jsonLine);
    this.#jsonLine = Math.max(line, this.#jsonLine);
    if (tag === "node") {
      this.#json += `{"key":${quoted(id as string)},"attributes":{${members}}}`;
      return;
    }
    const stated = this.format !== "gexf" ? own.directed : isDirection ? own.type?.toLowerCase() : undefined;
    const directed = stated === undefined ? this.#directions.at(-1) : /^(directed|true|1)$/.test(stated);
    if (directed !== this.#directed)
      members = `"${directed ? "directed" : "undirected"}":true${members && ","}${members}`;
    this.#json += `[${quoted(source as string)},${quoted(target as string)}${members && `,{${members}}`}]`;
  }
}
