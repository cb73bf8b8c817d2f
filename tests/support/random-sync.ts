// Random work on three computers, with files that come late, twice, in part and out of order, wrong clocks and kills.
// Each text that is typed is a word of its own, so that it can be looked for at the end.

import fc from 'fast-check';
import { rewordClaim } from '@/lib/argument/store/claims';
import { setPrivateNote } from '@/lib/capture/store/notes';
import { conflictsIn } from '@/lib/model/merge/merge-states';
import { areOneWork } from '@/lib/sources/source-index';
import { database } from '@/lib/store/database';
import { typedWordsOf } from '@/lib/store/undone-words';
import { differences, meet, someComputers } from './computers';
import { run } from './library';
import { ALL_WORK, forgetBackups, take, unlessOrphan } from './random-work';
import { RuleWatcher } from './rules';

const HOUR = 3_600_000;
const WORD = /zq[a-z]+/g;

/** Puts a word somewhere into a text, and now and then takes one out. */
function typed(text, place, word) {
  const words = text.split(' ').filter(Boolean);
  return words.toSpliced(place % (words.length + 1), place % 3 === 0 ? 1 : 0, word).join(' ');
}

/** The oldest few, which all the computers have, so that their edits meet. */
const anOldRow = async (table, number) =>
  (await database[table].toArray()).sort((a, b) => (a.id < b.id ? -1 : 1))[number % 3];

const { changeComputer, ...WORK } = {
  ...ALL_WORK,
  async typeInNote(a, b, word) {
    const { id, text, captureId, sourceId } = (await anOldRow('privateNotes', a)) ?? {};
    if (id) await run(setPrivateNote(id, captureId ? { captureId } : { sourceId }, typed(text, b, word)));
  },
  async typeInClaim(a, b, word) {
    const { id, text } = (await anOldRow('claims', a)) ?? {};
    if (id) await run(rewordClaim(id, typed(text, b, word)));
  },
};

/** Each takes a computer and two numbers to choose with. */
const EVENTS = {
  sync: (computer) => computer.syncs(),
  async syncAndDie(computer, a) {
    computer.lifeLeft = a % 5;
    await computer.syncs();
    computer.restart();
  },
  async allArrives(computer) {
    computer.receiveAll();
    await computer.syncs();
  },
  async someArrives(computer, a, b) {
    const { inbox } = computer;
    for (let left = 1 + (b % 4); left > 0 && inbox.length > 0; left -= 1)
      computer.receive(...inbox.splice(a % inbox.length, 1)[0]);
    await computer.syncs();
  },
  async arrivesInPart(computer, a) {
    const [path, file] = computer.inbox[a % computer.inbox.length] ?? [];
    if (file) computer.receive(path, { ...file, text: undefined, size: file.size >> 1 });
    await computer.syncs();
  },
  arrivesTwice(computer, a) {
    const [path, file] = computer.inbox[a % computer.inbox.length] ?? [];
    if (file) computer.receive(path.replace('.gz', '.sync-conflict-20260429-143200-ABCDEFG.gz'), file);
  },
  clockGoesWrong(computer, a) {
    computer.clockError = [0, 0, 5 * HOUR, -5 * HOUR, -24 * 400 * HOUR, 24 * 4000 * HOUR][a % 6];
  },
  folderIsEmptied(computer, a) {
    if (a % 4 === 0) for (const path of [...computer.disk.keys()]) computer.change(path);
  },
};

const OFTEN = {
  capture: 8,
  typeInNote: 8,
  typeInClaim: 8,
  note: 3,
  claim: 2,
  undo: 3,
  restore: 3,
  remove: 2,
  attach: 2,
  connect: 2,
  resolve: 2,
};
const OFTEN_EVENTS = { sync: 12, allArrives: 14, someArrives: 8, syncAndDie: 4, arrivesInPart: 3, arrivesTwice: 2 };

