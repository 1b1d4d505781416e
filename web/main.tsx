import { render } from "preact";
import { App } from "./app.js";
import { startSession } from "./lib/session.js";
import { applySavedTheme } from "./ui/theme.js";

applySavedTheme();
await startSession();
render(<App />, document.body);
