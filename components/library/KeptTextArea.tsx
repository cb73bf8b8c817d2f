import type { ComponentProps, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { StoredValue } from '@/lib/browser/stored-value';

type Props = ComponentProps<'textarea'> & { kept: StoredValue<string> };

/** A dialog's text area whose words outlive a reload or a closed panel. They go when the dialog is left. */
export function KeptTextArea({ kept, ...rest }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    void kept.get().then((text) => {
      if (text && field.current && field.current.value === field.current.defaultValue) field.current.value = text;
    });
    return () => void kept.set('');
  }, [kept]);
  return <textarea {...rest} ref={field} onInput={({ currentTarget }) => kept.set(currentTarget.value)} />;
}
