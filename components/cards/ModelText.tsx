import { Check as Tick, TriangleAlert } from 'lucide-preact';
import { Fragment, type JSX } from 'preact';
import { QUOTATION_FAULTS } from '@/lib/ask/check-citations';
import type { AnswerBlock, AnswerPiece, StyledRun } from '@/lib/ask/read-answer';
import './answer.css';

type OnCite = (number: number) => void;

const runNodes = (runs: StyledRun[]): JSX.Element[] =>
  runs.map(({ text, style }, index) => {
    const Style = style ?? Fragment;
    return <Style key={index}>{text}</Style>;
  });

function Fault({ children }: { children: string }): JSX.Element {
  return (
    <span class="answer-fault">
      <TriangleAlert aria-hidden />
      {children}
    </span>
  );
}

function PieceView({ piece: { runs, check }, onCite }: { piece: AnswerPiece; onCite: OnCite }): JSX.Element {
  if (!check) return <>{runNodes(runs)}</>;
  if (check.is === 'citation') {
    const numbers = check.numbers.map(({ number, wasSent }) =>
      wasSent ? (
        <button
          key={number}
          type="button"
          class="citation"
          aria-label={`Source ${number}`}
          onClick={() => onCite(number)}
        >
          {number}
        </button>
      ) : (
        <Fault key={number}>{`${number}: no such source`}</Fault>
      ),
    );
    return <>{numbers}</>;
  }
  return (
    <span class="answer-quotation" data-fault={check.fault}>
      <span>{runNodes(runs)}</span>
      {check.fault ? (
        <Fault>{QUOTATION_FAULTS[check.fault]}</Fault>
      ) : (
        <Tick role="img" aria-label="Matches the source" />
      )}
    </span>
  );
}

const TAGS = { paragraph: 'p', heading: 'h3', quote: 'blockquote' } as const;

function nodesOf(blocks: AnswerBlock[], onCite: OnCite): JSX.Element[] {
  const inline = (pieces: AnswerPiece[]): JSX.Element[] =>
    pieces.map((piece, index) => <PieceView key={index} piece={piece} onCite={onCite} />);
  return blocks.map((block, key) => {
    if (block.type === 'code') return <pre key={key}>{block.text}</pre>;
    if (block.type === 'list') {
      const items = block.items.map((item, index) => <li key={index}>{nodesOf(item, onCite)}</li>);
      return block.start === undefined ? (
        <ul key={key}>{items}</ul>
      ) : (
        <ol key={key} start={block.start}>
          {items}
        </ol>
      );
    }
    if (block.type === 'table') {
      const rows = block.rows.map((row, index) => {
        const Cell = index === 0 ? 'th' : 'td';
        return (
          <tr key={index}>
            {row.map((cell, column) => (
              <Cell key={column}>{inline(cell)}</Cell>
            ))}
          </tr>
        );
      });
      return (
        <table key={key}>
          <tbody>{rows}</tbody>
        </table>
      );
    }
    const Tag = TAGS[block.type];
    return (
      <Tag key={key} dir="auto">
        {inline(block.pieces)}
      </Tag>
    );
  });
}

/** What a model wrote, as text nodes in a fixed set of elements. Only a checked citation can be clicked. */
export function ModelText({ blocks, onCite }: { blocks: AnswerBlock[]; onCite: OnCite }): JSX.Element {
  return <div class="model-text">{nodesOf(blocks, onCite)}</div>;
}
