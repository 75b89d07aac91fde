// Whole games, played at random through the page.

import assert from 'node:assert/strict';
import { PHONE, audit, browserTest, button, dialog, field, link, see } from './support/browser.js';
import { firstTurn, seatOf } from './support/games.js';
import { asked, choose, fromMenu, log, over, pasteDeck, play, playing, shows } from './support/table.js';

// R&D runs out in the Corp's tenth turn at the latest, which bounds the game.
const SHORT_CORP = 'NBN: Reality Plus\n3 Superconducting Hub\n3 Palisade\n3 Whitespace\n3 Hedge Fund\n2 Nico Campaign';
const SHORT_RUNNER = 'Zahya Sadeghi\n3 Sure Gamble\n3 Cleaver\n3 Unity\n3 Jailbreak\n3 Telework Contract';

/** Reloads a page whose seat is being asked, and requires the same decision, board and log. */
async function reload(page) {
  const picture = async () => [
    await asked(page),
    await page.locator('.board').textContent(),
    await log(page).textContent(),
  ];
  const before = await picture();
  await page.reload();
  assert.deepEqual(await picture(), before);
}

browserTest('a whole game against the bot, with a reload in the middle', async (site) => {
  const page = await site.open();
  await field(page, 'Bot speed').selectOption('Instant');
  await button(page, 'Start the game').click();
  await asked(page);
  await audit(page, 'mulligan');
  await play([page], 15);
  await reload(page);
  await audit(page, 'mid-game');
  await play([page]);
  await see(page.locator('.verdict'), /^(You win|The Corp wins)$/);
  assert.ok((await (await seatOf(site, page)).state()).result.finished);
  await audit(page, 'game over');
});

browserTest('a whole game between two pages, with a reload, a spectator and markup', async (site) => {
  const [hostName, guestName] = ['<img src=x onerror=alert(1)>', '<b id="made">Eve</b> & co'];
  const runner = await site.open();
  await runner.getByRole('radio', { name: 'A friend' }).click();
  await pasteDeck(runner, SHORT_RUNNER);
  await field(runner, 'Your name').fill(hostName);
  await button(runner, 'Get an invite link').click();

  const corp = await site.open(await field(runner, 'Invite link').inputValue(), await site.device({ viewport: PHONE }));
  await see(corp, `as the Corp against ${hostName}`);
  assert.match(new URL(corp.url()).hash, /^#\/join\/\w+$/);
  await pasteDeck(corp, SHORT_CORP);
  await field(corp, 'Your name').fill(guestName);
  await audit(corp, 'join');
  await button(corp, 'Join the game').click();
  await Promise.all([playing(runner, 'runner'), playing(corp, 'corp')]);

  await fromMenu(runner, 'Invite a spectator');
  await audit(runner, 'spectator link');
  const address = await dialog(runner).getByRole('textbox').inputValue();
  await runner.keyboard.press('Escape');
  const spectator = await site.open(address);
  await playing(spectator, '');
  assert.match(new URL(spectator.url()).hash, /^#\/game\/\w+$/);
  assert.equal(await spectator.locator('.hand [data-card], [data-option], .chat').count(), 0);
  assert.equal(await runner.locator('.hand.far [data-card]').count(), 0);
  await audit(spectator, 'spectator');

  const chat = '<script>alert(1)</script><a id="made" href="/">gl &amp; hf</a>';
  await field(corp, 'Chat').fill(chat);
  await button(corp, 'Send').click();
  const pages = [runner, corp, spectator];
  for (const page of pages) {
    await see(log(page), `${guestName} (Corp): ${chat}`);
    await see(page.locator('.player-name'), hostName);
    assert.equal(await page.locator('#made, img[src="x"], body script').count(), 0);
  }

  await reload(await play([runner, corp], 8));
  await play([runner, corp]);
  await Promise.all(pages.map(over));
  const verdicts = await Promise.all(pages.map((page) => page.locator('.verdict').textContent()));
  const { winners } = (await (await seatOf(site, corp)).state()).result;
  const expected = {
    corp: ['The Corp wins', 'You win', 'The Corp wins'],
    runner: ['You win', 'The Runner wins', 'The Runner wins'],
  };
  assert.deepEqual(verdicts, expected[winners[0]]);
  await link(spectator, 'Review the game').click();
  await see(spectator, 'Move 0 of');
});

browserTest(
  'a game goes on when the server is killed and restarted, and a move made meanwhile counts once',
  async (site) => {
    const { corp } = await firstTurn(site);
    const page = await site.open(corp.link);
    await choose(page, /^Gain 1 credit/);
    await shows(page, 'corp', 'credit', 6);

    site.expectError(/net::ERR_|WebSocket connection/);
    await site.server.kill();
    await see(page, 'Reconnecting…');
    await choose(page, /^Gain 1 credit/);
    await site.server.start();
    await shows(page, 'corp', 'credit', 7);
    await shows(page, 'corp', 'click', 1);
    await page.getByText('Reconnecting…').waitFor({ state: 'detached' });
    assert.equal(await log(page).locator('[data-kind]').count(), (await corp.state()).log.length);
    await choose(page, /^Gain 1 credit/);
    await shows(page, 'corp', 'credit', 8);
  },
);

browserTest('a request whose answer is lost is sent again, and counts once', async (site) => {
  const { corp } = await firstTurn(site);
  const page = await site.open(corp.link);
  site.expectError(/net::ERR_FAILED.*\/chat$/);
  await page.route('**/chat', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const secondAnswer = page.waitForResponse('**/chat');
  await field(page, 'Chat').fill('hello');
  await button(page, 'Send').click();
  assert.ok((await secondAnswer).ok());
  assert.equal((await corp.state()).log.filter(({ kind }) => kind === 'chat').length, 1);
});

browserTest('a socket that has gone silent is replaced after the next move', async (site) => {
  const { corp } = await firstTurn(site);
  const device = await site.device();
  const sockets = [];
  await device.routeWebSocket('**/live', (socket) => sockets.push(socket.connectToServer()));
  const page = await site.open(corp.link, device);
  await asked(page);
  sockets[0].onMessage(() => {});
  await choose(page, /^Gain 1 credit/);
  await shows(page, 'corp', 'credit', 6);
  assert.ok(sockets.length > 1);
});
