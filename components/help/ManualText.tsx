import type { MarkedToken, Token, Tokens } from 'marked';
import type { ComponentChildren, JSX } from 'preact';
import { helpHref, pictureUrl } from './manual';

interface Props {
  tokens: Token[];
  /** The page that they are from. */
  page: string;
  /** The page on show, whose link is marked as the current one. */
  current?: string;
}

/** Sets the Markdown that the manual uses. */
export function ManualText({ tokens, page, current }: Props): JSX.Element {
  const all = (children: Token[]): ComponentChildren => (children as MarkedToken[]).map(one);

  function table({ header, rows }: Tokens.Table): JSX.Element {
    return (
      <table>
        <thead>
          <tr>
            {header.map((cell) => (
              <th key={cell.text}>{all(cell.tokens)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{all(cell.tokens)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    );
  }

  function one(token: MarkedToken): ComponentChildren {
    switch (token.type) {
      case 'paragraph':
        return <p>{all(token.tokens)}</p>;
      case 'list': {
        const items = token.items.map((item) => <li key={item.raw}>{all(item.tokens)}</li>);
        return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
      }
      case 'table':
        return table(token);
      case 'codespan':
        return <code>{token.text}</code>;
      case 'strong':
        return <strong>{all(token.tokens)}</strong>;
      case 'em':
        return <em>{all(token.tokens)}</em>;
      case 'link': {
        const href = helpHref(token.href, page);
        return (
          <a href={href} aria-current={href === `#${current}` ? 'page' : undefined}>
            {all(token.tokens)}
          </a>
        );
      }
      case 'image':
        // The pictures are taken with two pixels to a point.
        return <img srcset={`${pictureUrl(token.href)} 2x`} alt={token.text} />;
      case 'text':
        return token.tokens ? all(token.tokens) : token.text;
      case 'space':
        return null;
      default:
        return 'text' in token ? token.text : token.raw;
    }
  }

  return <>{all(tokens)}</>;
}
