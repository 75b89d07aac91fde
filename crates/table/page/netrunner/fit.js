// Makes the cards as large as lets the whole board be seen at once.

/** The widths of a card, in pixels, that are tried in turn. Past the last, the servers wrap and the board scrolls. */
const WIDTHS = [132, 120, 110, 100, 92, 86, 80, 75, 70, 66, 62];

/** How much larger than the cards in crowded servers the others may be. */
const CONTRAST = 1.15;

/**
 * Each trial costs a layout, so a board is fitted again only when its outline changes or it overflows.
 * @type {WeakMap<Element, string>}
 */
const outlines = new WeakMap();

/** @param {HTMLElement} board */
function outline(board) {
  const rows = [...board.querySelectorAll('.server-row, .root, .wall, .rig-cards, .hand-row')];
  return [
    board.clientWidth,
    board.clientHeight,
    ...rows.map((row) => row.querySelectorAll('button, .ice-lines > *').length),
  ].join();
}

/** @param {HTMLElement} board */
export function fit(board) {
  const [field, servers] = [board.querySelector('.field-of-play'), board.querySelector('.server-row')];
  if (!field || !servers) return;
  const lowEnough = () => field.scrollHeight <= field.clientHeight;
  const narrowEnough = () => servers.scrollWidth <= servers.clientWidth;
  if (outlines.get(board) === outline(board) && lowEnough()) return;
  outlines.set(board, outline(board));
  const { scrollTop } = field;

  /**
   * @param {string} property
   * @param {number} limit
   * @param {() => boolean} fits
   */
  function widest(property, limit, fits) {
    const tried = WIDTHS.filter((width) => width <= limit);
    return tried.find((width) => (board.style.setProperty(property, `${width}px`), fits())) ?? Math.min(...WIDTHS);
  }

  // An empty board is not drawn so large that its first cards would shrink it.
  const limit = Math.max(80, Math.min(board.clientHeight / 8.4, board.clientWidth / 11));
  board.classList.remove('detailed', 'wrapped');
  board.style.setProperty('--fitted', `${limit}px`);
  const across = widest('--fitted-across', limit, narrowEnough);
  board.classList.toggle('wrapped', !narrowEnough());
  widest('--fitted', Math.min(limit, across * CONTRAST), lowEnough);
  // Subroutines are spelled out if there is still room.
  board.classList.add('detailed');
  board.classList.toggle('detailed', lowEnough());
  field.scrollTop = scrollTop;
}
