// What a player can do at the table.

import assert from 'node:assert/strict';
import { audit, browserTest, button, dialog, field, link, see } from './support/browser.js';
import { firstTurn, runnersTurn, seatOf } from './support/games.js';
import { asked, choose, concede, dock, fromMenu, log, over, playing, popup, shows } from './support/table.js';

const inHand = (page) => page.locator('.hand.near [data-card]');
const inRemote = (page) => page.locator('.root [data-card]');

/** Clicks these and nothing else, and waits until the seat has its next decision. */
async function clicks(page, ...controls) {
  const before = await asked(page);
  for (const control of controls) await control.click();
  await page.locator(`[data-decision]:not([data-decision="${before}"])`).waitFor();
}

async function undo(page, to) {
  await button(page, 'Undo').click();
  await popup(page).locator(`[data-undo="${to}"]`).click();
}

browserTest(
  'with the default passes a credit and a draw take one click, an advance two, and none waits',
  async (site) => {
    // Nobody plays the Runner here, so any wait for them would never end.
    const { corp } = await firstTurn(site);
    const page = await site.open(corp.link);
    await clicks(page, dock(page).getByRole('button', { name: /^Gain 1 credit/ }));
    await shows(page, 'corp', 'credit', 6);
    await clicks(page, dock(page).getByRole('button', { name: /^Draw 1 card/ }));
    assert.equal(await inHand(page).count(), 7);
    await see(page, 'Take an action: 1 click left.');

    const other = await firstTurn(site);
    await other.corp.take(/^Install/, /remote/);
    await page.goto(other.corp.link);
    await inRemote(page).first().waitFor();
    await clicks(page, inRemote(page), popup(page).getByRole('button', { name: /^Advance/ }));
    await page.getByRole('button', { name: /^Offworld Office.*1 advancement counter/ }).waitFor();
    await see(page, 'Take an action: 1 click left.');

    const { runner } = await runnersTurn(site);
    await page.goto(runner.link);
    await playing(page, 'runner');
    await clicks(page, dock(page).getByRole('button', { name: /^Gain 1 credit/ }));
    await clicks(page, dock(page).getByRole('button', { name: /^Draw 1 card/ }));
    await see(page, 'Take an action: 2 clicks left.');
  },
);

browserTest('a card shows what it can do and the price, or why it cannot and the rule', async (site) => {
  const { runner } = await runnersTurn(site);
  const page = await site.open(runner.link);
  await inHand(page).last().click();
  await popup(page)
    .getByRole('button', { name: /^Install.*1 click.*3 credits/ })
    .click();
  await shows(page, 'runner', 'credit', 2);

  await inHand(page).last().click();
  await see(popup(page).locator('.refusals'), /Install.*credits.*rule \d+\.\d+/);
  assert.equal(await popup(page).locator('[data-option]').count(), 0);
  await audit(page, 'why not');
});

browserTest('one click boosts and breaks a whole piece of ice', async (site) => {
  const { corp, runner } = await runnersTurn(site);
  await runner.take(/^Gain 1/, /^Install/);
  const page = await site.open(runner.link);
  await choose(page, /^Run Remote 1/);
  await page.locator('.run-marker').waitFor();
  await corp.take(/^Rez/);
  await corp.passWindows();

  const shortcut = page.locator('[data-shortcut="0"]');
  await see(shortcut, /Cleaver.*3 credits/);
  await audit(page, 'encounter');
  await shortcut.click();
  await shows(page, 'runner', 'credit', 0);
  await see(log(page), /breaks/);
});

browserTest('an undo is free until a draw, and then is refused or allowed by the opponent', async (site) => {
  const seats = await firstTurn(site);
  const [corp, runner] = await Promise.all([site.open(seats.corp.link), site.open(seats.runner.link)]);
  await choose(corp, /^Gain 1 credit/);
  await shows(corp, 'corp', 'credit', 6);
  await undo(corp, 'decision');
  await shows(corp, 'corp', 'credit', 5);
  await shows(runner, 'corp', 'credit', 5);

  await choose(corp, /^Draw 1 card/);
  await shows(corp, 'corp', 'click', 2);
  await undo(corp, 'decision');
  await see(dock(runner), 'The Corp asks to take back');
  await see(dock(corp), 'You have asked');
  await audit(runner, 'consent');
  await button(runner, 'Refuse').click();
  await button(corp, 'Withdraw').waitFor({ state: 'detached' });
  assert.equal(await inHand(corp).count(), 7);

  await undo(corp, 'decision');
  await button(runner, 'Allow').click();
  await shows(corp, 'corp', 'click', 3);
  assert.equal(await inHand(corp).count(), 6);
});

