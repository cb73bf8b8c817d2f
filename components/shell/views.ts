import {
  FileCheck,
  Files,
  FolderTree,
  Library,
  type LucideIcon,
  MessageCircleQuestion,
  Rows3,
  Trash2,
  TriangleAlert,
  Waypoints,
  Workflow,
} from 'lucide-preact';

import type { ComponentType } from 'preact';
import { FeedPage } from '@/components/capture/feed/Feed';
import { lazyView } from '@/components/ui/lazy-view';

/** `path` is what follows the view's name in the address. */
interface ViewProps {
  path: string;
}

export interface View {
  name: string;
  label: string;
  /** For the palette, where the label alone does not say what is there. */
  about?: string;
  icon: LucideIcon;
  /** All but the feed are a `lazyView`. */
  Screen: ComponentType<ViewProps>;
}

const GraphView = lazyView<ViewProps>(async () => (await import('@/components/argument/graph/GraphView')).GraphView);
const AskView = lazyView<ViewProps>(async () => (await import('@/components/ask/AskView')).AskWorkspaceView);
const BoardView = lazyView(async () => (await import('@/components/argument/library-board/LibraryBoard')).LibraryBoard);
const SourcesView = lazyView(async () => (await import('@/components/sources/Sources')).Sources);
const DraftView = lazyView<ViewProps>(async () => (await import('@/components/critique/draft/DraftView')).DraftView);
const FilesView = lazyView<ViewProps>(async () => (await import('@/components/sources/files/FilesView')).FilesPage);
const SessionsView = lazyView<ViewProps>(async () => (await import('@/components/filing/SessionsView')).SessionsView);
const ReviewView = lazyView<ViewProps>(async () => (await import('@/components/capture/feed/ReviewView')).ReviewView);
const TrashView = lazyView<ViewProps>(async () => (await import('@/components/filing/trash/TrashView')).TrashView);

export const VIEWS: [View, ...View[]] = [
  { name: 'feed', label: 'Feed', icon: Rows3, Screen: FeedPage },
  { name: 'graph', label: 'Graph', icon: Waypoints, Screen: GraphView },
  { name: 'ask', label: 'Ask', icon: MessageCircleQuestion, Screen: AskView },
  { name: 'board', label: 'Board', icon: Workflow, Screen: BoardView },
  { name: 'sources', label: 'Sources', about: 'Authors, dates and citations', icon: Library, Screen: SourcesView },
  { name: 'draft', label: 'Draft', about: 'Check its quotations', icon: FileCheck, Screen: DraftView },
  { name: 'files', label: 'Files', about: 'Imported files and saved conversations', icon: Files, Screen: FilesView },
  {
    name: 'sessions',
    label: 'Sessions',
    about: 'With their themes and subtopics',
    icon: FolderTree,
    Screen: SessionsView,
  },
  {
    name: 'review',
    label: 'To check',
    about: 'Quotes whose words need a look',
    icon: TriangleAlert,
    Screen: ReviewView,
  },
  { name: 'trash', label: 'Trash', icon: Trash2, Screen: TrashView },
];
