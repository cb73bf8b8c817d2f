import { useLayoutEffect } from 'preact/hooks';
import { type Browser, browser } from 'wxt/browser';
import { PAD_TESTER_PORT } from '@/lib/browser/messages';
import type { PadAction } from '@/lib/protocol/pad';

/** While `isOn`, and this tab is the one shown, the presses that the port is for come here and do nothing else. */
export function usePadTester(
  isOn: boolean,
  onPress: (press: { action: PadAction; trigger: string }) => void,
  name = PAD_TESTER_PORT,
): void {
  // Before the paint, or a press that follows the button at once would act instead of being tested.
  useLayoutEffect(() => {
    if (!isOn) return undefined;
    let port: Browser.runtime.Port | undefined;
    function reconnect(): void {
      port?.disconnect();
      port = document.hidden ? undefined : browser.runtime.connect({ name });
      port?.onMessage.addListener(onPress);
      port?.onDisconnect.addListener(reconnect);
    }
    reconnect();
    document.addEventListener('visibilitychange', reconnect);
    return () => {
      document.removeEventListener('visibilitychange', reconnect);
      port?.disconnect();
    };
  }, [isOn]);
}
