// A font's table says which character each glyph is, and publishers' symbol fonts often get it wrong: a minus is listed as
// "2", a plus as "þ" and a μ as "m". So the table is held against the glyph's name and against its outline. A glyph that is
// listed as "2", looks nothing like one and lies right on a minus sign is a minus sign. One that looks like nothing that
// ARGUS knows, and plainly not like its listing, is unreadable.
import type { Glyph } from '../drawing/drawing';
import { charactersNamed } from './names';
import { distanceBetween, distanceInShape, type Silhouette, silhouetteOf } from './silhouette';
import type { Specimens } from './specimens';

export const UNREADABLE = '\ufffd';

const SIGNS = [...'−+=±×÷°◦<>≤≥≪≫≈∼≃≠≡→←↔⇒′·•∞∈∂√⊤⊥∝⊂⊆∩∪∧∨∀∃■()[]{}⟨⟩|/,.’©®´¨¯ˇ'];
const GREEK = [...'αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ'];
export const LIGATURES = ['fi', 'fl', 'ff', 'ffi', 'ffl', 'ft', 'ti', 'tt', 'Th'];
const TALL_SIGNS = [...'()[]{}|∑∏∫√'];
const LATIN = [...'0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Greek fonts follow the keys of Adobe's Symbol. */
const GREEK_ON_KEY = new Map(
  Array.from(
    'aα bβ cχ dδ eε fφ gγ hη kκ lλ mμ nν pπ qθ rρ sσ tτ wω xξ yψ zζ DΔ FΦ GΓ LΛ PΠ QΘ SΣ WΩ YΨ'.split(' '),
    (pair) => [pair.charAt(0), pair.charAt(1)],
  ),
);

/** Where TeX's two text encodings keep their ligatures. */
const TEX_LIGATURES = new Map(
  [0x0b, 0x1b].flatMap((first) =>
    ['ff', 'fi', 'fl', 'ffi', 'ffl'].map((letters, index) => [String.fromCharCode(first + index), letters]),
  ) as [string, string][],
);

// These are distances between silhouettes.
/** One character in two typefaces is seldom further apart. */
const ALIKE = 1.8;
/** One character is never this far from all of its specimens, even in a script face. */
const UNLIKE = 10;

const NO_CHARACTER = /^[\p{Cc}\p{Co}\ufffd]/u;
/** A table that knows no better gives what an 8-bit encoding has in the glyph's place. Anything else was meant. */
const BY_DEFAULT = /^[\0-\u02ff\u2018-\u201e\u2020-\u2030\u2039\u203a\u20ac\u2122\p{Co}\ufffd]$/u;
const LOOK_ALIKES = ['-−–—_¯', "'’′´`", '°◦˚ºo', '·•.', '~∼˜', 'µμ', '|lI', '/|'];

/** What the glyphs of one font on a page say together. */
interface Face {
  setsWords: boolean;
  /** Some of its Latin letters are plainly Greek, or plainly not. */
  alphabet?: 'greek' | 'latin';
}

interface Match {
  characters: string;
  distance: number;
}

class Examination {
  readonly shape: Silhouette | undefined;

  constructor(
    readonly glyph: Glyph,
    private readonly specimens: Specimens,
  ) {
    this.shape = glyph.outline && silhouetteOf([{ outline: glyph.outline }]);
  }

  /** Tall signs hang from their top, in any size. */
  get hangs(): boolean {
    return (this.shape?.bottom ?? 0) < -0.45;
  }

  /** Infinite where there is nothing to compare. */
  from(characters = ''): number {
    const { shape } = this;
    const measure = this.hangs ? distanceInShape : distanceBetween;
    return shape ? Math.min(...this.specimens(characters).map((specimen) => measure(shape, specimen))) : Infinity;
  }

  nearest(candidates: string[]): Match {
    const matches = candidates.map((characters) => ({ characters, distance: this.from(characters) }));
    return matches.reduce((best, match) => (match.distance < best.distance ? match : best));
  }

  /** Whether it is one Latin letter or digit, and listed as something else. A small capital is listed rightly. */
  get isMislistedLetter(): boolean {
    const { claim } = this.glyph;
    if (!this.shape || !BY_DEFAULT.test(claim) || this.from(claim) < 2 * ALIKE) return false;
    const { characters, distance } = this.nearest(LATIN);
    return distance < ALIKE / 3 && characters.toLowerCase() !== claim.normalize('NFD').charAt(0).toLowerCase();
  }
}

function byName(examined: Examination): string | undefined {
  const { claim, name } = examined.glyph;
  const named = charactersNamed(name);
  if (!named || named.normalize('NFKC') === claim.normalize('NFKC')) return undefined;
  if (NO_CHARACTER.test(claim)) return named;
  if (/^(?![\0-\xff])[\p{Sm}\p{Pd}\p{sc=Greek}]/u.test(claim)) return undefined;
  if (!examined.shape) return BY_DEFAULT.test(claim) ? named : undefined;
  return examined.from(named) < Math.min(2 * ALIKE, examined.from(claim)) ? named : undefined;
}

function byShape(examined: Examination, { setsWords, alphabet }: Face): string | undefined {
  const { claim } = examined.glyph;
  const isListed = !NO_CHARACTER.test(claim);
  if (!examined.shape || !BY_DEFAULT.test(claim) || (setsWords && isListed && /[\p{L}\d]/u.test(claim)))
    return undefined;
  const fromClaim = examined.from(claim);
  const greek = GREEK_ON_KEY.get(claim);
  const lead = { greek: 2, latin: 0, unknown: 0.6 }[alphabet ?? 'unknown'];
  if (greek && examined.from(greek) < Math.min(1.4 * ALIKE, fromClaim * lead)) return greek;
  if (fromClaim < ALIKE * 1.2 || (examined.hangs && TALL_SIGNS.includes(claim))) return undefined;

  const candidates = examined.hangs ? TALL_SIGNS : [...SIGNS, ...GREEK, ...(isListed ? [] : LIGATURES)];
  const { characters, distance } = examined.nearest(candidates);
  // An accented letter has no specimen, and looks a little like many things.
  const isAccented = fromClaim === Infinity && /\p{L}/u.test(claim);
  const isPlainSign = examined.hangs || SIGNS.includes(characters);
  // The more ink a shape has, the more other shapes lie near it.
  const usual = examined.hangs ? 1.5 : isPlainSign ? 0.9 : GREEK.includes(characters) ? 0.6 : 0.4;
  const reach = ALIKE * (isAccented ? (isPlainSign ? 0.5 : 0) : usual);
  const isClear = distance < Math.min(reach, fromClaim / 3) && distance < examined.nearest(LATIN).distance * 1.2;
  if (isClear) return characters;
  const isUnlike = fromClaim > UNLIKE * (/\p{L}/u.test(claim) ? 2 : 1) && fromClaim < Infinity;
  return isUnlike && !setsWords ? UNREADABLE : undefined;
}

function alphabetOf(examined: Examination[]): Face['alphabet'] {
  const leads = examined.flatMap((each) => {
    const greek = GREEK_ON_KEY.get(each.glyph.claim);
    return greek && each.shape ? each.from(each.glyph.claim) / each.from(greek) : [];
  });
  if (leads.some((lead) => lead < 1 / 3)) return 'latin';
  return leads.some((lead) => lead > 3) ? 'greek' : undefined;
}

/** Whether a font needs a look: it sets no words, as a symbol font does not, or its table has a hole. */
export function isSuspect(glyphs: Glyph[], setsWords: boolean): boolean {
  return glyphs.some(
    ({ claim, name }) =>
      NO_CHARACTER.test(claim) ||
      claim === '\u00ad' ||
      (!setsWords && claim !== ' ' && BY_DEFAULT.test(claim)) ||
      (charactersNamed(name) ?? claim).normalize('NFKC') !== claim.normalize('NFKC'),
  );
}

/** Those of one font's glyphs that are not what its table says, with what they are. */
export function identifyGlyphs(glyphs: Glyph[], setsWords: boolean, specimens: Specimens): Map<Glyph, string> {
  // pdf.js gives a space the outline of the font's "missing glyph" box.
  const examined = glyphs
    .filter(({ claim }) => !/^\p{Zs}$/u.test(claim))
    .map((glyph) => new Examination(glyph, specimens));
  const mislisted = examined.filter((each) => each.isMislistedLetter).length;
  // In a text font with no table at all, the few letters that could be told would make wrong words of the rest.
  if (mislisted >= 3 && mislisted > examined.length / 4)
    return new Map(examined.map(({ glyph, shape }) => [glyph, shape ? UNREADABLE : ' ']));

  const face = { setsWords, alphabet: setsWords ? ('latin' as const) : alphabetOf(examined) };
  const isLatinOnly = !glyphs.some(({ claim }) => /\p{Lo}/u.test(claim));
  return new Map(
    examined.flatMap((each): [Glyph, string][] => {
      const { glyph, shape } = each;
      const { claim } = glyph;
      const ligature = glyph.isPicture && setsWords ? TEX_LIGATURES.get(claim) : undefined;
      const found = claim === '\u00ad' && shape ? '-' : (byName(each) ?? byShape(each, face) ?? ligature);
      if (found)
        return LOOK_ALIKES.some((kin) => kin.includes(claim) && kin.includes(found) && each.from(claim) < UNLIKE)
          ? []
          : [[glyph, found]];
      // Fonts for joined scripts list the second half of a letter as nothing, and word processors draw a tab.
      const isNothing = (claim === '\0' && !isLatinOnly) || (/^\s/.test(claim) && !(shape && glyph.name));
      if (!NO_CHARACTER.test(claim) || isNothing) return [];
      return [[glyph, glyph.outline && !shape ? ' ' : UNREADABLE]];
    }),
  );
}
