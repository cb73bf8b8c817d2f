import type { Browser } from 'wxt/browser';
import { type HiddenPageCalls, onMessage, type PageCalls, type ScreenCalls } from './messages';
import { isOwnUrl } from './tabs';

type Sender = Browser.runtime.MessageSender;
type Handlers<Calls extends Record<keyof Calls, (data: never) => unknown>> = {
  [Name in keyof Calls]?: (
    data: Parameters<Calls[Name]>[0],
    sender: Sender,
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};

function answer(handlers: object, mayAsk: (sender: Sender) => boolean): void {
  for (const [name, handler] of Object.entries(handlers)) {
    onMessage(name as keyof PageCalls, ({ data, sender }) => {
      if (!mayAsk(sender)) throw new Error(`A site may not ask for ${name}`);
      return handler(data, sender);
    });
  }
}

/** A site's process can say anything, so these handlers trust `sender` alone for who is asking. */
export function answerPages(handlers: Handlers<PageCalls>): void {
  answer(handlers, () => true);
}

export function answerScreens(handlers: Handlers<ScreenCalls>): void {
  answer(handlers, ({ url }) => isOwnUrl(url));
}

/** The worker's messages carry no address in some browsers, where a site's always carry its tab. */
export function answerWorker(handlers: Required<Handlers<HiddenPageCalls>>): void {
  answer(handlers, ({ tab, url }) => !tab || isOwnUrl(url));
}
