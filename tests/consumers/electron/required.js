// Loads the package's CommonJS build as require() would.
import { report, tour } from "./train.js";

const loaded = { exports: {} };
const source = await (await fetch("node.cjs")).text();
new Function("module", "exports", "__filename", source)(loaded, loaded.exports, "node.cjs");
report(await tour(loaded.exports, new URLSearchParams(location.search).get("files")));
