import assert from 'node:assert/strict';
import { PHONE, audit, browserTest, button, dialog, field, link, see } from './support/browser.js';
import { deckOf } from './support/games.js';
import { pasteDeck, playing } from './support/table.js';

const SHELF = '/#/decks/netrunner';
const REFUSED_LIST = /422.*\/decks$/;

const search = (page) => page.getByRole('region', { name: 'Add cards' });
const deck = (page) => page.getByRole('region', { name: 'In the deck' });
const legality = (page) => page.getByRole('region', { name: 'Legality' });
const found = (page) => search(page).locator('.card-title').allTextContents();

browserTest('a pasted list is mended line by line, and nothing typed is lost', async (site) => {
  site.expectError(REFUSED_LIST);
  const page = await site.open(SHELF);
  await button(page, 'Paste a list').click();
  const list = field(page, 'Deck list');
  await list.fill('3 Sure Gamble\n2 Cleever\n');
  await button(page, 'Use this list').click();
  await see(page, /Line 2: .*did you mean "Cleaver"/);
  assert.equal(await list.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), '2 Cleever');

  await page.keyboard.type('2x Cleaver');
  await page.reload();
  await button(page, 'Paste a list').click();
  assert.equal(await list.inputValue(), '3 Sure Gamble\n2x Cleaver\n');
  await button(page, 'Use this list').click();
  await see(page, 'This list names no identity.');
  await audit(page, 'paste');
  await field(page, 'Identity').selectOption('Zahya Sadeghi: Versatile Smuggler');
  await button(page, 'Use this list').click();

  await see(legality(page), /size is 5, below .* 40/);
  await see(legality(page), '4 of 15');
  await see(page, /^Saved$/);
  await button(search(page), 'Add Apocalypse').click();
  await field(page, 'Format').selectOption('Gateway');
  await see(legality(page), 'Apocalypse is not in the gateway pool');
});

browserTest('a list is opened from a file in UTF-16, and named for it', async (site) => {
  const page = await site.open(SHELF);
  await button(page, 'Paste a list').click();
  const buffer = Buffer.from(`\ufeff${deckOf('corp', 'Brân 1.0', 3)}`, 'utf16le');
  await field(page, 'Or open a file').setInputFiles({ name: 'Big walls.txt', mimeType: 'text/plain', buffer });
  await page.waitForFunction(() => document.querySelector('textarea').value !== '');
  await button(page, 'Use this list').click();
  await button(deck(page), 'Brân 1.0').waitFor();
  assert.equal(await field(page, 'Name').inputValue(), 'Big walls');
});

browserTest('cards are found by title, text, faction, type and pool, and previewed', async (site) => {
  const page = await site.open(SHELF);
  await link(page, 'New Corp deck').click();
  await see(legality(page), 'The deck has no cards.');
  await field(page, 'Search').fill('karuna');
  assert.deepEqual(await found(page), ['Karunā']);
  await see(page.locator('.card-preview'), 'Deal 2 net damage.');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await see(deck(page), 'Ice (2)');

  await field(page, 'Search').fill('net damage');
  await field(page, 'Pool').selectOption('Gateway');
  assert.deepEqual(await found(page), ['Diviner', 'Karunā', 'Neurospike', 'Tithe', 'Urtica Cipher']);
  await field(page, 'Type').selectOption('Ice');
  await field(page, 'Faction').selectOption('Jinteki');
  assert.deepEqual(await found(page), ['Diviner', 'Karunā']);
  await button(search(page), 'Diviner').click();
  await see(dialog(page), 'Code Gate');
  await page.keyboard.press('Escape');
  await field(page, 'Search').fill('sure gamble');
  await see(page, 'No playable card matches.');
});

browserTest('a deck is edited with live legality, saved, renamed, copied and deleted', async (site) => {
  const page = await site.open(SHELF);
  await page.getByRole('link', { name: 'Gateway Corp' }).click();
  await see(legality(page), /^Legal$/);
  await audit(page, 'editor');
  await button(deck(page), 'Add Offworld Office').click();
  await see(legality(page), /4 copies of Offworld Office, over the limit of 3/);
  await field(page, 'Identity').selectOption('NBN: Reality Plus');
  await see(legality(page), /influence, over the limit of 15/);
  await button(deck(page), 'Remove Send a Message').click();
  await see(legality(page), /needs 18 or 19 agenda points, and this has 17/);
  await audit(page, 'editor with problems');

  await field(page, 'Name').fill('<i>News</i>');
  await page.reload();
  await see(page, 'Unsaved changes');
  await button(page, 'Save').click();
  await see(page, /^Saved$/);
  await button(deck(page), 'Remove Retribution').click();
  await button(page, 'Discard changes').click();
  await button(page, 'Copy as text').click();
  const text = await field(page, 'Deck list').inputValue();
  assert.match(text, /^Title: <i>News<\/i>\nNBN: Reality Plus\n\n.*\n4 Offworld Office\n.*\n1 Retribution\n/s);
  await audit(page, 'copy as text');
  await page.keyboard.press('Escape');
  await dialog(page).waitFor({ state: 'detached' });

  await pasteDeck(page, `${text.replace('<i>News</i>', 'Old news')}2 Ping`, 'Edit as text');
  await button(deck(page), 'Ping').waitFor();
  await button(page, 'Save').click();
  await see(page, /^Saved$/);
  await link(page, 'Decks').click();
  const entry = page.getByRole('link', { name: /^Old news Corp · 46 cards Not legal/ });
  await entry.waitFor();
  await audit(page, 'shelf');
  await entry.click();
  await button(page, 'Delete').click();
  await button(dialog(page), 'Delete it').click();
  await see(page, 'None yet.');
});

browserTest('on a phone the editor shows the search or the deck', async (site) => {
  const page = await site.open(`${SHELF}/new-runner`, await site.device({ viewport: PHONE, hasTouch: true }));
  await button(search(page), 'Add Cleaver').tap();
  await see(legality(page), /size is 1, below/);
  await audit(page, 'editor search');
  await page.getByRole('radio', { name: 'In the deck' }).tap();
  await button(deck(page), 'Remove Cleaver').tap();
  await see(legality(page), 'The deck has no cards.');
});

browserTest(
  'an illegal deck is flagged in the lobby and played, but one of the other side is refused',
  async (site) => {
    const page = await site.open();
    await button(page, 'Paste a list').click();
    await field(page, 'Deck list').fill(deckOf('corp', 'Palisade'));
    await button(page, 'Use this list').click();
    await see(page, 'This is a Corp deck, and a Runner deck is needed here.');
    await field(page, 'Deck list').fill(deckOf('runner', 'Sure Gamble'));
    await button(page, 'Use this list').click();
    await see(page, 'This deck is not legal, but you can play it.');
    await button(page, 'Start the game').click();
    await playing(page, 'runner');
    await page.locator('.hand.near [data-card="sure_gamble"]').nth(4).waitFor();
  },
);
