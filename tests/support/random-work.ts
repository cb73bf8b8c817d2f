import fc from 'fast-check';
import { drop, put } from '@/lib/argument/board/document';
import { editBoard, editBoardFromRows, keepPlaces } from '@/lib/argument/store/board';
import { attachAll, deleteClaim, rewordClaim, setActiveClaim, startClaim } from '@/lib/argument/store/claims';
import { notesToComments } from '@/lib/argument/store/comments';
import { changeRelation, connect, removeConnection, reverseConnection } from '@/lib/argument/store/connections';
import { placeNodes, rememberPlacements, tidyNodes } from '@/lib/argument/store/placements';
import { acceptSuggestion } from '@/lib/argument/store/suggestions';
import { clearChat, deleteExchange, keepAnswer, saveModelNote } from '@/lib/ask/store/chat';
import { acceptProposal } from '@/lib/assistants/store/proposals';
import { deleteCaptures, moveCaptures, setFlag, setWeight } from '@/lib/capture/store/captures';
import { copyCaptures } from '@/lib/capture/store/copy-captures';
import { confirmQuotes, correctQuote, restoreOriginal, retakeQuote } from '@/lib/capture/store/corrections';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { partWords } from '@/lib/capture/store/part-words';
import { saveFoundWords } from '@/lib/capture/store/save-found';
import { saveConversation } from '@/lib/critique/store/conversations';
import { deleteCopies } from '@/lib/documents/files/store/kept-copies';
import { recordAudit } from '@/lib/documents/pdf/store/audit';
import { addCopy } from '@/lib/documents/pdf/store/kept-pdfs';
import { addPageCopy } from '@/lib/documents/web/store/page-copies';
import { IMPORT_LABEL } from '@/lib/exchange/store/free-ids';
import { planImport } from '@/lib/exchange/store/plan-import';
import { PlannedLibrary } from '@/lib/exchange/store/planned-library';
import { addSampleSession, removeSampleSession } from '@/lib/exchange/store/sample';
import { importCommands } from '@/lib/exchange/store/write-import';
import { deletePlace, mergePlace, renamePlace, reorderPlace } from '@/lib/filing/store/filing';
import { addPassages, ensureFiled } from '@/lib/filing/store/passages';
import { addSubtopic, addTheme } from '@/lib/filing/store/places';
import { goTo, stepSubtopic, stepTheme } from '@/lib/filing/store/position';
import {
  deleteSession,
  newSession,
  renameSession,
  seedLibrary,
  setArchived,
  setHiddenFromAssistants,
} from '@/lib/filing/store/sessions';
import { editTags, removeTagEverywhere, renameTag } from '@/lib/filing/store/tags';
import { CLAIM_RELATIONS } from '@/lib/model/claim';
import { RELATIONSHIPS } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { TABLE_NAMES } from '@/lib/model/tables';
import { now } from '@/lib/model/time';
import { WEIGHTS } from '@/lib/model/weight';
import { DEFAULT_CONFIG } from '@/lib/protocol/config';
import {
  confirmSource,
  correctSource,
  keepApart,
  markKeysExported,
  mergeSources,
  readAnew,
} from '@/lib/sources/store/edit-sources';
import { applyLookUp } from '@/lib/sources/store/look-ups';
import { confirmProxy, refuseProxy } from '@/lib/sources/store/proxies';
import { splitSource, unmergeSource } from '@/lib/sources/store/split-source';
import { deleteThemeSource, moveThemeSource } from '@/lib/sources/store/theme-sources';
import { commitInBatches } from '@/lib/store/batches';
import { currentRevision } from '@/lib/store/change-feed';
import { commit } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { redo, undo } from '@/lib/store/history';
import { storeFile } from '@/lib/store/kept-files';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { emptyTrash, listTrash, restoreFromTrash } from '@/lib/store/trash';
import { writeBackup } from '@/lib/sync/store/backup';
import { listConflicts, resolveConflict } from '@/lib/sync/store/conflicts';
import { restoreBackup } from '@/lib/sync/store/restore-backup';
import { addSocketCapture } from '@/lib/sync/store/socket-capture';
import { Refusal } from '@/lib/text/refusal';
import { readFile, write } from './imports';
import { captureFromPdf, captureRegion, freshLibrary, pdfToKeep, run, saveText } from './library';
import { RuleWatcher } from './rules';

