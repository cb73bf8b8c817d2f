import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { messageOf } from '@/lib/text/refusal';

/** The pictures of a kept page, or why there are none. It gives nothing while they are drawn, and frees them afterwards. */
export function usePictures<Picture extends { url: string }>(
  draw: () => Promise<Picture[]>,
  subject: unknown,
): Picture[] | string | undefined {
  const shown = useSignal<Picture[] | string | undefined>(undefined);
  useEffect(() => {
    const drawing = draw().catch(messageOf);
    void drawing.then((result) => (shown.value = result));
    return () =>
      void drawing.then((result) => {
        if (typeof result !== 'string') for (const { url } of result) URL.revokeObjectURL(url);
      });
  }, [subject]);
  return shown.value;
}
