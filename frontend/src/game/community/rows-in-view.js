// Lets a board change around the rows that are being read, without moving them.

/** @param {Element} element */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {HTMLElement} standings */
const rowsOf = (standings) => [...standings.querySelectorAll("tbody tr")];

/** @param {Element} row */
const playerOf = (row) => row.getAttribute("data-player");

/**
 * Draws `next`, and scrolls so that the rows in view stay where they are. If it would come between
 * them, nothing is drawn. The leaders are the exception: whoever looks at them is watching the race.
 * @param {HTMLElement} standings
 * @param {Api.Leaderboard} shown
 * @param {Api.Leaderboard} next
 * @param {() => void} draw
 * @returns {boolean} Whether it was drawn.
 */
export function drawIfStill(standings, shown, next, draw) {
  const rows = rowsOf(standings);
  const inView = rows.filter(isInView);
  const [anchor] = inView;
  if (!anchor || (anchor === rows[0] && !shown.previous)) {
    draw();
    return true;
  }
  const players = next.entries.map(({ player }) => player.id);
  // Above the first row there may be no room to scroll into.
  const start = anchor === rows[0] ? 0 : players.indexOf(playerOf(anchor) ?? "");
  if (!inView.every((row, index) => playerOf(row) === players[start + index])) return false;

  const { top } = anchor.getBoundingClientRect();
  draw();
  const shift = (rowsOf(standings)[start]?.getBoundingClientRect().top ?? top) - top;
  if (shift) scrollBy(0, shift);
  return true;
}

/**
 * @param {Api.Entry} one
 * @param {Api.Entry} other
 */
function isAbove(one, other) {
  const lead = (one.rating ?? one.score) - (other.rating ?? other.score);
  return lead > 0 || (lead === 0 && one.finished_at < other.finished_at);
}

/**
 * The rows that are held still, with their players' new names, and without those who are gone.
 * @param {Api.Leaderboard} shown
 * @param {Api.Leaderboard} next
 * @returns {Api.Leaderboard}
 */
export function withTrueNames(shown, next) {
  const [first, last] = [next.entries[0], next.entries.at(-1)];
  /** @param {Api.Entry} entry */
  const isOnAnotherPage = (entry) =>
    (next.next && last && !isAbove(entry, last)) ||
    (next.previous && first && !isAbove(first, entry));
  const entries = shown.entries.flatMap((entry) => {
    const now = next.entries.find(({ player }) => player.id === entry.player.id);
    if (now) return [{ ...entry, player: now.player }];
    return isOnAnotherPage(entry) ? [entry] : [];
  });
  return { ...shown, entries };
}