const pick = (items, number) => items[number % items.length];

/** Ids are random, so rows are picked by age, which a seed can repeat. */
const idIn = async (table, number) => pick(await database[table].orderBy('rev').primaryKeys(), number) ?? 'none';
const rowIn = async (table, number) => database[table].get(await idIn(table, number));
const levelOf = (number) => pick(['themes', 'subtopics'], number);

/** Few works and few cite keys, so that they meet often. */
const pageAt = (number) => ({ kind: 'web', url: `https://example.org/${number % 4}`, title: 'On naps' });
const CITE_KEYS = ['examplenaps', 'examplenapsb', 'walker2017', 'walker2017b'];
const TAGS = ['sleep', 'Sleep', 'to read', 'Memory, Episodic'];

async function tagRow(a, b, edit) {
  const table = pick(['captures', 'captures', 'sources'], a + b);
  await run(editTags(table, [await idIn(table, a), await idIn(table, b)], edit));
}

export async function importFile(text, name, intoNewSession) {
  const target = intoNewSession ? undefined : (await currentFiling()).session.id;
  const plan = await planImport(await readFile(text, name), await PlannedLibrary.open(), target);
  await commitInBatches(importCommands(plan), { label: IMPORT_LABEL });
  await run(goTo({ sessionId: plan.session.id }));
}

/** They are one step, since a screen offers Undo of a merge only until the split has taken its place. */
async function mergeAndSplit(merge, split) {
  const groupId = newId('step');
  for (const command of [merge, split]) await commit(command, groupId);
}

async function placements(number) {
  const { id, subtopicId, themeId } = (await rowIn('captures', number)) ?? { id: 'none' };
  return [
    { id, captureId: id, subtopicId, x: number, y: 0 },
    { id: themeId ?? 'none', themeId: themeId ?? 'none', x: 0, y: number },
  ];
}

