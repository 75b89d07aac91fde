// Plays through the page's own controls.

import { button, dialog, field } from './browser.js';

export const playing = (page, seat) => page.locator(`[data-status="playing"][data-seat="${seat}"]`).waitFor();
export const over = (page) => page.locator('[data-status="over"]').waitFor();
export const dock = (page) => page.locator('.dock');
export const popup = (page) => page.locator('.popup');
export const log = (page) => page.locator('.log');

/** Waits until the page's seat is asked something, and gives the decision's id, or null if the game is over. */
export async function asked(page) {
  const found = await page.waitForFunction(() => {
    const screen = document.querySelector('[data-decision], [data-status="over"]');
    return screen && [screen.dataset.decision ?? null];
  });
  return (await found.jsonValue())[0];
}

/** Waits until a player's panel shows a figure, such as 6 for `credit`. */
export const shows = (page, side, figure, value) =>
  page.locator(`.player[data-side="${side}"] .stat-${figure} b`, { hasText: new RegExp(`^${value}$`) }).waitFor();

/** Presses a button of the decision bar, once the seat is asked. */
export async function choose(page, name) {
  await asked(page);
  await dock(page).getByRole('button', { name }).first().click();
}

export async function fromMenu(page, item) {
  await button(page, 'Menu').click();
  await button(popup(page), item).click();
}

export async function concede(page) {
  await fromMenu(page, 'Concede');
  await button(dialog(page), 'Concede').click();
  await over(page);
}

export async function pasteDeck(page, list, opener = 'Paste a list') {
  await button(page, opener).click();
  await field(page, 'Deck list').fill(list);
  await button(page, 'Use this list').click();
  await dialog(page).waitFor({ state: 'detached' });
}

const anyOf = async (locator) => locator.nth(Math.floor(Math.random() * (await locator.count())));

/** Answers the open decision at random: by a card's menu, on the board or in the decision bar. */
async function moveAtRandom(page) {
  const cards = page.locator('.board [data-actionable="menu"]');
  if (Math.random() < 0.4 && (await cards.count()) > 0) {
    // The cards of a full hand overlap, so only the left edge of each is sure to show.
    await (await anyOf(cards)).click({ position: { x: 8, y: 12 } });
    return popup(page).locator('[data-option]').first().click();
  }
  await (await anyOf(dock(page).locator('[data-option]:visible, [data-shortcut]'))).click();
}

/** Plays until the game is over or `enough` says so. It is asked before each move, with the number made. */
export async function play(page, enough = () => false) {
  for (let moves = 0; (await asked(page)) !== null && !(await enough(moves)); moves++) await moveAtRandom(page);
}
