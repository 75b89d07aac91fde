// The deck editor. Changes are kept as a draft until they are saved or discarded, so leaving the page loses nothing.

import { catalogue } from '../../api.js';
import { el, fill, freshId, modal, patch } from '../../dom.js';
import { showPage } from '../../lobby/shell.js';
import { attempt, confirmFirst, copyField, errorLine, field, select, tiles } from '../../lobby/widgets.js';
import { deleteDeck, loadDecks, loadSetting, saveDeck, saveSetting } from '../../storage.js';
import { capitalised } from '../../words.js';
import { cardFace, zoomCard } from '../card.js';
import { builtInName } from './cover.js';
import {
  GAME,
  SIDES,
  checkDeck,
  checkedDraft,
  draftOf,
  editorLink,
  identities,
  listOf,
  newKey,
  sizeOf,
  stored,
  usualIdentity,
} from './deck.js';
import { legalityPanel } from './legality.js';
import { askForList } from './paste.js';
import { contents } from './rows.js';
import { cardSearch } from './search.js';

/** @import { Shelf } from '../../storage.js' */
/** @import { Catalogue } from '../../types.js' */
/** @import { Draft } from './deck.js' */
/** @import { Bench } from './rows.js' */

const FORMAT = `format/${GAME}`;

/**
 * @param {string} key
 * @param {Shelf} shelf
 */
const find = (key, shelf) => loadDecks(GAME, shelf).find((deck) => deck.key === key);

/**
 * @param {Catalogue} offered
 * @param {string} source The key of one of the player's decks, a built-in deck's name, or `new-` and a side.
 * @returns {Promise<{key: string, draft: Draft}>}
 */
async function begin(offered, source) {
  const own = find(source, 'draft') ?? find(source, 'deck');
  if (own) return { key: source, draft: draftOf(own, offered) };
  const builtIn = offered.decks.find((deck) => deck.name === source);
  if (builtIn)
    return { key: newKey(), draft: checkedDraft(await checkDeck(source), offered, `My ${builtInName(builtIn)}`) };
  const side = Object.keys(SIDES).find((it) => source === `new-${it}`);
  if (!side) throw new Error('This browser has no such deck.');
  return {
    key: newKey(),
    draft: { name: `New ${SIDES[side]} deck`, identity: usualIdentity(offered, side), copies: new Map() },
  };
}

/**
 * @param {HTMLElement} root
 * @param {string} source
 * @returns {Promise<() => void>}
 */
