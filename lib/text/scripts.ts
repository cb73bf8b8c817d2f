export type Script = 'super' | 'sub';

const pairs = (plain: string, small: string): Map<string, string> =>
  new Map(Array.from(plain, (character, index) => [character, small.charAt(index)]));

const FORMS = {
  super: pairs('0123456789+-−–=()abcdefghijklmnoprstuvwxyz', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ'),
  sub: pairs('0123456789+-−–=()aehijklmnoprstuvx', '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ'),
};

/** Raised or lowered text in Unicode's own characters or, where any is missing, as TeX writes it: `10^{1.5}`. */
export function writeScript(text: string, script: Script, preceding: string): string {
  const isOrdinal = script === 'super' && /\d$/.test(preceding) && /^(st|nd|rd|th)$/.test(text);
  if (isOrdinal || /^[®™℠©°*†‡′″]*$/.test(text)) return text;
  const small = Array.from(text, (character) => FORMS[script].get(character));
  return small.every(Boolean) ? small.join('') : `${script === 'super' ? '^' : '_'}{${text}}`;
}
