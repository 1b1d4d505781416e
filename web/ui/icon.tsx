const CIRCLE = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";

const PATHS = {
  pass: `${CIRCLE}M8.3 12.3l2.6 2.6 4.8-5.4`,
  partial: `${CIRCLE}M8 10h8M8 14h3.5`,
  withheld: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM9.3 9.3l5.4 5.4M14.7 9.3l-5.4 5.4",
  abstained: `${CIRCLE}M8 12h8`,
  vouched: "M4 5h16v11H10l-4 4v-4H4zM8.5 10.5h7",
  observed:
    "M2.5 12C5 7.5 8 5.5 12 5.5S19 7.5 21.5 12C19 16.5 16 18.5 12 18.5S5 16.5 2.5 12zM15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0",
  rescued: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 4v4.5h-4.5",
  info: `${CIRCLE}M12 11v5M12 8v.01`,
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  subtract: "M5 12h14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
  text: "M6 3h8l4 4v14H6zM9.5 12h5M9.5 16h5",
  json: "M9 4C5 4 9 12 4 12c5 0 1 8 5 8M15 4c4 0 0 8 5 8-5 0-1 8-5 8",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.2 15.2L20 20",
  busy: "M21 12a9 9 0 1 1-9-9",
} as const;

export type IconName = keyof typeof PATHS;

/** Always beside words that say the same, so it is hidden from screen readers. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
