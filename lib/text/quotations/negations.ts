const NEGATIONS = new Set(
  [
    'not no never none nor neither nobody nothing nowhere cannot without non hardly scarcely barely rarely seldom unable fail fails failed',
    'nicht nichts kein keine keinen keinem keiner keines keineswegs nie niemals niemand nirgends weder ohne kaum',
    'ne pas jamais aucun aucune rien ni sans nul nulle guère',
    'nunca jamás nada nadie ningún ninguno ninguna tampoco sin não nem nenhum nenhuma ninguém sem',
    'nessun nessuno nessuna niente nulla né senza nu niet geen nooit niets zonder',
    'inte ikke ej ingen inget aldrig aldri utan uden uten nigdy bez żaden není nikdy nincs değil yok tidak bukan không',
    'не нет ни никогда ничего никто нельзя без ні немає δεν μην όχι χωρίς לא אין ללא בלי لا لم لن ليس ليست غير بدون',
    'نیست नहीं न बिना 안 못',
  ].flatMap((words) => words.normalize('NFD').split(' ')),
);

/** In scripts where a negation is not set off by spaces. */
const UNSPACED = new RegExp(
  '不(?![过過仅僅但断斷同])|[没沒无無勿]|未(?![来來])|非(?!常)|ない|なかっ|なく|ません|ず(?=[、,に])|않|없|아니|ไม่'.normalize(
    'NFD',
  ),
  'gu',
);

const PREFIX = /^(un|in|im|il|ir|non|dis|anti|a|ab|de|des|не|без)$/;

export const isNegationWord = (key: string): boolean => NEGATIONS.has(key);

/** Where each starts in folded text. */
export const unspacedNegations = (folded: string): number[] =>
  Array.from(folded.matchAll(UNSPACED), ({ index }) => index);

function negates(longer: string, word: string): boolean {
  if (word.length < 4) return false;
  if (longer.endsWith(word)) return PREFIX.test(longer.slice(0, -word.length));
  return longer.endsWith('less') && !word.endsWith('less') && word.startsWith(longer.slice(0, -4) || ' ');
}

/** Safe and unsafe, harmful and harmless. */
export const areOpposites = (one: string, other: string): boolean => negates(one, other) || negates(other, one);
