import { render } from "preact";
import { messageOf } from "./format.js";
import { isolate, loadEngine } from "./start.js";
import { App } from "./ui/app.js";

try {
  await isolate();
  await loadEngine();
  render(<App />, document.body);
} catch (error) {
  render(
    <p class="notice error" role="alert">
      The page did not load completely ({messageOf(error)}). Reload it to try again.
    </p>,
    document.body,
  );
}
