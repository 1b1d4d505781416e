import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Task } from "../lib/hooks.js";
import { Icon, type IconName } from "./icon.js";

interface Titled {
  readonly title: string;
  readonly children?: ComponentChildren;
}

interface PageHeadProps extends Titled {
  readonly about?: ComponentChildren;
  /** In place of the title, where that is a user's text: a tab's name is kept in the browser's history. */
  readonly tab?: string;
}

/** Its children are the page's actions. */
export function PageHead({ title, tab = title, about, children }: PageHeadProps) {
  useEffect(() => {
    document.title = `${tab} · factlatch`;
  }, [tab]);
  return (
    <div class="page-head">
      <div>
        <h1>{title}</h1>
        {about && <div class="about">{about}</div>}
      </div>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}

export function Card({ title, aside, children }: Titled & { readonly aside?: ComponentChildren }) {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        {aside && <div class="aside">{aside}</div>}
      </div>
      {children}
    </section>
  );
}

export type Tone = "good" | "caution" | "bad" | "neutral";

const TONE_ICONS = { good: "pass", caution: "warning", bad: "warning", neutral: "info" } as const;

export function Notice({ tone, icon, title, children }: Titled & { readonly tone: Tone; readonly icon?: IconName }) {
  return (
    <div class={`notice ${tone}`} role="status">
      <Icon name={icon ?? TONE_ICONS[tone]} />
      <div>
        <strong>{title}</strong> {children}
      </div>
    </div>
  );
}

export function Problem({ error }: { readonly error: string | undefined }) {
  if (!error) return null;
  return (
    <div class="notice bad" role="alert">
      <Icon name="warning" />
      <div>{error}</div>
    </div>
  );
}

export function Empty({ icon, title, children }: Titled & { readonly icon: IconName }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Loaded<Value>({ task, children }: { task: Task<Value>; children(value: Value): ComponentChildren }) {
  if (task.error) return <Problem error={task.error} />;
  if (task.value !== undefined) return <>{children(task.value)}</>;
  return (
    <p class="loading" role="status">
      <Icon name="busy" /> Loading…
    </p>
  );
}

/** Names and values. One with no value is left out. */
export function Details({ items }: { items: readonly (readonly [name: string, value: ComponentChildren])[] }) {
  return (
    <dl class="details">
      {items
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A table that may be wider than the screen. It takes focus, so that the keyboard can scroll it. */
export function Table({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="scroller">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: see above */}
      <table aria-label={label} tabIndex={0}>
        {children}
      </table>
    </div>
  );
}