export function randomDays(length) {
  const repeated = Object.entries({ ...OFTEN, ...OFTEN_EVENTS }).flatMap(([name, times]) => Array(times).fill(name));
  const name = fc.noBias(fc.constantFrom(...Object.keys({ ...WORK, ...EVENTS }), ...repeated));
  return fc.array(fc.tuple(fc.noBias(fc.nat(2)), name, fc.nat(99), fc.nat(99)), {
    minLength: length,
    maxLength: length,
  });
}

/** By each word, the rows that hold it. A version that waits in a conflict counts, and what a look-up found does not. */
function wordsIn(library) {
  const found = new Map();
  for (const [key, { table, row, stamps }] of library) {
    const rivals = Object.values(stamps?.parts ?? {}).flatMap((versions) => versions.map(({ value }) => value));
    const text = JSON.stringify([row, typedWordsOf(table, row) ? [] : rivals]);
    for (const word of text.match(WORD) ?? []) found.set(word, [...(found.get(word) ?? []), key]);
  }
  return found;
}

function doubledIn(library) {
  const live = [...library.values()].filter(({ trash }) => !trash);
  const sources = live
    .filter(
      ({ table, stamps }) =>
        table === 'sources' && !Object.values(stamps?.parts ?? {}).some(({ length }) => length > 1),
    )
    .map(({ row }) => row);
  const twins = sources.filter((source, index) =>
    sources
      .slice(0, index)
      .some((other) => source.keys.some((key) => other.keys.includes(key)) && areOneWork(other, source)),
  );
  const repeatsWord = (text) => new Set(text.match(WORD)).size < (text.match(WORD)?.length ?? 0);
  // Two wordings that wait side by side for the user's choice may have a word in common.
  const stutters = live.filter((change) => {
    const rivals = conflictsIn(change).flatMap((conflict) => conflict.rivals);
    if (!repeatsWord(typedWordsOf(change.table, change.row))) return false;
    return rivals.length === 0 || rivals.some(({ value }) => repeatsWord(String(value)));
  });
  return [...twins, ...stutters];
}

/** Gives what is wrong once the three have met. */
export async function liveThrough(days) {
  const computers = await someComputers('Laptop', 'Desktop', 'Tablet');
  const watchers = computers.map(() => new RuleWatcher());
  forgetBackups();
  /** By each word that its author, or another who saw it, has not taken out again: the rows that it was put in. */
  const wanted = new Map();
  const erased = new Set();
  const brokenRules = [];
  let edits = 0;
  for (const [index, [who, name, a, b]] of days.entries()) {
    const computer = computers[who];
    if (name in EVENTS) {
      const status = await EVENTS[name](computer, a, b);
      if (status?.problem) throw new Error(status.problem);
      continue;
    }
    const word = `zq${[...String(index)].map((digit) => 'abcdefghij'[digit]).join('')}x`;
    const rowsBefore = new Map(await computer.library());
    if (await computer.does(() => take(WORK, [name, a, b, word]).catch(unlessOrphan))) edits += 1;
    const [before, after] = [wordsIn(rowsBefore), wordsIn(await computer.library())];
    if (after.has(word) && name !== 'lookUp') wanted.set(word, after.get(word));
    for (const [gone, keys] of before) if (keys.some((key) => !after.get(gone)?.includes(key))) wanted.delete(gone);
    for (const key of rowsBefore.keys()) if (!computer.states.has(key)) erased.add(key);
  }

  const statuses = await meet(...computers);
  for (const [index, computer] of computers.entries()) {
    brokenRules.push(...(await computer.does(() => watchers[index].broken())));
    if (statuses[index].problem) brokenRules.push(statuses[index].problem);
  }
  const diverged = await differences(...computers);
  const library = await computers[0].library();
  const left = wordsIn(library);
  // Erasing a row is final for all but the words of a note, claim or card that the eraser had not seen.
  const mayBeGone = (key) => erased.has(key) && !/^(privateNotes|claims|boardNodes) /.test(key);
  const lostTexts = [...wanted].filter(([word, keys]) => !left.has(word) && !keys.some(mayBeGone));
  return { edits, diverged, lostTexts, doubled: doubledIn(library), brokenRules };
}
