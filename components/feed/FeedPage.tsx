import type { JSX } from 'preact';
import { Feed } from './Feed';

export function FeedPage({ path }: { path: string }): JSX.Element {
  return (
    <div class="column feed-page">
      <header class="row">
        <h1>Feed</h1>
      </header>
      <Feed path={path} />
    </div>
  );
}