/** Changes that the user can undo. Each takes two numbers to choose with, and a text. */
export const UNDOABLE = {
  capture: (a, b, text) => saveText(text, { weight: pick(WEIGHTS, a), url: pageAt(b).url }),
  captureAgain: (a) => saveText('The same words.', { weight: pick(WEIGHTS, a) }),
  async captureFound(a, b, text) {
    const words = { text: text || 'Found.', sourceId: await idIn('sources', a), locator: { kind: 'none' } };
    const claim = await rowIn('claims', b);
    await run(saveFoundWords(words, { weight: pick(WEIGHTS, a), claimId: claim?.id }));
  },
  async acceptProposal(a, b, text) {
    const words = { text: text || 'Proposed.', sourceId: await idIn('sources', a), locator: { kind: 'none' } };
    const read = { proposal: { relation: pick(CLAIM_RELATIONS, b) }, words, claim: await rowIn('claims', b) };
    await run(acceptProposal(read, pick(WEIGHTS, a)));
  },
  captureRegion: (a, _b, note) => captureRegion({ weight: pick(WEIGHTS, a), note }),
  weigh: async (a, b) => run(setWeight([await idIn('captures', a)], pick(WEIGHTS, b))),
  flag: async (a, b) => run(setFlag([await idIn('captures', a)], b % 2 === 0)),
  tag: (a, b) => tagRow(a, b, { add: [pick(TAGS, a), pick(TAGS, b)] }),
  untag: (a, b) => tagRow(a, b, { remove: [pick(TAGS, b)] }),
  renameTag: (a, b) => run(renameTag(pick(TAGS, a), pick(TAGS, b))),
  removeTagEverywhere: (a) => run(removeTagEverywhere(pick(TAGS, a))),
  move: async (a, b) => run(moveCaptures([await idIn('captures', a)], await idIn('subtopics', b))),
  copy: async (a, b) =>
    copyCaptures([await idIn('captures', a), await idIn('captures', a + 1)], await idIn('sessions', b)),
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
    const sessionId = await idIn('sessions', b);
    const edit = { label: 'Add', changes: [put('boardNodes', { ...node, sessionId })] };
    await run(a % 3 === 0 ? editBoardFromRows(sessionId, edit, []) : editBoard(edit));
  },
  deleteClaim: async (a) => run(deleteClaim(await idIn('claims', a))),
  note: async (a, b, text) => run(setPrivateNote(`note_${b}`, { captureId: await idIn('captures', a) }, text)),
  notesToComments: async (a, b) => run(notesToComments([await idIn('captures', a), await idIn('captures', b)])),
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
    const entry = pick(await listTrash(TABLE_NAMES, 50), a);
    if (entry) await run(restoreFromTrash(entry.table, entry.id));
  },
  async correct(a, b, text) {
    await run(correctQuote(await idIn('captures', a), { text, pageLabel: b % 2 ? String(b) : undefined }));
  },
  confirm: async (a) => run(confirmQuotes([await idIn('captures', a)])),
  retake: async (a, b, text) =>
    run(retakeQuote(await idIn('captures', a), { text, locator: { kind: 'web' }, metadata: pageAt(b) })),
  restoreOriginal: async (a) => run(restoreOriginal(await idIn('captures', a))),
  async sendCapture(a, b, text) {
    const data = { id: newId('cap'), text, weight: pick(WEIGHTS, a), timestamp: now(), source_url: pageAt(b).url };
    await run(addSocketCapture({ ...data, theme: `Theme ${a % 4}`, subtopic: `Subtopic ${b % 4}` }, DEFAULT_CONFIG));
  },
  retype: async (a, b) => run(changeRelation(await idIn('connections', a), { relationship: pick(RELATIONSHIPS, b) })),
  reverse: async (a) => run(reverseConnection(await idIn('connections', a))),
  disconnect: async (a) => run(removeConnection(await idIn('connections', a))),
  async accept(a, b) {
    const [from, to] = [await idIn('passages', a), await idIn('captures', b)];
    await run(acceptSuggestion({ from: { from: 'passages', id: from }, to: { from: 'captures', id: to } }));
  },
  quoteAsClaim: (a, _b, text) =>
    run(startClaim(newId('claim'), { text, locator: { kind: 'web' }, metadata: pageAt(a) })),
  reword: async (a, _b, text) => run(rewordClaim(await idIn('claims', a), text)),
  moveInGraph: async (a) => run(placeNodes(await placements(a))),
  tidyGraph: async (a) => run(tidyNodes(await placements(a))),
  renameSession: async (a, _b, text) => run(renameSession(await idIn('sessions', a), text)),
  saveConversation(a, _b, text) {
    const turns = ['Do naps help?', text].map((words, index) => ({
      id: words,
      role: index ? 'assistant' : 'user',
      text: words,
    }));
    return run(saveConversation({ metadata: pageAt(a), turns }));
  },
  importTable: (a, b) =>
    importFile(
      `Quote,URL,Theme,Note\nRow ${a % 5},${pageAt(a).url},Theme ${b % 4},Why\nRow,${pageAt(b).url},,`,
      'rows.csv',
      a % 2,
    ),
  deleteCopy: async (a) => run(deleteCopies([await idIn('copies', a)])),
  nextTheme: () => run(stepTheme(1)),
  nextSubtopic: () => run(stepSubtopic(1)),
};

