import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeSchema } from '@/lib/model/change';
import { conflictsIn, mergeStates, wordsLostTo } from '@/lib/model/merge/merge-states';
import { stampEdit } from '@/lib/model/merge/stamp-edit';
import { canonicalJson } from '@/lib/text/same';

const AT = '2026-04-29T12:00:00.000Z';
const HOUR = 3_600_000;
const author = (writer, time = 0, manner = {}) => ({ writer, time: Date.parse(AT) + time, isShared: true, ...manner });
const stateOf = (table, row) => ({ table, id: 'one', row: { id: 'one', ...row } });
const edited = (state, fields, ...by) =>
  stampEdit(state, { ...state, row: { ...state.row, ...fields } }, author(...by));
const deleted = (state, ...by) => stampEdit(state, { ...state, trash: { at: AT, listed: true } }, author(...by));
const erased = (state, ...by) => stampEdit(state, { table: state.table, id: state.id }, author(...by));

const note = (text) => stateOf('privateNotes', { captureId: 'cap', text, updatedAt: AT });
const CAPTURE = stateOf('captures', {
  ...{ sessionId: 'session_a', themeId: 'theme', subtopicId: 'sub', kind: 'quote', createdAt: AT, modelWritten: false },
  ...{
    text: 'It fell by 3.',
    url: '',
    title: '',
    pageKey: '',
    locator: { kind: 'none' },
    weight: 'green',
    flagged: false,
  },
});
const SOURCE = stateOf('sources', {
  kind: 'web',
  citeKey: 'naps',
  csl: { type: 'webpage' },
  keys: [],
  urls: [],
  createdAt: AT,
});
const NODE = stateOf('boardNodes', { sessionId: 'session_a', kind: 'gap', x: 0, y: 0, fields: {}, createdAt: AT });
const correction = {
  at: AT,
  original: { text: 'It fell.', url: '', title: '', pageKey: '', locator: { kind: 'none' } },
};

function mergedTexts(base, first, second) {
  const merged = mergeStates(edited(note(base), { text: first }, 'a', 1), edited(note(base), { text: second }, 'b', 2));
  return [merged.row.text, conflictsIn(merged).length > 0];
}

test.each([
  ['Naps help a lot.', 'Short naps help a lot.', 'Naps help.', 'Short naps help.', false],
  ['One. Two. Three.', 'One. Three.', 'One. Two. Three. Four.', 'One. Three. Four.', false],
  ['Naps help.', 'Naps help. Ask Ruth.', 'Naps help. Ask Ruth.', 'Naps help. Ask Ruth.', false],
  ['One. Two. Three.', 'One. Three.', 'One. Three.', 'One. Three.', false],
  ['午睡有益。', '短暂午睡有益。', '午睡有益健康。', '短暂午睡有益健康。', false],
  ['Naps help.', 'Naps hurt.', 'Naps work.', 'Naps hurt work.', true],
  ['n = 120', 'n = 140', 'n = 125', 'n = 140 125', true],
  ['help', 'Naps help', 'Rests help', 'Naps Rests help', true],
  [
    'Naps help. They are short.',
    'Naps help.',
    'Naps help. They are very short.',
    'Naps help. They are very short.',
    true,
  ],
  ['Red blue sky.', 'Red sky.', 'blue sky.', 'Red blue sky.', true],
  ['Naps help.', '', 'Naps help children.', 'Naps help children.', true],
])('“%s”, made “%s” here and “%s” there, becomes “%s”', (base, first, second, text, isConflict) => {
  expect(mergedTexts(base, first, second)).toEqual([text, isConflict]);
});

test('stamps hold none of the words that were taken out', () => {
  const state = edited(edited(note('The patient is Ruth.'), { text: 'The patient is R.' }, 'a'), { text: 'R.' }, 'b');
  expect(JSON.stringify(state)).not.toMatch(/Ruth|patient/);
});

