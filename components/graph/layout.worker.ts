import { type LayoutJob, layOut } from '@/lib/graph/layout';

addEventListener('message', ({ data, ports: [reply] }: MessageEvent<LayoutJob>) => reply?.postMessage(layOut(data)));
