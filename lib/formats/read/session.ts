import { readSessionJson } from '../read-session-json';
import type { FileFacts, Imported } from './imported';
import { refuseIfTooMany } from './limits';
import { SourcesBuilder } from './sources-builder';
import { sightingOf } from './written-capture';

/** Other programs name a capture's page and keep no record of it, so each such page gets a source to be cited by. */
export function readSession(value: { captures: unknown }, file: FileFacts): Imported {
  refuseIfTooMany(Object(value.captures).length);
  const { contents, skipped } = readSessionJson(value, file.modifiedAt);
  const sources = new SourcesBuilder(contents.session.createdAt, contents.sources);
  // Our own files say of each capture which source it has, even where that is none.
  const namesSources = Object(value.captures)[0]?.source_id !== undefined;
  const captures = contents.captures.map((capture) => {
    const sighting = capture.sourceId || namesSources ? undefined : sightingOf(capture);
    return sighting ? { ...capture, sourceId: sources.ensure(sighting).id } : capture;
  });
  return {
    format: 'ARGUS session',
    holds: 'session',
    contents: { ...contents, captures, sources: sources.build() },
    privateNotes: [],
    skipped,
  };
}
