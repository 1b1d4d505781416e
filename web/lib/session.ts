/** The key lives in this tab's session storage. A cookie would also go to every other port on the same host. */

const KEY = "factlatch.key";
/**
 * Names the browser's sign-in, in the storage that all tabs share, and again beside each tab's key. Signing out
 * removes it, which also ends the key of a tab that hears no message because it is closed or at another site.
 */
const SESSION = "factlatch.session";
const LINK = /#key=(\S+)$/;
const WAIT_FOR_TABS_MS = 120;

type Message = { readonly wanted: true } | { readonly key: string; readonly session: string | null };

const otherTabs = new BroadcastChannel(SESSION);
const tell = (message: Message): void => otherTabs.postMessage(message);

export function currentKey(): string | null {
  const session = localStorage.getItem(SESSION);
  return session !== null && session === sessionStorage.getItem(SESSION) ? sessionStorage.getItem(KEY) : null;
}

function keep(key: string, session: string): void {
  sessionStorage.setItem(KEY, key);
  sessionStorage.setItem(SESSION, session);
  dispatchEvent(new Event("keychange"));
}

function drop(): void {
  sessionStorage.removeItem(KEY);
  sessionStorage.removeItem(SESSION);
  dispatchEvent(new Event("keychange"));
}

function dropIfSignedOut(): void {
  if (currentKey() !== null || sessionStorage.getItem(KEY) === null) return;
  dispatchEvent(new Event("signout"));
  drop();
}

let refused = false;

/** Whether the last key was ended by the server, and not by signing out. */
export const wasRefused = (): boolean => refused;

export function signIn(key: string): void {
  refused = false;
  const session = localStorage.getItem(SESSION) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  localStorage.setItem(SESSION, session);
  keep(key, session);
}

/** Forgets a key that the server has refused. Other tabs may hold a better one. */
export function forgetKey(): void {
  refused = true;
  drop();
}

export function signOut(): void {
  localStorage.removeItem(SESSION);
  dropIfSignedOut();
}

/** The link that `serve` prints has its key in the fragment, which a browser never sends. */
export const keyInLink = (link: string): string | undefined => LINK.exec(link)?.[1];

function takeKeyFromLink(): void {
  const key = keyInLink(location.hash);
  if (!key) return;
  history.replaceState(null, "", "#/");
  signIn(key);
}

function hear({ data }: MessageEvent<Message>): void {
  const [key, session] = [currentKey(), localStorage.getItem(SESSION)];
  if ("wanted" in data) {
    if (key !== null) tell({ key, session });
  } else if (key === null && session !== null && session === data.session) keep(data.key, session);
}

export async function startSession(): Promise<void> {
  otherTabs.onmessage = hear;
  // Back may bring the page out of the browser's cache, as it was drawn before the sign-out.
  for (const event of ["storage", "pageshow"]) addEventListener(event, dropIfSignedOut);
  addEventListener("hashchange", takeKeyFromLink);
  dropIfSignedOut();
  takeKeyFromLink();
  if (currentKey() !== null) return;
  // A link opened in a new tab starts with empty storage, so it asks the tabs that are open.
  tell({ wanted: true });
  await new Promise((resolve) => setTimeout(resolve, WAIT_FOR_TABS_MS));
}
