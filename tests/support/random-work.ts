import fc from 'fast-check';
import { drop, put } from '@/lib/argument/board/document';
import { editBoard } from '@/lib/argument/store/board';
import { attachAll, deleteClaim, startClaim } from '@/lib/argument/store/claims';
import { connect } from '@/lib/argument/store/connections';
import { clearChat, keepAnswer, saveModelNote } from '@/lib/ask/store/chat';
import { deleteCaptures, moveCaptures, setFlag, setWeight } from '@/lib/capture/store/captures';
import { copyCaptures } from '@/lib/capture/store/copy-captures';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { deletePlace, mergePlace, renamePlace, reorderPlace } from '@/lib/filing/store/filing';
import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import { addSubtopic, addTheme } from '@/lib/filing/store/places';
import { goTo, stepSubtopic, stepTheme } from '@/lib/filing/store/position';
import { deleteSession, newSession, setArchived } from '@/lib/filing/store/sessions';
import { CLAIM_RELATIONS } from '@/lib/model/claim';
import { RELATIONSHIPS } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { REFERENCES, referentsOf } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { WEIGHTS } from '@/lib/model/weight';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import { deleteThemeSource, moveThemeSource } from '@/lib/sources/store/theme-sources';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { emptyTrash, listTrash, restoreFromTrash } from '@/lib/store/trash';
import { captureRegion, liveRows, run, saveText } from './library';

const pick = (items, number) => items[number % items.length];

/** Ids are random, so rows are picked by age, which a seed can repeat. */
const idIn = async (table, number) => pick(await database[table].orderBy('rev').primaryKeys(), number) ?? 'none';
const levelOf = (number) => pick(['themes', 'subtopics'], number);

/** Changes that the user can undo. Each takes two numbers to choose with, and a text. */
export const UNDOABLE = {
  capture: (a, b, text) => saveText(text, { weight: pick(WEIGHTS, a), url: `https://example.org/${b % 3}` }),
  captureAgain: (a) => saveText('The same words.', { weight: pick(WEIGHTS, a) }),
  captureRegion: (a, _b, note) => captureRegion({ weight: pick(WEIGHTS, a), note }),
  weigh: async (a, b) => run(setWeight([await idIn('captures', a)], pick(WEIGHTS, b))),
  flag: async (a, b) => run(setFlag([await idIn('captures', a)], b % 2 === 0)),
  move: async (a, b) => run(moveCaptures([await idIn('captures', a)], await idIn('subtopics', b))),
  copy: async (a, b) =>
    run(copyCaptures([await idIn('captures', a), await idIn('captures', a + 1)], await idIn('sessions', b))),
  remove: async (a, b) => run(deleteCaptures([await idIn('captures', a), await idIn('captures', b)])),
  connect: async (a, b) =>
    run(
      connect({
        fromId: await idIn('captures', a),
        toId: await idIn('captures', b),
        relationship: pick(RELATIONSHIPS, a),
      }),
    ),
  claim: (a) => run(startClaim(newId('claim'), `Claim ${a % 3}`)),
  attach: async (a, b) =>
    run(attachAll([await idIn('captures', a)], { id: await idIn('claims', b) }, pick(CLAIM_RELATIONS, a))),
  detach: async (a) => run(editBoard({ label: 'Remove', changes: [drop('bearings', await idIn('bearings', a))] })),
  async placeNode(a, b, text) {
    const node = { id: `node_${a % 4}`, kind: 'gap', x: a, y: b, fields: { text }, createdAt: now() };
    await run(
      editBoard({ label: 'Add', changes: [put('boardNodes', { ...node, sessionId: await idIn('sessions', b) })] }),
    );
  },
  deleteClaim: async (a) => run(deleteClaim(await idIn('claims', a))),
  note: async (a, b, text) => run(setPrivateNote(`note_${b}`, { captureId: await idIn('captures', a) }, text)),
  async file(a, b, text) {
    const [sourceId, themeId] = [await idIn('sources', a), await idIn('themes', b)];
    const passage = { kind: 'chunk', text, order: a, modelWritten: false, locator: { kind: 'none' } };
    await run({
      label: 'Import',
      run: async (changes) => addPassages(changes, (await ensureFiled(changes, sourceId, themeId)).id, [passage]),
    });
  },
  async moveSource(a, b) {
    const { sourceId = '', themeId } = (await database.filedSources.get(await idIn('filedSources', a))) ?? {};
    await run(moveThemeSource(sourceId, themeId, await idIn('themes', b)));
  },
  deleteSource: async (a, b) => run(deleteThemeSource(await idIn('sources', a), await idIn('themes', b))),
  saveAnswer: async (a, _b, text) => run(saveModelNote(await idIn('themes', a), { title: 'Answer', text })),
  clearChat: async (a) => run(clearChat(await idIn('themes', a))),
  addTheme: (a) => run(addTheme(`Theme ${a % 4}`, ['General'])),
  addSubtopic: async (a, b) => run(addSubtopic(await idIn('themes', a), `Subtopic ${b % 4}`)),
  rename: async (a, b, text) => run(renamePlace(levelOf(a), await idIn(levelOf(a), b), text)),
  reorder: async (a, b) => run(reorderPlace(levelOf(a), await idIn(levelOf(a), b), b % 2 ? 1 : -1)),
  merge: async (a, b) => run(mergePlace(levelOf(a), await idIn(levelOf(a), b), await idIn(levelOf(a), b + 1))),
  deletePlace: async (a, b) => run(deletePlace(levelOf(a), await idIn(levelOf(a), b))),
  newSession: (_a, _b, text) => run(newSession(text, DEFAULT_CONFIG)),
  deleteSession: async (a) => run(deleteSession(await idIn('sessions', a))),
  async restore(a) {
    const entry = pick(await listTrash(Object.keys(REFERENCES), 50), a);
    if (entry) await run(restoreFromTrash(entry.table, entry.id));
  },
  nextTheme: () => run(stepTheme(1)),
  nextSubtopic: () => run(stepSubtopic(1)),
};

