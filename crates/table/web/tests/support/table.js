// Plays through the page's own controls.

import { PATIENCE_MS, button, dialog, field } from './browser.js';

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
  const cards = page.locator('.board [data-actionable="menu"]:not(.pile)');
  if (Math.random() < 0.4 && (await cards.count()) > 0) {
    // The cards of a full hand overlap, so only the left edge of each is sure to show.
    await (await anyOf(cards)).click({ position: { x: 8, y: 12 } });
    return popup(page).locator('[data-option]').first().click();
  }
  const options = dock(page).locator('[data-option]:visible, [data-shortcut]');
  if ((await options.count()) === 0) await dock(page).locator('summary').first().click();
  await (await anyOf(options)).click();
}

/** The first of the pages whose seat is asked something, or undefined if the game is over. */
async function mover(pages) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    for (const page of pages) {
      const { decision, status } = await page.evaluate(() => ({ ...document.querySelector('[data-status]')?.dataset }));
      if (status === 'over') return undefined;
      if (decision) return page;
    }
    await pages[0].evaluate(() => new Promise(requestAnimationFrame));
  }
  throw new Error('nobody is asked anything, and the game is not over');
}

/** Makes that many moves, or fewer if the game ends, and gives the page that is to move next. */
export async function play(pages, moves = Infinity) {
  let page = await mover(pages);
  for (; page && moves > 0; moves--) {
    await moveAtRandom(page);
    page = await mover([page, ...pages.filter((other) => other !== page)]);
  }
  return page;
}
