/** The key lives in this tab's session storage. A cookie would also go to every other port on the same host. */

const KEY = "factlatch.key";
const LINK = /^#key=(.+)$/;
const WAIT_FOR_TABS_MS = 120;

type Message = { readonly wanted: true } | { readonly key: string | null };

const otherTabs = new BroadcastChannel("factlatch.session");
const tell = (message: Message): void => otherTabs.postMessage(message);

export const currentKey = (): string | null => sessionStorage.getItem(KEY);

function keep(key: string | null): void {
  if (key === currentKey()) return;
  if (key === null) sessionStorage.removeItem(KEY);
  else sessionStorage.setItem(KEY, key);
  dispatchEvent(new Event("keychange"));
}

let refused = false;

/** Whether the last key was ended by the server, and not by signing out. */
export const wasRefused = (): boolean => refused;

export function signIn(key: string): void {
  refused = false;
  keep(key);
}

/** Forgets a key that the server has refused. Other tabs may hold a better one. */
export function forgetKey(): void {
  refused = true;
  keep(null);
}

export function signOut(): void {
  keep(null);
  tell({ key: null });
}

/** The link that `serve` prints has its key in the fragment, which a browser never sends. */
function takeKeyFromLink(): void {
  const [, key] = LINK.exec(location.hash) ?? [];
  if (!key) return;
  history.replaceState(null, "", "#/");
  signIn(key);
}

export async function startSession(): Promise<void> {
  otherTabs.onmessage = ({ data }: MessageEvent<Message>) => {
    const key = currentKey();
    if (!("wanted" in data)) {
      if (key === null || data.key === null) keep(data.key);
    } else if (key !== null) tell({ key });
  };
  addEventListener("hashchange", takeKeyFromLink);
  takeKeyFromLink();
  if (currentKey() !== null) return;
  // A link opened in a new tab starts with empty storage, so it asks the tabs that are open.
  tell({ wanted: true });
  await new Promise((resolve) => setTimeout(resolve, WAIT_FOR_TABS_MS));
}
