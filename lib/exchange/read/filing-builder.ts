import { nameKey, type Place, type Subtopic, type Theme } from '@/lib/model/filing';
import { digest } from '@/lib/text/digest';

/** Makes the themes and subtopics of an imported session from their names, each when it is first met. */
export class FilingBuilder {
  private readonly themesByName = new Map<string, Theme>();
  private readonly subtopicsByTheme = new Map<string, Map<string, Subtopic>>();

  constructor(private readonly sessionId: string) {}

  /** Ids depend on the file alone, so that reading it twice gives the same rows. */
  theme(name: string, wantedId?: string): Theme {
    const known = this.themesByName.get(nameKey(name));
    if (known) return known;
    const order = this.themesByName.size;
    let id = wantedId ?? `theme_${digest(nameKey(name))}`;
    while (this.subtopicsByTheme.has(id)) id += '_';
    const theme = { id, sessionId: this.sessionId, name, order };
    this.themesByName.set(nameKey(name), theme);
    this.subtopicsByTheme.set(id, new Map());
    return theme;
  }

  place(themeName: string, name: string): Place {
    const theme = this.theme(themeName);
    const siblings = this.subtopicsByTheme.get(theme.id) as Map<string, Subtopic>;
    const id = `subtopic_${digest(theme.id, nameKey(name))}`;
    const subtopic = siblings.get(nameKey(name)) ?? {
      id,
      sessionId: this.sessionId,
      themeId: theme.id,
      name,
      order: siblings.size,
    };
    siblings.set(nameKey(name), subtopic);
    return { theme, subtopic };
  }

  build(): { themes: Theme[]; subtopics: Subtopic[] } {
    const subtopics = [...this.subtopicsByTheme.values()].flatMap((siblings) => [...siblings.values()]);
    return { themes: [...this.themesByName.values()], subtopics };
  }
}
