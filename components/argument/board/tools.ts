import {
  ArchiveRestore,
  Braces,
  ChevronsDownUp,
  ChevronsUpDown,
  Copy,
  FileDown,
  FileText,
  FolderOpen,
  Image,
  LayoutGrid,
  LayoutTemplate,
  List,
  Network,
  Sparkles,
  Workflow,
} from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { BOARD_FORMATS } from '@/lib/argument/board/exports/board-formats';
import { NODE_KINDS } from '@/lib/model/board';
import { KIND_ICONS } from './looks';

/** The board's tools by id and name alone, so that the palette can list them without the board's code. */
export const BOARD_TOOLS = {
  arrange: { id: 'board.arrange', label: 'Arrange by claim', icon: Network, chord: 'a' },
  tidy: { id: 'board.tidy', label: 'Tidy', icon: LayoutGrid, chord: 't' },
  list: { id: 'board.list', label: 'Show as a list', icon: List },
  templates: { id: 'board.templates', label: 'Templates…', icon: LayoutTemplate },
  collapse: { id: 'board.collapse', label: 'Collapse all sections', icon: ChevronsDownUp },
  expand: { id: 'board.expand', label: 'Expand all sections', icon: ChevronsUpDown },
  removed: { id: 'board.removed', label: 'Removed cards…', icon: ArchiveRestore },
  load: { id: 'board.load', label: 'Load a file…', icon: FolderOpen, picksFile: true },
  standalone: { id: 'board.standalone', label: 'Download the standalone board', icon: FileDown },
  review: { id: 'board.review', label: 'Review this plan', icon: Sparkles },
} satisfies Record<string, Tool>;

export const KIND_TOOLS = NODE_KINDS.map((kind, index) => ({
  id: `board.add-${kind}`,
  label: `Add ${kind}`,
  icon: KIND_ICONS[kind],
  chord: String(index + 1),
  kind,
}));

export const TEMPLATE_TOOLS = BUILT_IN_TEMPLATES.map((template, index) => ({
  id: `board.template-${index + 1}`,
  label: `Add the template ${template.name}`,
  icon: LayoutTemplate,
  template,
}));

export const pictureTools = (id: string, subject: string): { svg: Tool; png: Tool } => ({
  svg: { id: `${id}.export-svg`, label: `${subject} as SVG`, icon: Workflow },
  png: { id: `${id}.export-png`, label: `${subject} as PNG`, icon: Image },
});

export const EXPORT_TOOLS = {
  copy: { id: 'board.export-copy', label: 'Copy the outline', icon: Copy },
  ...pictureTools('board', 'Board'),
  json: { id: 'board.export-json', label: 'Board JSON', icon: Braces },
} satisfies Record<string, Tool>;

export const FORMAT_TOOLS = Object.entries(BOARD_FORMATS).map(([format, writer]) => ({
  ...writer,
  id: `board.export-${format}`,
  icon: FileText,
  format,
}));
