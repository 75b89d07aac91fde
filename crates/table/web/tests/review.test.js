// What can be done with a finished game.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { audit, browserTest, button, dialog, field, link, see } from './support/browser.js';
import { runnersTurn, seatOf } from './support/games.js';
import { BINARY } from './support/server.js';
import { choose, playing, shows } from './support/table.js';

const showing = (page, seat, point) =>
  page.locator(`[data-status="review"][data-seat="${seat}"][data-point="${point}"]`).waitFor();

/** The Runner's review, at its last point, of a game that the Corp conceded with its ice still unrezzed. */
async function review(site) {
  const { corp, runner } = await runnersTurn(site);
  await runner.take(/^Gain 1/);
  await corp.post('concede');
  const { points } = await site.server.call('GET', `/api/games/${corp.id}/review?as=all`, { token: corp.token });
  const page = await site.open(runner.link);
  await link(page, 'Review the game').click();
  await showing(page, 'all', 0);
  await button(page, 'End').click();
  const last = points.length - 1;
  await showing(page, 'all', last);
  return { page, last, id: corp.id };
}

browserTest('a game is stepped through as each seat and with all cards shown', async (site) => {
  const { page, last } = await review(site);
  const shown = async () =>
    Promise.all(['palisade', 'cleaver'].map((id) => page.locator(`.board [data-card="${id}"]`).count()));
  assert.deepEqual(await shown(), [6, 5]);
  await audit(page, 'review');
  for (const [seat, cards] of Object.entries({ corp: [6, 0], runner: [0, 5] })) {
    await page.getByRole('combobox').selectOption(seat);
    await showing(page, seat, last);
    assert.deepEqual(await shown(), cards);
  }
  await shows(page, 'runner', 'credit', 6);
  await button(page, 'Previous move').click();
  await shows(page, 'runner', 'credit', 5);
  await page.keyboard.press('Home');
  await showing(page, 'runner', 0);
  await page.reload();
  await see(page, 'Move 0 of');
});

browserTest('the downloaded record replays, and the exported scenario is judged', async (site) => {
  const { page } = await review(site);
  async function save(name) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    const path = join(site.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
  const run = (...words) => JSON.parse(execFileSync(BINARY, [...words, '--json']));
  assert.deepEqual(run('replay', await save(/record/i)).winners, ['runner']);
  assert.equal(run('judge', await save(/scenario/i)).passed, 1);
});

browserTest('a game is played on from a point, against the bot or a friend', async (site) => {
  const { page, last, id } = await review(site);
  await button(page, 'Previous move').click();
  await showing(page, 'all', last - 1);
  await button(page, 'Play on from here').click();
  await button(dialog(page), 'Start the game').waitFor();
  await audit(page, 'play on');
  await button(dialog(page), 'Start the game').click();
  await playing(page, 'runner');
  assert.notEqual((await seatOf(site, page)).id, id);
  await shows(page, 'runner', 'click', 4);
  await choose(page, /^Draw 1 card/);
  await shows(page, 'runner', 'click', 3);

  await page.goBack();
  await showing(page, 'all', 0);
  await button(page, 'End').click();
  await showing(page, 'all', last);
  await button(page, 'Play on from here').click();
  await page.getByRole('radio', { name: 'Corp' }).click();
  await dialog(page).getByRole('combobox', { name: 'Runner' }).selectOption('friend');
  await button(dialog(page), 'Start the game').click();
  const friend = await site.open(await field(page, 'Invite link').inputValue());
  await see(friend, 'Your deck is already chosen.');
  await button(friend, 'Join the game').click();
  await choose(friend, /^Gain 1 credit/);
  await playing(page, 'corp');
  await shows(page, 'runner', 'credit', 7);
});
