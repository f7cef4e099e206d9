import { which } from "./process.js";

/** How to launch the system's Chromium. Without one, Playwright looks for the one it installs. */
export const chromiumOptions = {
  executablePath: process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome"),
};
