import type { StructTreeNode, TextContent, TextItem } from 'pdfjs-dist/types/src/display/api';

/** An `artifact` is whatever the file's maker left out of its structure: mostly headers, but sometimes a lot more. */
export type TaggedPart = 'float' | 'footnote' | 'artifact';

const PARTS: Record<string, TaggedPart> = {
  Table: 'float',
  Figure: 'float',
  Caption: 'float',
  Aside: 'float',
  Note: 'footnote',
  FENote: 'footnote',
  Artifact: 'artifact',
};

function partsById(structure: StructTreeNode | null | undefined): Map<string, TaggedPart> {
  const parts = new Map<string, TaggedPart>();
  const waiting: [StructTreeNode, TaggedPart | undefined][] = structure ? [[structure, undefined]] : [];
  for (const [node, outer] of waiting) {
    const part = outer ?? (Object.hasOwn(PARTS, node.role) ? PARTS[node.role] : undefined);
    for (const child of node.children) {
      if ('role' in child) waiting.push([child, part]);
      else if (part) parts.set(child.id, part);
    }
  }
  return parts;
}

/** Each item with the id of the marked content that holds it, and whether that is an artifact. */
export function* withMarks({ items }: TextContent): Generator<[TextItem, { id?: string; isArtifact?: boolean }]> {
  const open: { id?: string; isArtifact?: boolean }[] = [];
  for (const item of items) {
    const outer = open.at(-1) ?? {};
    if ('str' in item) yield [item, outer];
    else if (item.type === 'endMarkedContent') open.pop();
    else
      open.push({
        id: item.id ?? outer.id,
        isArtifact: outer.isArtifact || ('tag' in item && item.tag === 'Artifact'),
      });
  }
}

/** The items that a tagged PDF sets apart from its running text. */
export function readTags(
  content: TextContent,
  structure: StructTreeNode | null | undefined,
): Map<TextItem, TaggedPart> {
  const parts = partsById(structure);
  const tags = new Map<TextItem, TaggedPart>();
  for (const [item, { id = '', isArtifact }] of withMarks(content)) {
    const part = parts.get(id) ?? (isArtifact ? 'artifact' : undefined);
    if (part) tags.set(item, part);
  }
  return tags;
}
