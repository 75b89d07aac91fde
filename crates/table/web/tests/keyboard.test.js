// No test here uses the pointer.

import assert from 'node:assert/strict';
import { browserTest, button, field, link, see } from './support/browser.js';
import { runnersTurn } from './support/games.js';
import { asked, log, playing, popup, shows } from './support/table.js';

const hasFocus = (target) => target.evaluate((element) => element === document.activeElement);

/** Presses a key until the target has the focus. */
async function reach(target, key = 'Tab') {
  await target.waitFor();
  for (let presses = 0; !(await hasFocus(target)); presses++) {
    assert.ok(presses < 40, `${key} does not reach ${target}`);
    await target.page().keyboard.press(key);
  }
}

async function press(target, key) {
  await reach(target, key);
  await target.page().keyboard.press('Enter');
}

browserTest('a deck is built and a game started by keyboard', async (site) => {
  const page = await site.open();
  const { keyboard } = page;
  await press(link(page, 'Decks'));
  await press(link(page, 'New Corp deck'));
  await reach(field(page, 'Search'));
  await keyboard.type('hedge');
  for (let copies = 0; copies < 9; copies++) await keyboard.press('Enter');
  const remove = button(page.getByRole('region', { name: 'In the deck' }), 'Remove Hedge Fund');
  await press(remove);
  await see(page, 'Operation (8)');
  assert.ok(await hasFocus(remove));
  await press(button(page, 'Save'), 'Shift+Tab');
  await see(page, /^Saved$/);

  await press(link(page, 'Play'), 'Shift+Tab');
  await reach(page.getByRole('radio', { name: 'Runner' }));
  await keyboard.press('ArrowRight');
  await reach(field(page, 'Your deck'));
  await keyboard.press('Home');
  await press(button(page, 'Start the game'));
  await playing(page, 'corp');
  await page.locator('.hand.near [data-card="hedge_fund"]').nth(4).waitFor();
  await asked(page);
  await press(page.getByRole('button', { name: /^Keep/ }), 'ArrowDown');
  await shows(page, 'corp', 'click', 3);
});

browserTest('a turn with an install, a run and a break is played by keyboard, and is spoken', async (site) => {
  const { corp, runner } = await runnersTurn(site);
  const page = await site.open(runner.link);
  const { keyboard } = page;
  await asked(page);
  await keyboard.press('c');
  await shows(page, 'runner', 'credit', 6);

  await press(page.locator('.hand.near [data-card]').first(), 'Shift+Tab');
  await press(popup(page).getByRole('button', { name: /^Install/ }));
  await shows(page, 'runner', 'credit', 3);

  await keyboard.press('s');
  await press(page.getByRole('button', { name: /^Remote 1, 1 piece of ice/ }), 'ArrowRight');
  await press(popup(page).getByRole('button', { name: /^Run/ }));
  await page.locator('.run-marker').waitFor();
  await corp.take(/^Rez/);
  await corp.passWindows();
  await page.locator('[data-decision] [data-shortcut]').waitFor();
  assert.match(await page.locator('.sr-only[aria-live]').textContent(), /rezzes Palisade/);
  await keyboard.press('b');
  await shows(page, 'runner', 'credit', 0);

  await keyboard.press('t');
  await keyboard.type('cd');
  await keyboard.press('Enter');
  await see(log(page), 'Runner: cd');
});
