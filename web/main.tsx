import { render } from "preact";
import { App } from "./app.js";
import { keepFocusNear } from "./lib/focus.js";
import { startSession } from "./lib/session.js";
import { applySavedTheme } from "./ui/theme.js";

// A view is drawn after its data has come, which is too late for the browser to restore its place.
history.scrollRestoration = "manual";
applySavedTheme();
addEventListener("click", keepFocusNear, { capture: true });
await startSession();
render(<App />, document.body);