export const ANY_WORK = {
  ...UNDOABLE,
  archive: async (a, b) => run(setArchived(await idIn('sessions', a), b % 2 === 0)),
  switchSession: async (a) => run(goTo({ sessionId: await idIn('sessions', a) })),
  async ask(a, b, text) {
    const excerpts = [{ from: 'captures', id: await idIn('captures', b), text, label: '', modelWritten: false }];
    const found = { level: 'theme', retrieval: 'keywords', excerpts, earlier: [], isNotInLibrary: false, notices: [] };
    await run(keepAnswer(await idIn('themes', a), { ...found, question: text, text }));
  },
  undo: () => undo(),
  redo: () => redo(),
  emptyTrash: () => emptyTrash(now()),
};

/** Lists of steps, with captures and undos more often than the rest, as in real use. */
export function randomSteps(work, maxLength) {
  const often = ['capture', 'capture', 'capture', 'connect', 'undo', 'undo'].filter((name) => name in work);
  const name = fc.constantFrom(...Object.keys(work), ...often);
  const step = fc.tuple(name, fc.nat(99), fc.nat(99), fc.string({ unit: 'grapheme', minLength: 1 }));
  return fc.array(step, { minLength: maxLength / 2, maxLength });
}

/** A refusal is a fair answer to a random step. Any other error is a fault. */
export async function take(work, [name, ...choices]) {
  try {
    await work[name](...choices);
  } catch (error) {
    if (error.name !== 'Refusal') throw error;
  }
}

/** What must hold after any work at all, as a list of what does not. */
export async function brokenRules() {
  const rows = await liveRows();
  const find = (table, id) => rows[table].find((row) => row.id === id);
  const broken = Object.keys(rows).flatMap((table) =>
    rows[table].flatMap((row) =>
      referentsOf(table, row).flatMap((referent) =>
        find(referent.table, referent.id) ? [] : `${row.id} refers to nothing`,
      ),
    ),
  );
  const hasChild = (table, field) => (parent) => rows[table].some((row) => row[field] === parent.id);
  if (!rows.sessions.every(hasChild('themes', 'sessionId'))) broken.push('a session has no theme');
  if (!rows.themes.every(hasChild('subtopics', 'themeId'))) broken.push('a theme has no subtopic');
  if (!find('sessions', rows.position[0].sessionId)) broken.push('no session is active');
  for (const { id, themeId, sessionId, subtopicId } of rows.captures) {
    const subtopic = find('subtopics', subtopicId);
    if (subtopic?.themeId !== themeId || subtopic.sessionId !== sessionId) broken.push(`${id} is filed in two places`);
  }
  for (const { id, themeId, filedSourceId } of rows.passages) {
    if (find('filedSources', filedSourceId)?.themeId !== themeId) broken.push(`${id} is not where its source is filed`);
  }
  const pairs = new Set(rows.bearings.map(({ captureId, claimId }) => captureId + claimId));
  if (pairs.size < rows.bearings.length) broken.push('a capture bears twice on one claim');
  return broken;
}
