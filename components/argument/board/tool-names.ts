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
  Sparkles,
  Workflow,
} from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { BOARD_FORMATS } from '@/lib/argument/board/exports/board-formats';
import { NODE_KINDS } from '@/lib/model/board';
import { KIND_ICONS } from './looks';

/** The board's tools by name alone, so that the palette can list them without the board's code. */
export const BOARD_TOOLS = {
  tidy: { label: 'Tidy', icon: LayoutGrid, chord: 't' },
  list: { label: 'Show as a list', icon: List },
  templates: { label: 'Templates…', icon: LayoutTemplate },
  collapse: { label: 'Collapse all sections', icon: ChevronsDownUp },
  expand: { label: 'Expand all sections', icon: ChevronsUpDown },
  removed: { label: 'Removed nodes…', icon: ArchiveRestore },
  load: { label: 'Load a file…', icon: FolderOpen, picksFile: true },
  standalone: { label: 'Download the standalone board', icon: FileDown },
  review: { label: 'Review this plan', icon: Sparkles },
} satisfies Record<string, Tool>;

export const KIND_TOOLS = NODE_KINDS.map((kind, index) => ({
  label: `Add ${kind}`,
  icon: KIND_ICONS[kind],
  chord: String(index + 1),
  kind,
}));

export const TEMPLATE_TOOLS = BUILT_IN_TEMPLATES.map((template) => ({
  label: `Add the template ${template.name}`,
  icon: LayoutTemplate,
  template,
}));

export const pictureTools = (subject: string): { svg: Tool; png: Tool } => ({
  svg: { label: `${subject} as SVG`, icon: Workflow },
  png: { label: `${subject} as PNG`, icon: Image },
});

export const EXPORT_TOOLS = {
  copy: { label: 'Copy the outline', icon: Copy },
  ...pictureTools('Board'),
  json: { label: 'Board JSON', icon: Braces },
} satisfies Record<string, Tool>;

export const FORMAT_TOOLS = Object.entries(BOARD_FORMATS).map(([format, writer]) => ({
  ...writer,
  icon: FileText,
  format,
}));
