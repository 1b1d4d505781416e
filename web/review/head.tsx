import type { ComponentChildren } from "preact";
import { DEFAULT_PROFILE } from "../../src/audit/outcomes.js";
import type { Me } from "../lib/api.js";
import { goTo, type Route } from "../lib/route.js";
import { Segments, Select } from "../ui/controls.js";

export interface ReviewProps {
  readonly me: Me;
  readonly route: Route;
}

const VIEWS = [
  ["review", "Queue"],
  ["readiness", "Readiness"],
  ["glossary", "Glossary"],
  ["log", "Log"],
] as const;

export function ReviewViews({ route }: Pick<ReviewProps, "route">): ComponentChildren {
  return <Segments<string> label="Review views" value={route.view} options={VIEWS} onChange={(view) => goTo(view)} />;
}

/** With `all`, that is the choice of none. Without, the default profile is. */
export function ProfileChoice({ me, route: { view, query }, all }: ReviewProps & { readonly all?: string }) {
  if (me.profiles.length === 0) return null;
  const options = [DEFAULT_PROFILE, ...me.profiles].map((name) => [name, name] as const);
  return (
    <Select
      label="Profile"
      value={query.profile ?? (all ? "" : DEFAULT_PROFILE)}
      options={all ? [["", all], ...options] : options}
      onChange={(profile) => goTo(view, { ...query, profile })}
    />
  );
}
