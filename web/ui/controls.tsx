import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { whole } from "../lib/format.js";
import { Icon, type IconName } from "./icon.js";

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface ActionProps {
  readonly icon: IconName;
  readonly busy?: boolean;
  readonly primary?: boolean;
  readonly children: ComponentChildren;
  onClick(): void;
}

/** While busy it ignores clicks, but is not disabled: that would drop the keyboard's focus. */
export function Action({ icon, busy = false, primary, children, onClick }: ActionProps) {
  return (
    <button type="button" class={primary ? "primary" : ""} aria-disabled={busy} onClick={busy ? undefined : onClick}>
      <Icon name={busy ? "busy" : icon} />
      {children}
    </button>
  );
}

interface ChoiceProps<Value> {
  readonly label: string;
  readonly value: Value | undefined;
  readonly options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

export function Segments<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map(([option, name]) => (
        <button key={name} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function Tick({ label, checked, onChange }: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
      {label}
    </label>
  );
}

export function Select<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <Field label={label}>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface FileButtonProps {
  readonly multiple?: boolean;
  readonly children: ComponentChildren;
  onFiles(files: File[]): void;
}

export function FileButton({ multiple, children, onFiles }: FileButtonProps) {
  return (
    <label class="button">
      <Icon name="upload" />
      {children}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or choosing the same file again, after mending it, would do nothing.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

interface PagerProps {
  readonly previous: (() => void) | false;
  readonly next: (() => void) | false;
  readonly children: ComponentChildren;
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick: PagerProps["next"] }) {
  return (
    <button type="button" class="square" aria-label={label} aria-disabled={!onClick} onClick={onClick || undefined}>
      <Icon name={icon} />
    </button>
  );
}

export function Pager({ previous, next, children }: PagerProps) {
  return (
    <div class="pager">
      <span>{children}</span>
      <IconButton icon="previous" label="Previous page" onClick={previous} />
      <IconButton icon="next" label="Next page" onClick={next} />
    </div>
  );
}

/** The first of many items, and a button that shows as many again. */
export function useFirst<Item>(items: readonly Item[], step: number): [shown: Item[], more: ComponentChildren] {
  const [count, setCount] = useState(step);
  const more = items.length > count && (
    <button type="button" class="quiet more" onClick={() => setCount(count * 2)}>
      Show more ({whole(items.length - count)} not shown)
    </button>
  );
  return [items.slice(0, count), more];
}
