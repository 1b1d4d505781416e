/** "2 days 3 hours", with no part that is zero. As "03:00:00" it would pass for a time of day. */
export function spellDuration(parts: Readonly<Record<string, number>>): string {
  const spelled = Object.entries(parts).flatMap(([unit, count]) =>
    count ? [`${count} ${unit}${Math.abs(count) === 1 ? "" : "s"}`] : [],
  );
  return spelled.join(" ") || "0 seconds";
}
