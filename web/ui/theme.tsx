import { Icon } from "./icon.js";

const SAVED = "factlatch.theme";

/** With none saved, the page follows the system. */
export function applySavedTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(SAVED) ?? "";
}

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(SAVED) ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem(SAVED);
  else localStorage.setItem(SAVED, next);
  applySavedTheme();
}

export function ThemeButton() {
  return (
    <button type="button" class="quiet square" aria-label="Switch between light and dark" onClick={switchTheme}>
      <Icon name="theme" />
    </button>
  );
}