/** Work in one library. */
export const ANY_WORK = {
  ...UNDOABLE,
  async keepPdf(a, b) {
    const content = Buffer.from(`%PDF ${a % 3}`);
    await captureFromPdf(content, pageAt(b).url);
    await run(addCopy(pdfToKeep(content)));
    if (b % 2) await storeFile(pdfToKeep(content).hash, [content]);
  },
  async copyPage(a, b) {
    const bytes = Buffer.from(`<article>Page ${a % 3} at ${b}</article>`);
    const { id = 'none', url = '', createdAt = '' } = (await rowIn('captures', a)) ?? {};
    const [step] = (await database.history.toArray()).filter(({ captureId }) => captureId === id);
    const page = { bytes, hash: pdfToKeep(bytes).hash, url, title: 'A page', createdAt };
    await run(addPageCopy(page, [{ id, groupId: step?.groupId }]));
  },
  archive: async (a, b) => run(setArchived(await idIn('sessions', a), b % 2 === 0)),
  hideFromAssistants: async (a, b) => run(setHiddenFromAssistants(await idIn('sessions', a), b % 2 === 0)),
  switchSession: async (a) => run(goTo({ sessionId: await idIn('sessions', a) })),
  async ask(a, b, text) {
    const excerpts = [{ from: 'captures', id: await idIn('captures', b), text, label: '', modelWritten: false }];
    const found = { level: 'theme', retrieval: 'keywords', excerpts, earlier: [], isNotInLibrary: false, notices: [] };
    await run(keepAnswer(await idIn('themes', a), { ...found, question: text, text }));
  },
  activateClaim: async (a) => run(setActiveClaim(a % 4 ? await idIn('claims', a) : undefined)),
  deleteExchange: async (a) => run(deleteExchange(await idIn('exchanges', a))),
  layOutGraph: async (a) => run(rememberPlacements(await placements(a))),
  async layOutBoard(a) {
    const { id, sessionId } = (await rowIn('captures', a)) ?? { id: 'none', sessionId: 'none' };
    await run(
      keepPlaces([put('boardNodes', { id, sessionId, kind: 'evidence', x: a, y: 0, fields: {}, createdAt: now() })]),
    );
  },
  audit: async (a) => run(recordAudit(new Map([[await idIn('captures', a), 'earlier-reader']]))),
  async partWords(a) {
    await importFile(`Quote,URL\nRun${a}together,${pageAt(a).url}`, 'rows.csv', false);
    const { id } = (await database.captures.toArray()).find(({ text }) => text === `Run${a}together`) ?? { id: 'none' };
    await run(partWords(new Map([[id, `Run${a} together`]])));
  },
  noteOnSource: async (a, b, text) => run(setPrivateNote(`note_${b}`, { sourceId: await idIn('sources', a) }, text)),
  correctSource: async (a, b, title) =>
    run(correctSource(await idIn('sources', a), { csl: b % 3 ? {} : { title }, citeKey: pick(CITE_KEYS, b) })),
  exportKey: async (a) => run(markKeysExported([(await rowIn('sources', a))?.citeKey ?? 'none'])),
  async lookUp(a, b, title) {
    const csl = { type: 'article-journal', title, DOI: `10.1000/${b % 5}` };
    await run(applyLookUp(await idIn('sources', a), { csl, notices: b % 4 ? [] : [{ kind: 'retraction' }] }));
  },
  confirmSource: async (a) => run(confirmSource(await idIn('sources', a))),
  keepApart: async (a, b) => run(keepApart(await idIn('sources', a), [await idIn('sources', b)])),
  readAnew: async (a, _b, title) =>
    run(readAnew(await idIn('sources', a), { kind: 'pdf', url: '', title, csl: { type: 'document', title } })),
  async unmergeSource(a, b) {
    const [id, otherId] = [await idIn('sources', a), await idIn('sources', b)];
    if (id !== otherId) await mergeAndSplit(mergeSources(id, [otherId]), unmergeSource(id, otherId, newId('src')));
  },
  mergeSources: async (a, b) => run(mergeSources(await idIn('sources', a), [await idIn('sources', b)])),
  async splitSource(a, b) {
    // Few sources have a second address, so one is given it first.
    const [{ capture }, other] = [
      await saveText('Here.', { url: pageAt(a).url }),
      await saveText('There.', { url: pageAt(b).url }),
    ];
    await mergeAndSplit(
      mergeSources(capture.sourceId, [other.capture.sourceId]),
      splitSource(capture.sourceId, pageAt(b).url, newId('src')),
    );
  },
  captureThroughProxy: (a, _b, text) => saveText(text, { url: `https://example-org.proxy.example.net/${a % 4}` }),
  judgeProxy: (a) => run((a % 3 ? confirmProxy : refuseProxy)('proxy.example.net')),
  importReference: (a, b) =>
    importFile(
      `@article{${pick(CITE_KEYS, a)}, title={Work ${b % 6}}, url={${pageAt(b).url}}, keywords={${pick(TAGS, a)}}}`,
      'works.bib',
      false,
    ),
  async importSession(a, b) {
    const contents = await readSessionContents(await idIn('sessions', a));
    await importFile(write('json', contents), 'session.json', b % 2);
  },
  sample: () => run(addSampleSession),
  removeSample: async (a) => run(removeSampleSession(await idIn('sessions', a))),
  restart: () => run(seedLibrary(DEFAULT_CONFIG)),
  async undoEarlier(a) {
    const step = pick(await database.history.where({ stack: 'undo' }).toArray(), a);
    if (step) await undo(step.groupId);
  },
  undo: () => undo(),
  redo: () => redo(),
  emptyTrash: () => currentRevision().then(emptyTrash),
};

