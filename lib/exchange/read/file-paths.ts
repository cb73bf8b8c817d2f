// Finds the files that a bibliography names among those that the user has brought.
//
// A path may be another computer's, so it is compared from its end. `C:\Papers\files\12\Naps.PDF` shares three parts with
// `export/files/12/naps.pdf` and one with `export/files/13/naps.pdf`, so it is the former. A wrong file would credit its
// quotes to the wrong work, so a tie finds nothing, and a name alone counts only where no other path has that name.

import { groupBy } from '@/lib/model/group-by';

/** Reference managers keep each file in a folder of its own, under a number or a key. Names there repeat. */
const OWN_FOLDER = /^(\d+|(?=.*[a-z])[a-z2-9]{8})$/;

/** More than any real path has. Comparing costs the square of it. */
const MAX_PARTS = 64;

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Its name first, and then its folders outwards. */
function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.normalize('NFC').toLowerCase().split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part.trim() && part !== '.') parts.push(part.trim());
  }
  return parts.slice(-MAX_PARTS).reverse();
}

const endsOf = (parts: string[]): string[] => parts.map((_, index) => parts.slice(0, index + 1).join('/'));

/** Gives the file for each of `written` that has one. Relative paths start in the folder `from`. */
export function matchPaths<Brought extends { path: string }>(
  written: string[],
  files: Brought[],
  from = '',
): Map<string, Brought> {
  const byEnd = groupBy(
    files.flatMap((file) => {
      const parts = partsOf(file.path);
      return endsOf(parts).map((end) => ({ file, parts, end }));
    }),
    ({ end }) => end,
  );
  const exactly = (path: string): Brought | undefined => {
    const parts = partsOf(path);
    const found = byEnd.get(parts.join('/'))?.filter((each) => each.parts.length === parts.length) ?? [];
    // Two files can differ in letter case alone.
    return (found[1] ? found.find(({ file }) => file.path === path) : found[0])?.file;
  };
  const wanted = [...new Set(written)].map((path) => {
    const parts = partsOf(path);
    const plain = byEnd.has(parts[0] ?? '') && !/^file:/i.test(path) ? path : decoded(path);
    return { path, plain, parts: partsOf(plain) };
  });
  const namesakes = groupBy(wanted, ({ parts }) => parts[0]);
  const namedOnce = new Set(
    [...namesakes].flatMap(([name, all]) =>
      new Set(all.map(({ parts }) => parts.join('/'))).size === 1 ? [name] : [],
    ),
  );

  const matches = new Map<string, Brought>();
  for (const { path, plain, parts } of wanted) {
    const ends = endsOf(parts);
    const shared = ends.findLastIndex((end) => byEnd.has(end));
    const [best, rival] = byEnd.get(ends[shared] ?? '') ?? [];
    const areOthersFolders = [parts[1], best?.parts[1]].every((folder) => OWN_FOLDER.test(folder ?? ''));
    const isSure = !rival && (shared > 0 || (namedOnce.has(parts[0]) && !areOthersFolders));
    const file = exactly(from + plain) ?? (isSure ? best?.file : undefined);
    if (file) matches.set(path, file);
  }
  return matches;
}
