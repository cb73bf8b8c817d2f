import { Lexer, type MarkedToken, type Token } from 'marked';
import { type Check, checkParagraph, type Grounds } from './check-citations';

export interface StyledRun {
  text: string;
  style?: 'strong' | 'em' | 'del' | 'code';
}

/** A stretch of a paragraph: a citation, a quotation, or what lies between them. */
export interface AnswerPiece {
  runs: StyledRun[];
  check?: Check;
}

export type AnswerBlock =
  | { type: 'paragraph' | 'heading' | 'quote'; pieces: AnswerPiece[] }
  | { type: 'code'; text: string }
  | { type: 'list'; start?: number; items: AnswerBlock[][] }
  | { type: 'table'; rows: AnswerPiece[][][] };

/** HTML stays as it was typed, an image leaves its words, and a link's address is shown and leads nowhere. */
function runsOf(tokens: Token[], style?: StyledRun['style']): StyledRun[] {
  return (tokens as MarkedToken[]).flatMap((token): StyledRun[] => {
    if (token.type === 'strong' || token.type === 'em' || token.type === 'del') return runsOf(token.tokens, token.type);
    if (token.type === 'codespan') return [{ text: token.text, style: 'code' }];
    if (token.type === 'br') return [{ text: '\n' }];
    if (token.type === 'link' && /^\d+$/.test(token.text)) return [{ text: `[${token.text}]` }];
    if (token.type === 'link' && token.raw.startsWith('['))
      return [...runsOf(token.tokens, style), { text: ` (${token.href})` }];
    if (token.type === 'text' && token.tokens) return runsOf(token.tokens, style);
    return [{ text: 'text' in token ? token.text : token.raw, style }];
  });
}

function sliceRuns(runs: StyledRun[], start: number, end: number): StyledRun[] {
  let offset = 0;
  return runs.flatMap((run) => {
    const text = run.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += run.text.length;
    return text ? { ...run, text } : [];
  });
}

/** A model's Markdown as plain data, with every citation and quotation checked. */
export function readAnswer(markdown: string, grounds: Grounds): { blocks: AnswerBlock[]; checks: Check[] } {
  const checks: Check[] = [];

  function piecesOf(tokens: Token[], isQuoted = false): AnswerPiece[] {
    const runs = runsOf(tokens);
    // In code, brackets are an index and no citation.
    const text = runs.map((run) => (run.style === 'code' ? run.text.replace(/(?<=\w)\[/g, '(') : run.text)).join('');
    let reached = 0;
    const pieces = checkParagraph(text, grounds, isQuoted).flatMap(({ start, end, check }) => {
      const between = sliceRuns(runs, reached, start);
      reached = end;
      checks.push(check);
      return [{ runs: between }, { runs: sliceRuns(runs, start, end), check }];
    });
    return [...pieces, { runs: sliceRuns(runs, reached, text.length) }];
  }

  function blocksOf(tokens: Token[], isQuoted = false): AnswerBlock[] {
    return (tokens as MarkedToken[]).flatMap((token): AnswerBlock[] => {
      switch (token.type) {
        case 'space':
        case 'def':
        case 'hr':
          return [];
        case 'code':
          return [{ type: 'code', text: token.text }];
        case 'blockquote':
          return blocksOf(token.tokens, true);
        case 'heading':
          return [{ type: 'heading', pieces: piecesOf(token.tokens) }];
        case 'list':
          return [
            {
              type: 'list',
              start: token.ordered ? Number(token.start) : undefined,
              items: token.items.map((item) => blocksOf(item.tokens, isQuoted)),
            },
          ];
        case 'table':
          return [
            {
              type: 'table',
              rows: [token.header, ...token.rows].map((row) => row.map((cell) => piecesOf(cell.tokens))),
            },
          ];
        default:
          return [
            {
              type: isQuoted ? 'quote' : 'paragraph',
              pieces: piecesOf(token.type === 'paragraph' ? token.tokens : [token], isQuoted),
            },
          ];
      }
    });
  }

  return { blocks: blocksOf(Lexer.lex(markdown)), checks };
}

export const citedNumbers = (checks: Check[]): number[] =>
  [
    ...new Set(
      checks.flatMap((check) =>
        check.is === 'citation' ? check.numbers.flatMap(({ number, wasSent }) => (wasSent ? number : [])) : [],
      ),
    ),
  ].sort((a, b) => a - b);