browserTest('a player who holds priority is asked after an action that would not have waited', async (site) => {
  // With nothing that might be rezzed, the Corp would have nothing to be asked.
  const { corp, runner } = await runnersTurn(site, 'Nico Campaign');
  const page = await site.open(corp.link);
  await page.getByRole('button', { name: /^Hold/, pressed: false }).click();
  await page.getByRole('button', { name: /^Hold/, pressed: true }).waitFor();
  await runner.take(/^Gain 1/);
  await runner.passWindows();
  await asked(page);
  assert.equal((await runner.state()).decision, null);

  await page.getByRole('button', { name: /^Hold/ }).click();
  await see(dock(page), 'Waiting for the Runner');
  await runner.take(/^Gain 1/, /^Gain 1/);
  await shows(page, 'runner', 'credit', 8);
});

browserTest('standing passes that are changed at the table go with the next game', async (site) => {
  const { runner } = await firstTurn(site);
  const page = await site.open(runner.link);
  await fromMenu(page, 'Standing passes');
  await audit(page, 'standing passes');
  await dialog(page).locator('[name="run_start"]').uncheck();
  const stored = page.waitForResponse('**/passes');
  await button(dialog(page), 'Save').click();
  await stored;
  const { standing } = (await runner.state()).passes;
  assert.ok(standing.length > 0 && !standing.includes('run_start'));

  await link(page, 'Rulebound lobby').click();
  await button(page, 'Start the game').click();
  await playing(page, 'runner');
  assert.deepEqual((await (await seatOf(site, page)).state()).passes.standing, standing);
});

browserTest("a long identity text leaves room in the players' panels", async (site) => {
  await site.serve();
  const seats = {
    corp: { deck: 'Méliès U: Only the Brightest\n12 Hedge Fund' },
    runner: { deck: 'Hoshiko Shiro: Untold Protagonist\n12 Sure Gamble' },
  };
  const { id, tokens } = await site.server.call('POST', '/api/games', { body: { game: 'netrunner', seats } });
  const page = await site.open(`/#/seat/${id}/${tokens.corp}`);
  // The smallest window that shows the text.
  await page.setViewportSize({ width: 901, height: 840 });
  await page.locator('.player.near .identity-text').waitFor();
  const hidden = await page.locator('.player').evaluateAll((all) => all.map((it) => it.scrollHeight - it.clientHeight));
  assert.deepEqual(hidden, [0, 0]);
});

browserTest('conceding ends the game for both', async (site) => {
  const { corp, runner } = await firstTurn(site);
  const page = await site.open(runner.link);
  await concede(page);
  await see(dock(page), 'The Corp wins');
  assert.deepEqual((await corp.state()).result.winners, ['corp']);
});

browserTest('when the timer runs out, the opponent can claim the win', async (site) => {
  const { runner } = await firstTurn(site, { timer: 10 });
  const page = await site.open(runner.link);
  await see(page.getByRole('timer'), /^Corp/);
  await button(page, 'Claim the win').click();
  await over(page);
  await see(dock(page), 'You win');
});

browserTest('there are three levels of bot, and a hint shows a move that one click makes', async (site) => {
  const page = await site.open('/');
  const levels = field(page, 'Bot');
  await levels.waitFor();
  assert.deepEqual(await levels.locator('option').allTextContents(), ['Beginner', 'Regular', 'Strong']);
  await levels.selectOption('Regular');
  await button(page, 'Start the game').click();
  await asked(page);
  await button(page, 'Hint').click();
  const hint = dock(page).getByRole('button', { name: /^Hint: / });
  await hint.waitFor();
  await audit(page, 'hint');
  await clicks(page, hint);
  assert.equal(await hint.count(), 0);
  const { players } = await (await seatOf(site, page)).state();
  assert.ok(Object.values(players).some(({ bot }) => bot === 'search'));

  await page.goto((await firstTurn(site)).corp.link);
  await see(page, 'Take an action: 3 clicks left.');
  assert.equal(await button(page, 'Hint').count(), 0);
});