test('two corrections of a quote are never blended, and the other waits also through a further correction', () => {
  const [minus, plus] = [
    edited(CAPTURE, { text: 'It fell by −3.', correction }, 'a', 1),
    edited(CAPTURE, { text: 'It rose by 3.', correction }, 'b', 2),
  ];
  const again = edited(mergeStates(minus, plus), { text: 'It rose by 4.' }, 'b', 3);
  expect(again.row.text).toBe('It rose by 4.');
  expect(conflictsIn(again)[0].rivals.map(({ value }) => value.text)).toEqual(['It fell by −3.', 'It rose by 4.']);
});

test('a correction of a source outranks what a later visit found, and each variable merges alone', () => {
  const typed = edited(SOURCE, { csl: { type: 'webpage', title: 'Mine' }, corrected: ['title'] }, 'a', 1);
  const found = edited(SOURCE, { csl: { type: 'article', title: 'Found' }, keys: ['doi:10.1/a'] }, 'b', 2);
  const merged = mergeStates(typed, found);
  expect(merged.row).toMatchObject({
    csl: { type: 'article', title: 'Mine' },
    corrected: ['title'],
    keys: ['doi:10.1/a'],
  });
  expect(conflictsIn(merged)).toEqual([]);
});

test('an edit beats what it knew of, though its clock is hours behind', () => {
  const ahead = edited(CAPTURE, { weight: 'red' }, 'a', 9 * HOUR);
  expect(mergeStates(ahead, edited(ahead, { weight: 'orange' }, 'b', 0)).row.weight).toBe('orange');
});

test('a deletion holds against all that it knew of, and against layout and repairs', () => {
  const flagged = edited(CAPTURE, { flagged: true }, 'a', 1);
  const gone = deleted(flagged, 'b', 9 * HOUR);
  expect(mergeStates(flagged, gone).trash).toBeDefined();
  expect(
    mergeStates(edited(flagged, { subtopicId: 'other' }, 'a', 2, { isAutomatic: true }), gone).trash,
  ).toBeDefined();
  expect(mergeStates(edited(NODE, { x: 9 }, 'a', 2), deleted(NODE, 'b', 1)).trash).toBeDefined();
  expect(mergeStates(edited(flagged, { weight: 'red' }, 'a', 2), gone)).not.toHaveProperty('trash');
});

test('erasing is final, but for the words that the eraser never saw', () => {
  const longer = edited(note('A secret.'), { text: 'A secret. New thought.' }, 'b', 9);
  const merged = mergeStates(longer, erased(deleted(note('A secret.'), 'a'), 'a'));
  expect(merged.row).toBeUndefined();
  expect([wordsLostTo(merged, longer), wordsLostTo(merged, note('A secret.'))]).toEqual(['New thought.', '']);
});

test('rows from before stamps keep what was typed, and are listed', () => {
  const merged = mergeStates(note('Small sample. Ask Ruth.'), note('Small sample. See table 2.'));
  expect(merged.row.text).toMatch(/^Small sample\. (Ask Ruth See table 2|See table 2 Ask Ruth)\.$/);
  expect(conflictsIn(merged)).toHaveLength(1);
  const red = { ...CAPTURE, row: { ...CAPTURE.row, weight: 'red' } };
  for (const [ours, theirs] of [
    [CAPTURE, red],
    [red, CAPTURE],
  ]) {
    const restored = mergeStates(ours, theirs, { prefersOurs: true });
    expect([restored.row.weight, conflictsIn(restored).length]).toEqual([ours.row.weight, 1]);
  }
});

const typedInto = (text = '', number, word) => {
  const words = text.split(' ').filter(Boolean);
  return words.toSpliced(number % (words.length + 1), number % 3, word).join(' ');
};

