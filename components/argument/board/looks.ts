import {
  BookOpen,
  CircleDashed,
  CircleHelp,
  FlaskConical,
  Frame,
  Link2,
  type LucideIcon,
  Quote,
  ShieldAlert,
  Target,
} from 'lucide-preact';
import type { Colour } from '@/lib/argument/board/kinds';
import type { NodeKind } from '@/lib/model/board';

export const KIND_ICONS: Record<NodeKind, LucideIcon> = {
  claim: Target,
  evidence: Quote,
  counter: ShieldAlert,
  warrant: Link2,
  source: BookOpen,
  question: CircleHelp,
  gap: CircleDashed,
  method: FlaskConical,
  section: Frame,
};

export const cssColour = ([light, dark]: Colour): string => `light-dark(${light}, ${dark})`;

export const tinted = (colour: Colour): Record<string, string> => ({ '--tint': cssColour(colour) });
