export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface Route {
  readonly view: string;
  readonly id: string | undefined;
  readonly query: Readonly<Record<string, string>>;
}

export function queryString(query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** A "%" that starts no escape was typed as part of the id. */
function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

/** Routes are in the fragment, so a search's terms stay out of the logs of whatever serves the page. */
export function currentRoute(): Route {
  const [, view = "", id, query] = /^#\/([^/?]*)(?:\/([^?]+))?(\?.*)?$/.exec(location.hash) ?? [];
  return { view, id: id && decoded(id), query: Object.fromEntries(new URLSearchParams(query)) };
}

export const linkTo = (path: string, query?: Query): string => `#/${path}${queryString(query)}`;

export function goTo(path: string, query?: Query): void {
  location.hash = linkTo(path, query);
}
