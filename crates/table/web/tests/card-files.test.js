import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { audit, browserTest, button, dialog, see } from './support/browser.js';
import { firstTurn } from './support/games.js';
import { popup } from './support/table.js';

const ONE_PIXEL = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');

async function folderWith(site, name, file, content) {
  const folder = join(site.folder, name);
  await mkdir(folder);
  await writeFile(join(folder, file), content);
  return folder;
}

async function assertDrawn(image) {
  assert.equal(await image.evaluate((it) => it.decode().then(() => it.naturalWidth)), 1);
}

browserTest("a host's own scans and card data are shown at the table and in the editor", async (site) => {
  const data = [{ code: '99001', title: 'Cleaver', text: '<strong>Made-up</strong> words for a test.' }];
  const texts = await folderWith(site, 'data', 'pack.json', JSON.stringify(data));
  await site.serve('--card-data', texts, '--card-images', await folderWith(site, 'scans', '99001.gif', ONE_PIXEL));
  const { runner } = await firstTurn(site);
  const page = await site.open(runner.link);
  const card = page.locator('.hand.near [data-card]').last();
  await assertDrawn(card.locator('img'));
  await card.click();
  await button(popup(page), 'Zoom').click();
  await see(dialog(page), 'Made-up words for a test.');
  await audit(page, 'zoom with a scan');

  await page.goto('/#/decks/netrunner/new-runner');
  await page.getByRole('searchbox', { name: 'Search' }).fill('made-up');
  await see(page, 'Enter adds Cleaver.');
  await assertDrawn(page.locator('.card-preview img'));
});