/** For each kind of row, what an edit may change, given the row, a number and a new word. */
const KINDS = [
  [note('one two three four'), ({ text }, number, word) => ({ text: typedInto(text, number, word) })],
  [
    CAPTURE,
    (_, number, word) =>
      [
        { weight: 'red' },
        { weight: 'orange' },
        { subtopicId: word },
        { text: word, correction },
        { doubt: 'mismatch' },
      ][number % 5],
  ],
  [
    SOURCE,
    ({ csl, keys }, number, word) =>
      [
        { citeKey: word },
        { keys: [...keys.slice(number % 2), word] },
        { csl: { ...csl, title: word }, corrected: undefined },
        { csl: { ...csl, title: word }, corrected: ['title'] },
      ][number % 4],
  ],
  [
    NODE,
    ({ fields }, number, word) =>
      [
        { x: number },
        { fields: {} },
        { fields: { ...fields, [number % 2]: typedInto(fields[number % 2], number, word) } },
      ][Math.min(2, number % 5)],
  ],
];

const stepsOf = (...names) =>
  fc.array(fc.tuple(fc.nat(2), fc.noBias(fc.constantFrom(...names)), fc.nat(99), fc.integer({ min: -9, max: 9 })), {
    minLength: 5,
    maxLength: 30,
  });

/** Every state that three computers with wrong clocks pass through. */
function statesAfter([first, change], steps) {
  const [held, all] = [[first, first, first], [first]];
  for (const [index, [who, name, number, hours]] of steps.entries()) {
    const [state, by] = [held[who], [`writer${who}${number % 2}`, hours * HOUR, { isAutomatic: name === 'repair' }]];
    const make = (after) => stampEdit(state, after, author(...by));
    if (name === 'merge') held[who] = mergeStates(state, all[number % all.length]);
    else if (!state.row) held[who] = state;
    else if (name === 'erase') held[who] = erased(state, ...by);
    else if (state.trash) held[who] = make({ ...state, trash: undefined });
    else if (name === 'delete') held[who] = deleted(state, ...by);
    else held[who] = edited(state, change(state.row, number, `w${'x'.repeat(index)}w`), ...by);
    all.push(changeSchema.parse(JSON.parse(JSON.stringify(held[who]))));
  }
  return all;
}

test.each(KINDS.map((kind) => [kind[0].table, kind]))(
  'of %s, any order and grouping of arrival gives one row',
  (_, kind) => {
    const steps = stepsOf('edit', 'edit', 'edit', 'edit', 'merge', 'merge', 'merge', 'repair', 'delete', 'erase');
    const property = fc.property(steps, fc.infiniteStream(fc.nat()), (taken, numbers) => {
      const states = statesAfter(kind, taken);
      const pile = [...states, ...states.slice(-3)];
      const draw = () => pile.splice(numbers.next().value % pile.length, 1)[0];
      while (pile.length > 1) pile.push(mergeStates(draw(), draw()));
      const plain = (state) => canonicalJson(mergeStates(state, { ...state, stamps: { ...state.stamps } }));
      expect(plain(pile[0])).toBe(plain(states.reduce((ours, theirs) => mergeStates(ours, theirs))));
    });
    fc.assert(property, { seed: 15, numRuns: 300 });
  },
);

test('a word is in the merged text once, unless somebody who saw it took it out', () => {
  const property = fc.property(stepsOf('edit', 'edit', 'merge'), (steps) => {
    const states = statesAfter(KINDS[0], steps);
    const wordsOf = ({ row }) => row.text.split(' ').filter(Boolean);
    const [held, takenOut] = [[states[0], states[0], states[0]], new Set()];
    for (const [index, [who, name]] of steps.entries()) {
      for (const word of name === 'edit' ? wordsOf(held[who]) : [])
        if (!wordsOf(states[index + 1]).includes(word)) takenOut.add(word);
      held[who] = states[index + 1];
    }
    const merged = wordsOf(held.reduce((ours, theirs) => mergeStates(ours, theirs)));
    expect(states.flatMap(wordsOf).filter((word) => !takenOut.has(word) && !merged.includes(word))).toEqual([]);
    expect(merged).toEqual([...new Set(merged)]);
  });
  fc.assert(property, { seed: 16, numRuns: 1000 });
});