const backups = [];

export const forgetBackups = () => backups.splice(0);

/** Only a merge, by sync or from a backup, can leave words in the trash whose capture is erased. */
export function unlessOrphan(error) {
  if (!/^What this belongs to is gone for good/.test(error.message)) throw error;
}

/** With backups of this library and of its copies, which `workThrough` keeps for one run. */
export const ALL_WORK = {
  ...ANY_WORK,
  restore: (...choices) => ANY_WORK.restore(...choices).catch(backups.length > 0 ? unlessOrphan : undefined),
  async backUp() {
    backups.push(await writeBackup(() => {}));
  },
  restoreBackup: (a) => backups.length > 0 && restoreBackup(pick(backups, a), () => {}),
  async resolve(a, b) {
    const conflict = pick(await listConflicts(), a);
    if (conflict) await run(resolveConflict(conflict, b % 3 < conflict.versions.length ? b % 3 : 'shown'));
  },
  cancelRestore: (a, b) =>
    backups.length > 0 &&
    restoreBackup(pick(backups, a), (done) => {
      if (done > b / 100) throw new Refusal('Cancelled');
    }),
  /** Work goes on in a copy made from a backup, and what was done since then can be restored into that. */
  async changeComputer(a) {
    const earlier = pick(backups, a);
    if (!earlier) return;
    backups.push(await writeBackup(() => {}));
    await freshLibrary();
    await restoreBackup(earlier, () => {});
  },
};

/** Lists of steps, with captures, undos and restores more often than the rest, since that is where rules break. */
export function randomSteps(work, maxLength) {
  const often = Object.entries({
    capture: 10,
    undo: 6,
    undoEarlier: 6,
    restore: 6,
    connect: 3,
    tag: 2,
    file: 3,
    mergeSources: 2,
    backUp: 2,
    restoreBackup: 2,
  })
    .filter(([name]) => name in work)
    .flatMap(([name, times]) => Array(times).fill(name));
  const name = fc.noBias(fc.constantFrom(...Object.keys(work), ...often));
  const words = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim());
  return fc.array(fc.tuple(name, fc.nat(99), fc.nat(99), words), { minLength: maxLength / 2, maxLength });
}

/** What a user is fairly told after a random step. Anything else, a row that fails its schema included, is a fault. */
const FAIR_REFUSALS = [
  /^That has been deleted meanwhile/,
  /^There is no capture with the id none/,
  /^This is (the|your) only (theme|subtopic|open session)/,
  /^There is a (theme|subtopic) “.*” already/s,
  /^Choose another (theme|subtopic)/,
  /^A (capture|source) (moves within|can bear only on a claim of) its own session/,
  /^A capture cannot be connected to itself/,
  /^Only (captures of one session can be connected|a quote can be corrected)/,
  /^That selection is in another source/,
  /^That address is no longer one that can be split off/,
  /^Another source (has|is still cited by) the cite key/,
  /^Cancelled/,
  /^That place has been deleted/,
  /^What this belongs to is deleted too/,
];

/** Gives whether the step was done. */
export async function take(work, [name, ...choices]) {
  try {
    await work[name](...choices);
    return true;
  } catch (error) {
    if (error.name === 'Refusal' && FAIR_REFUSALS.some((fair) => fair.test(error.message))) return false;
    throw error;
  }
}

/** Takes the steps on a new library, and gives the rules that are broken after each, and whether it was done. */
export async function* workThrough(steps) {
  await freshLibrary();
  forgetBackups();
  let watcher = new RuleWatcher();
  for (const step of steps) {
    const [name] = step;
    const isDone = await take(ALL_WORK, step);
    if (name === 'changeComputer') watcher = new RuleWatcher();
    yield { name, isDone, broken: await watcher.broken() };
  }
}
