import { tagKey } from '@/lib/model/tag';

export interface KnownTag {
  name: string;
  key: string;
}

/** Each tag once, in its first spelling and in the order given. */
export function knownTags(names: string[]): KnownTag[] {
  const known = new Map<string, KnownTag>();
  for (const name of names) {
    const key = tagKey(name);
    if (!known.has(key)) known.set(key, { name, key });
  }
  return [...known.values()];
}

const withoutAccents = (key: string): string => key.normalize('NFD').replace(/[\u0300-\u036f]/g, '');

/** The tags that have what was typed, with or without accents: the very one, then those that begin so, then the rest. */
export function completeTag<Tag extends KnownTag>(tags: Tag[], typed: string): Tag[] {
  const wanted = tagKey(typed);
  if (!wanted) return tags;
  const [plain, ranks] = [withoutAccents(wanted), [[], [], []] as [Tag[], Tag[], Tag[]]];
  for (const tag of tags) {
    const at = withoutAccents(tag.key).indexOf(plain);
    if (at >= 0) ranks[tag.key === wanted ? 0 : at === 0 ? 1 : 2].push(tag);
  }
  return ranks.flat();
}
