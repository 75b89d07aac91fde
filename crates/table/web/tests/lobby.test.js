import assert from 'node:assert/strict';
import { audit, browserTest, button, dialog, field, link, see } from './support/browser.js';
import { firstTurn, seatOf } from './support/games.js';
import { asked, choose, concede, playing } from './support/table.js';

const radio = (page, name) => page.getByRole('radio', { name });
const section = (page, name) => page.getByRole('region', { name });

/** Presses the button, and gives the request for a new game that it makes. */
async function start(page, name = 'Start the game') {
  const request = page.waitForRequest((it) => it.method() === 'POST' && it.url().endsWith('/api/games'));
  await button(page, name).click();
  return (await request).postDataJSON();
}

async function invite(page) {
  await radio(page, 'A friend').click();
  await button(page, 'Get an invite link').click();
  return field(page, 'Invite link').inputValue();
}

browserTest('a game against the bot starts in one click, or in two for the other side', async (site) => {
  const page = await site.open();
  await button(page, 'Start the game').waitFor();
  await audit(page, 'lobby');
  const { seats, pace } = await start(page);
  await playing(page, 'runner');
  const { passes, bots } = await site.server.call('GET', '/api/rules/netrunner');
  const defaults = passes.filter((pass) => pass.default.includes('runner')).map((pass) => pass.name);
  assert.deepEqual(seats, {
    runner: { deck: 'gateway-runner', passes: defaults },
    corp: { deck: 'gateway-corp', bot: bots[0] },
  });
  assert.equal(pace, 500);

  await page.goto('/');
  await radio(page, 'Corp').click();
  await start(page);
  await playing(page, 'corp');
  assert.match(page.url(), /#\/game\/[\w-]+$/);
});

browserTest(
  'the lobby sends the side, decks, bot, speed and name that are chosen, and remembers them',
  async (site) => {
    const page = await site.open();
    await radio(page, 'Corp').click();
    await field(page, 'Your deck').selectOption('Starter Corp');
    await field(page, 'Bot’s deck').selectOption('A random deck');
    await field(page, 'Bot').selectOption('Regular');
    await field(page, 'Bot speed').selectOption('Instant');
    await field(page, 'Your name').fill('Ada');
    await page.reload();
    const { seats, pace } = await start(page);
    assert.deepEqual(
      [seats.corp.deck, seats.corp.name, seats.runner, pace],
      ['starter-corp', 'Ada', { deck: 'random', bot: 'search' }, 0],
    );
    await playing(page, 'corp');
  },
);

browserTest('a listed game with a timer is joined from the lobby', async (site) => {
  const guest = await site.open();
  await see(guest, 'Nobody is waiting');
  const host = await site.open();
  await radio(host, 'Anyone').click();
  await field(host, 'Your name').fill('Ada');
  await field(host, 'Turn timer').selectOption('5 minutes a turn');
  await button(host, 'List the game').click();
  await see(host, 'The game is listed');

  await see(section(guest, 'Open games'), 'You would be the Corp · 5 minutes a turn');
  await audit(guest, 'lobby with an open game');
  await link(guest, 'Join Ada as the Corp').click();
  await button(guest, 'Join the game').click();
  await Promise.all([playing(host, 'runner'), playing(guest, 'corp')]);
  await see(guest.getByRole('timer'), /You [45]:\d\d/);
  await see(host.getByRole('timer'), /Corp [45]:\d\d/);

  await link(guest, 'Rulebound lobby').click();
  await see(guest, 'Nobody is waiting');
});

browserTest('an invite link is copied, needs its code, and is dead once the game is called off', async (site) => {
  const host = await site.open('/', await site.device({ permissions: ['clipboard-read', 'clipboard-write'] }));
  const address = await invite(host);
  await audit(host, 'waiting room');
  await button(host, 'Copy invite link').click();
  await see(host, 'Copied.');
  assert.equal(await host.evaluate(() => navigator.clipboard.readText()), address);
  await host.reload();
  assert.equal(await field(host, 'Invite link').inputValue(), address);

  const stranger = await site.open(host.url());
  await see(stranger, 'This game is by invitation');
  await audit(stranger, 'no seat');
  await stranger.goto(address);
  await button(stranger, 'Join the game').waitFor();

  await button(host, 'Call the game off').click();
  await button(dialog(host), 'Call it off').click();
  await see(host, 'Games that you start or join wait for you here');
  site.expectError(/409.*\/join$/);
  await button(stranger, 'Join the game').click();
  await see(stranger, 'The game was called off.');
  await stranger.reload();
  await see(stranger, 'This game is over, or was called off.');
});

browserTest('starting, copying and joining need nothing that only https has', async (site) => {
  const device = await site.device({ permissions: ['clipboard-read'] });
  await device.addInitScript(() => {
    const { clipboard } = navigator;
    window.pasted = () => clipboard.readText();
    delete Navigator.prototype.clipboard;
    delete Crypto.prototype.randomUUID;
  });
  const page = await site.open('/', device);
  const address = await invite(page);
  await button(page, 'Copy invite link').click();
  await see(page, 'Copied.');
  assert.equal(await page.evaluate(() => window.pasted()), address);
  await page.goto(address);
  await button(page, 'Join the game').click();
  await playing(page, 'corp');
});

browserTest('tabs of one browser keep their own seats over a reload', async (site) => {
  const device = await site.device();
  const runner = await site.open('/', device);
  const corp = await site.open(await invite(runner), device);
  await button(corp, 'Join the game').click();
  await playing(corp, 'corp');
  const seat = await seatOf(site, corp);
  const spectator = await site.open(`/#/watch/${seat.id}/${(await seat.post('spectators')).token}`, device);
  await playing(spectator, '');

  for (const [name, page] of Object.entries({ runner, corp, '': spectator })) {
    await page.reload();
    await playing(page, name);
    assert.equal(new URL(page.url()).hash, `#/game/${seat.id}`);
  }
  await link(corp, 'Rulebound lobby').click();
  await link(corp, 'Rejoin: Runner against a guest').click();
  await playing(corp, 'runner');
});

browserTest('your games lead back to a seat, move it to another device, and can be removed', async (site) => {
  const { corp } = await firstTurn(site);
  const page = await site.open(corp.link);
  await playing(page, 'corp');
  const later = await site.open('/', page.context());
  await page.close();
  await see(section(later, 'Your games'), 'Your move');
  await audit(later, 'lobby with your games');

  await button(later, 'More: Corp against a guest').click();
  await audit(later, 'seat link');
  const phone = await site.open(await field(later, 'Link to your seat').inputValue());
  await playing(phone, 'corp');
  assert.ok(!phone.url().includes(corp.token));
  await later.keyboard.press('Escape');
  await link(later, 'Rejoin: Corp against a guest').click();
  await asked(later);

  await concede(phone);
  await link(later, 'New game').click();
  await see(section(later, 'Your games'), 'You lost');
  await link(later, 'Review: Corp against a guest').waitFor();
  await button(later, 'More: Corp against a guest').click();
  await button(later, 'Remove from this list').click();
  await later.reload();
  await see(later, 'Games that you start or join wait for you here');
});

browserTest('damaged storage is passed over', async (site) => {
  const page = await site.open();
  await page.evaluate(() => {
    const damaged = {
      'ticket/a/corp': '{"id":',
      'ticket/b/corp': '{"id": 1, "token": []}',
      'deck/netrunner/c': '[null]',
      'passes/netrunner/runner': '["retired", 7, "idle"]',
      'setting/name': '{}',
      'setting/pace': '"fast"',
      'setting/seat/netrunner': '"dealer"',
      'setting/deck/netrunner/runner/own': '"c"',
    };
    for (const [key, value] of Object.entries(damaged)) localStorage.setItem(`rulebound/1/${key}`, value);
  });
  await page.reload();
  const { seats, pace } = await start(page);
  assert.deepEqual([seats.runner, pace], [{ deck: 'gateway-runner', passes: ['idle'] }, 500]);
  await playing(page, 'runner');
});

browserTest('with storage blocked, a game still starts and outlasts a reload', async (site) => {
  const device = await site.device();
  await device.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    }),
  );
  const page = await site.open('/', device);
  await radio(page, 'Corp').click();
  await start(page);
  await playing(page, 'corp');
  await page.reload();
  await choose(page, /^Keep/);
  await see(page, 'Turn 1');
});

