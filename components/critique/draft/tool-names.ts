import { FileUp } from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';

export const OPEN_DRAFT: Tool = { label: 'Open a file…', icon: FileUp, picksFile: true };
