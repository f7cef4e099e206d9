// Runs in the page for other-browsers.spec.js: does what a user would, and reports what it saw.
const errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));

const patienceMilliseconds = 40_000;

async function until(awaited, look) {
  for (const end = Date.now() + patienceMilliseconds; Date.now() < end; ) {
    const found = look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`Waited in vain for ${awaited}. The page says: ${document.body.textContent}`);
}

const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (list) => all(`[aria-label="${list}"] li`).map((item) => item.textContent.trim());
const shows = (text) => until(`"${text}"`, () => document.body.textContent.includes(text));
const settled = () => until("the map", () => document.querySelector('[aria-label="Map"][aria-busy="false"]'));

const button = (name) => all("button:enabled").find(({ textContent }) => textContent.trim().startsWith(name));
const press = async (name) => (await until(`the button "${name}"`, () => button(name))).click();

/** Returns whether the page took the event. */
function drag(type, files) {
  const event = new Event(type, { cancelable: true });
  return !dispatchEvent(Object.assign(event, { dataTransfer: { types: ["Files"], files } }));
}

const drop = (...files) => drag("drop", files);

async function save(name) {
  const link = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      resolve(this);
    };
  });
  await press(name);
  const { href, download } = await link;
  const content = await (await fetch(href)).blob();
  return new File([content], download, { type: content.type });
}

async function journey() {
  const ids = [..."abc"].flatMap((team) => [..."01234567"].map((member) => team + member));
  const edges = ids.flatMap((a) =>
    ids.filter((b) => a < b && (a[0] === b[0] || a[1] + b[1] === "00")).map((b) => [a, b]),
  );
  await shows("Choose a file");
  await until("the page to take files", () => drag("dragover", []));
  drop(
    new File([`node,label\n${ids.map((id) => `${id},team ${id[0]}`).join("\n")}`], "teams.csv"),
    new File([`source,target\n${edges.join("\n")}`], "cliques.csv"),
  );
  await shows("Describes 24");
  await press("Train");
  await settled();
  const legend = texts("Legend");

  const search = document.getElementById("search");
  search.value = "B4";
  search.dispatchEvent(new Event("input"));
  await shows("1 node found");
  search.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  await shows("Likely missing links");
  await shows("Most similar");
  const similar = texts("Most similar")
    .map(([team]) => team)
    .join("");
  // After a slow training, as on a busy machine, the page waits to be asked for this score.
  button("Score on hidden edges")?.click();
  await shows("Suggested links");

  const table = await (await save("Save table")).text();
  const work = await save("Save the whole work");
  drop(new File(['<graphml><graph><edge source="x" target="y"/></graph></graphml>'], "other.graphml"));
  await shows("2 nodes, 1 edge");
  drop(work);
  await shows("24 nodes");
  await settled();
  return {
    legend,
    similar,
    tableRows: table.trim().split("\n").length,
    reopensWhole: (await (await save("Save table")).text()) === table,
    picture: (await save("Save map")).type,
    drawing: document.body.textContent.includes("needs WebGL")
      ? "without WebGL"
      : `with WebGL, isolated: ${crossOriginIsolated}`,
  };
}

const outcome = await journey().catch((error) => ({ failure: String(error) }));
const collector = new URLSearchParams(location.search).get("collector");
location.href = `${collector}?${new URLSearchParams({ outcome: JSON.stringify({ errors, ...outcome }) })}`;
