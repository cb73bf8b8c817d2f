import { listedClaims } from '@/lib/argument/board/exports/listed-claims';
import { MISSING_IMAGE } from '@/lib/argument/board/exports/manuscript';
import type { OutlineClaim } from '@/lib/argument/board/outline';
import { pagesOf, passageLink } from '@/lib/documents/kinds';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import type { Capture } from '@/lib/model/capture';
import { CLAIM_RELATIONS, type Claim, claimWords, isQuotation } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import type { SessionContents } from '@/lib/model/session-contents';
import { joinTags, type Tagged } from '@/lib/model/tag';
import { oldestFirst } from '@/lib/model/time';
import { WEIGHT_WORDS_IN_FILES } from '@/lib/model/weight';
import { authorYear, titleOf } from '@/lib/sources/citation';
import { type CitedWork, citedWorksOf } from '@/lib/sources/cited-works';
import { noticeLabel } from '@/lib/sources/standing';
import { markdownBlock, markdownLine, markdownLink, pandocCitation } from '@/lib/text/markdown-text';
import { noteLookup, type WriteOptions } from './options';

const noteBlocks = (note: string): string[] => (note ? [`*Private note:* ${markdownBlock(note)}`] : []);

const tagWords = ({ tags }: Tagged): string | undefined =>
  tags && `Tags: ${markdownLine(joinTags(tags).replace(/;$/, ''))}`;

function attribution(capture: Capture, reference: CitedWork | undefined, relations: string[]): string {
  const link = passageLink(capture);
  const title = reference?.csl.title || capture.title;
  const [pages, notice] = [pagesOf(capture), noticeLabel(reference?.source)];
  const parts = [
    `**${WEIGHT_WORDS_IN_FILES[capture.weight]}** (${capture.weight})`,
    capture.modelWritten ? '*Written by a model*' : capture.kind === 'note' && '*Own note*',
    capture.flagged && 'Flagged',
    notice && `**${notice}**`,
    ...relations,
    link ? markdownLink(title || 'Source', link) : markdownLine(title),
    reference ? pandocCitation(reference.key, pages) : markdownLine(pages),
    tagWords(capture),
  ];
  return parts.filter(Boolean).join(' · ');
}

function sourceLine({ key, csl, source }: CitedWork): string {
  const title = csl.URL && isOpenable(csl.URL) ? markdownLink(titleOf(source), csl.URL) : markdownLine(titleOf(source));
  return [title, markdownLine(authorYear(csl)), pandocCitation(key), tagWords(source)].filter(Boolean).join(' · ');
}

/** By theme and subtopic, each in the user's order, and without those that hold nothing. */
export function writeMarkdown(contents: SessionContents, options: WriteOptions): string {
  const references = new Map(citedWorksOf(contents).map((reference) => [reference.source.id, reference]));
  const captures = groupBy(oldestFirst(contents.captures), ({ subtopicId }) => subtopicId);
  const subtopics = groupBy(
    contents.subtopics.filter(({ id }) => captures.has(id)),
    ({ themeId }) => themeId,
  );
  const noteOn = noteLookup(options);
  const claims = listedClaims(contents);
  const bearings = groupBy(
    claims.flatMap(({ number, sides }) =>
      CLAIM_RELATIONS.flatMap((relation) => sides[relation].map(({ card }) => ({ id: card.id, relation, number }))),
    ),
    ({ id }) => id,
  );

  function claimBlock({ card, number }: OutlineClaim): string {
    const claim = card.claim as Claim;
    const words = markdownLine(claimWords(claim));
    const key = references.get(claim.sourceId ?? '')?.key;
    const citation = key ? ` ${pandocCitation(key, claim.origin && pagesOf(claim.origin))}` : '';
    return `**Claim ${number}.** ${isQuotation(claim) ? `“${words}”` : words}${citation}`;
  }

  function captureBlocks(capture: Capture): string[] {
    const imagePath = options.imagePaths?.get(capture.id);
    const picture = imagePath ? `!${markdownLink('', imagePath)}` : `*${MISSING_IMAGE}*`;
    const relations = (bearings.get(capture.id) ?? []).map(({ relation, number }) => `${relation} claim ${number}`);
    return [
      ...(capture.kind === 'region' ? [picture] : []),
      // Only a source's own words are set as a quotation.
      markdownBlock(capture.text, capture.kind === 'quote' ? '> ' : ''),
      attribution(capture, references.get(capture.sourceId ?? ''), relations),
      ...noteBlocks(noteOn(capture.id)),
    ];
  }

  const blocks = [
    `# ${markdownLine(contents.session.name)}`,
    claims.length > 0 && '## Claims',
    ...claims.map(claimBlock),
    ...contents.themes
      .filter(({ id }) => subtopics.has(id))
      .flatMap((theme) => [
        `## ${markdownLine(theme.name)}`,
        ...(subtopics.get(theme.id) ?? []).flatMap(({ id, name }) => [
          `### ${markdownLine(name)}`,
          ...(captures.get(id) ?? []).flatMap(captureBlocks),
        ]),
      ]),
    references.size > 0 && '## Sources',
    ...[...references.values()].flatMap((each) => [sourceLine(each), ...noteBlocks(noteOn(each.source.id))]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