browserTest('a broken link says what is wrong', async (site) => {
  const { corp } = await firstTurn(site);
  site.expectError(/40[134]/);
  const page = await site.open('/#/nowhere/at/all');
  await see(page, 'There is no such page.');
  await audit(page, 'problem');
  for (const address of [
    corp.link.slice(0, -3),
    '/#/join/nosuchgame',
    '/#/decks/netrunner/nosuchdeck',
    '/#/decks/chess',
  ]) {
    await link(page, 'Go to the lobby').click();
    await button(page, 'Start the game').waitFor();
    await page.goto(address);
    await see(page, 'This cannot be shown');
  }
});

browserTest('a seat link that is opened while the server is away can be tried again', async (site) => {
  const { corp } = await firstTurn(site);
  const page = await site.open('/#/decks/netrunner');
  await see(page, 'None yet.');
  site.expectError(/net::ERR_/);
  await site.server.kill();
  await page.goto(corp.link);
  await see(page, 'The server cannot be reached.');
  await site.server.start();
  await button(page, 'Try again').click();
  await playing(page, 'corp');
});

browserTest('older games are shown on request, and one that the server has lost says so', async (site) => {
  const page = await site.open();
  await page.evaluate(() => {
    for (let saved = 0; saved < 7; saved++) {
      const ticket = { id: `lost${saved}`, seat: 'corp', token: 'none', saved };
      localStorage.setItem(`rulebound/1/ticket/${ticket.id}/corp`, JSON.stringify(ticket));
    }
  });
  site.expectError(/404/);
  await page.reload();
  await button(page, 'Show older games').click();
  await page.getByText('No longer on this server').nth(6).waitFor();
});
