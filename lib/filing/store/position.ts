import { type Place, subtopicsOf } from '@/lib/model/filing';
import type { Command } from '@/lib/store/commit';
import { type Destination, moveTo } from '@/lib/store/position';
import { type ActiveFiling, requireActiveFiling } from '@/lib/store/queries/filing';

export function goTo(destination: Destination): Command {
  return { run: (changes) => moveTo(changes, destination) };
}

function neighbour<T extends { id: string }>(rows: T[], current: T, step: 1 | -1): T {
  const index = rows.findIndex(({ id }) => id === current.id);
  return rows.at((index + step) % rows.length) ?? current;
}

export function stepTheme(step: 1 | -1): Command<ActiveFiling & { clearedClaim: boolean }> {
  return {
    async run(changes) {
      const { session, themes, theme, claim } = await requireActiveFiling(changes.tables);
      await moveTo(changes, { sessionId: session.id, themeId: neighbour(themes, theme, step).id });
      const activeFiling = await requireActiveFiling(changes.tables);
      return { ...activeFiling, clearedClaim: !!claim && !activeFiling.claim };
    },
  };
}

export function stepSubtopic(step: 1 | -1): Command<Place & { wrapped: boolean }> {
  return {
    async run(changes) {
      const activeFiling = await requireActiveFiling(changes.tables);
      const { session, theme } = activeFiling;
      const subtopics = subtopicsOf(activeFiling, theme.id);
      const subtopic = neighbour(subtopics, activeFiling.subtopic, step);
      await moveTo(changes, { sessionId: session.id, themeId: theme.id, subtopicId: subtopic.id });
      return { theme, subtopic, wrapped: subtopic.id === subtopics.at(step === 1 ? 0 : -1)?.id };
    },
  };
}