export async function mountEditor(root, source) {
  const offered = await catalogue(GAME);
  const { key, draft } = await begin(offered, source);
  const { side } = draft.identity;
  const typed = `typed/${GAME}/${key}`;

  const preview = el('div', { class: 'card-preview', 'aria-hidden': true });
  /** @type {Bench} */
  const bench = { draft, cards: offered.cards, change, preview: (card) => fill(preview, cardFace(card)) };
  const search = cardSearch(bench, offered.pools);
  const legality = legalityPanel();
  const cards = el('div', { class: 'deck-contents' });
  const errors = errorLine();
  const saved = el('span', { class: 'muted save-state', role: 'status' });
  const announcer = el('p', { class: 'sr-only', role: 'status' });
  const name = el('input', { maxlength: 80, autocomplete: 'off', oninput: rename });
  const identity = select(
    identities(offered, side).map((card) => [card.id, card.title]),
    draft.identity.id,
    chooseIdentity,
  );
  const format = select([['', 'Any card'], ...offered.pools.map(poolOption)], loadSetting(FORMAT), chooseFormat);
  const button = (/** @type {string} */ label, /** @type {(event: Event) => unknown} */ onclick, kind = '') =>
    el('button', { type: 'button', class: kind, onclick }, label);
  const [saveButton, discardButton, deleteButton] = [
    button('Save', attempt(errors, save), 'primary'),
    button('Discard changes', discard),
    button('Delete', remove, 'danger'),
  ];

  function showSaved() {
    const [kept, changed] = [find(key, 'deck'), find(key, 'draft')];
    patch(saved, changed ? 'Unsaved changes' : kept ? 'Saved' : 'Not saved');
    discardButton.disabled = !(kept && changed);
    deleteButton.disabled = !(kept || changed);
    // A new deck gets an address once there is something to come back to.
    if ((kept || changed) && root.isConnected && location.hash !== editorLink(key))
      history.replaceState(null, '', editorLink(key));
  }

  function show() {
    if (name.value !== draft.name) name.value = draft.name;
    identity.value = draft.identity.id;
    search.show();
    patch(cards, contents(bench));
    legality.judge(draft, format.value);
    showSaved();
  }

  function keepDraft() {
    const deck = stored(key, draft, false);
    if (deck.list === find(key, 'deck')?.list) deleteDeck(GAME, key, 'draft');
    else saveDeck(GAME, deck, 'draft');
  }

  /** @param {Partial<Draft>} changes */
  function edit(changes) {
    Object.assign(draft, changes);
    // Text left in the dialog is of the deck as it was.
    saveSetting(typed, null);
    keepDraft();
    show();
  }

  function rename() {
    draft.name = name.value;
    keepDraft();
    showSaved();
  }

  /** @type {Bench['change']} */
  function change(title, by) {
    const copies = (draft.copies.get(title) ?? 0) + by;
    if (copies < 0) return;
    edit({ copies: draft.copies.set(title, copies) });
    announcer.textContent = `${copies} ${title}, ${sizeOf(draft.copies)} in all`;
  }

  /** @param {string} id */
  function chooseIdentity(id) {
    edit({ identity: offered.cards.find((card) => card.id === id) });
    bench.preview(draft.identity);
  }

  /** @param {string} pool */
  function chooseFormat(pool) {
    saveSetting(FORMAT, pool);
    show();
  }

  async function save() {
    if (sizeOf(draft.copies) === 0) throw new Error('Add a card first.');
    const deck = stored(key, draft, false);
    // A deck that cannot be checked just now is saved all the same.
    deck.legal = await checkDeck(deck.list).then(
      (check) => check.legal,
      () => false,
    );
    const lasting = saveDeck(GAME, deck);
    keepDraft();
    showSaved();
    if (!lasting)
      throw new Error(
        'This browser will not store the deck, so it lasts only until the page closes. Copy it as text to keep it.',
      );
  }

  function discard() {
    const kept = find(key, 'deck');
    if (kept) edit(draftOf(kept, offered));
    saveButton.focus();
  }

  function remove() {
    confirmFirst('Delete this deck?', `“${draft.name}” will be gone from this browser.`, 'Delete it', () => {
      deleteDeck(GAME, key);
      deleteDeck(GAME, key, 'draft');
      saveSetting(typed, null);
      location.hash = `#/decks/${GAME}`;
    });
  }

  function editText() {
    return askForList({ title: 'Edit as text', side, memory: typed, text: listOf(draft) }, (check, _, listed) =>
      edit(checkedDraft(check, offered, listed ?? draft.name)),
    );
  }

  const beside = el(
    'div',
    { class: 'row editor-tools' },
    saved,
    saveButton,
    button('Copy as text', () => modal('Copy as text', copyField('Deck list', listOf(draft)))),
    button('Edit as text', editText),
    discardButton,
    deleteButton,
  );
  const heading = el('h2', { id: freshId() }, 'In the deck');
  const panes = el(
    'div',
    { class: 'editor-panes', 'data-pane': draft.copies.size > 0 ? 'deck' : 'search' },
    search.element,
    el('section', { class: 'sheet deck-sheet', 'aria-labelledby': heading.id }, heading, cards),
    el(
      'section',
      { class: 'deck-side', 'aria-label': 'Legality' },
      el('div', { class: 'sheet' }, legality.figures, legality.verdict),
      preview,
    ),
  );
  const paneOptions = [
    { value: 'search', label: 'Add cards' },
    { value: 'deck', label: 'In the deck' },
  ];
  const paneChoice = tiles('Show', paneOptions, panes.dataset.pane ?? '', (pane) => (panes.dataset.pane = pane));
  paneChoice.className = 'pane-choice';
  panes.prepend(paneChoice);

  showPage(
    root,
    { title: `${SIDES[side]} deck`, section: 'Decks', beside },
    errors,
    el(
      'div',
      { class: 'sheet deck-facts' },
      field('Name', name),
      el(
        'div',
        { class: 'identity-field' },
        field('Identity', identity),
        button('Read it', () => zoomCard(draft.identity)),
      ),
      field('Format', format),
    ),
    panes,
    announcer,
  );
  bench.preview(draft.identity);
  show();
  return legality.stop;
}

/**
 * @param {string} pool
 * @returns {[string, string]}
 */
function poolOption(pool) {
  return [pool, capitalised(pool)];
}
