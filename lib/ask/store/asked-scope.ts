import type { Scope } from '@/lib/model/evidence';
import { SourceNames } from '@/lib/search/named-sources';
import { database } from '@/lib/store/database';
import { keysOf } from '@/lib/text/search/words';

async function namesSourceElsewhere(question: string, { sessionId, themeId }: Scope): Promise<boolean> {
  const quoted = database.captures.where('[sessionId+sourceId]').between([sessionId, ''], [sessionId, '\uffff']);
  const filed = await database.filedSources.where({ sessionId }).toArray();
  const pairs = (await quoted.uniqueKeys()) as unknown as [string, string][];
  const names = new SourceNames();
  const ids = new Set([...pairs.map(([, id]) => id), ...filed.map(({ sourceId }) => sourceId)]);
  for (const source of await database.sources.bulkGet([...ids])) if (source) names.set(source);
  for (const sourceId of names.namedIn(question).slice(0, 10)) {
    const own = await database.captures.where('[sessionId+sourceId]').equals([sessionId, sourceId]).toArray();
    const places = [...own, ...filed.filter((each) => each.sourceId === sourceId)];
    if (!places.some((place) => place.themeId === themeId)) return true;
  }
  return false;
}

/** A question about "the Storage theme" is asked of that theme, and one about a source of another theme of the session. */
export async function scopeAskedFor(
  question: string,
  chosen: Scope,
): Promise<{ scope: Scope; isOfTheme?: boolean; notice?: string }> {
  const line = ` ${keysOf(question).join(' ')} `;
  const isNamed = (name: string): boolean =>
    [`${name} theme`, `theme ${name}`].some((words) => line.includes(` ${words} `));
  const themes = await database.themes.where({ sessionId: chosen.sessionId }).toArray();
  const [theme, other] = themes.filter(({ name }) => keysOf(name)[0] && isNamed(keysOf(name).join(' ')));
  if (theme && !other) {
    const isChosen = chosen.level === 'theme' && chosen.themeId === theme.id;
    const notice = isChosen ? undefined : `This was asked of the theme ${theme.name}.`;
    return { scope: { ...chosen, level: 'theme', themeId: theme.id }, isOfTheme: true, notice };
  }
  if (chosen.level !== 'theme' || !(other || (await namesSourceElsewhere(question, chosen)))) return { scope: chosen };
  return {
    scope: { ...chosen, level: 'session' },
    notice: 'It names something of another theme, so the whole session was searched.',
  };
}
