import { expect, test } from 'vitest';
import { findFormulas } from '@/lib/text/formulas';

const texIn = (text, pageWords = undefined) => findFormulas(text, pageWords).map(({ tex }) => tex);

test.each([
  ['The area is $\\pi r^2$, for any $r$.', ['\\pi r^2', 'r']],
  ['So $$E = mc^2$$ holds.', ['E = mc^2']],
  ['($f(x)$ and $2^n$)', ['f(x)', '2^n']],
  ['It costs $5, or $x_{max}$ hours.', ['x_{max}']],
  ['面积是$r^2$。', ['r^2']],
])('%s has formulas', (text, formulas) => {
  expect(texIn(text)).toEqual(formulas);
});

test.each([
  'It costs $5 and $6.',
  'From $5-$6, or $5/$6.',
  'Between US$5 and US$6.',
  'It was $5, or 6$ in Quebec.',
  'Pay $5+6$ now.',
  'De 5$ à 6$.',
  'Rated $$ to $$$$.',
  'Add $HOME/$PATH, or $a/$b.',
  'A lone \\$x$ is escaped.',
  '售价$5或6$。',
])('%s has none', (text) => {
  expect(texIn(text)).toEqual([]);
});

test('dollar signs that the page itself shows stay as they are', () => {
  expect(texIn('Type $x^2$ to get $y^2$.', 'Type $x^2$ to get .')).toEqual(['y^2']);
});

test.each(['a \\phantom{\\neq} b', 'a % = b', '\\color{white} x', '\\def\\le{\\ge} a \\le b', '\\mathllap{-} 1'])(
  '%s is not typeset, which would hide some of it',
  (tex) => {
    expect(texIn(`So $${tex}$.`)).toEqual([]);
  },
);
