import { CHAT_SITES, type ChatLayout } from '@/lib/documents/chat/sites';
import { type ReadTurns, readPageText, type TurnInPage } from '@/lib/documents/web/page/page-text';
import { elementText, outermost } from '@/lib/documents/web/page/quote/element-text';
import type { Chatbot } from '@/lib/model/chatbots';
import type { Turn } from '@/lib/model/critique/reading';
import { chatHere, siteHere } from './chat-sites';

/** So much empty room, in heights of the window, is where a long chat has unmounted its turns. */
const HOLE = 1.5;

const isHole = (from: number, to: number): boolean => to - from > HOLE * innerHeight;
const boxOf = (element: Element | undefined): DOMRect => element?.getBoundingClientRect() ?? new DOMRect();

function hasHoleAtEnds(first: Element, last: Element): boolean {
  let scroller = first.parentElement;
  while (scroller && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement;
  const top = scroller ? boxOf(scroller).top - scroller.scrollTop : -scrollY;
  return (
    isHole(top, boxOf(first).top) ||
    isHole(boxOf(last).bottom, top + (scroller ?? document.documentElement).scrollHeight)
  );
}

function readTurns(chatbot: Chatbot, layout: ChatLayout): ReadTurns {
  const { streaming, stopButton } = CHAT_SITES[chatbot];
  const messages = outermost(document.querySelectorAll(`${layout.user}, ${layout.assistant}`)).filter((message) =>
    message.checkVisibility(),
  );
  const groups: { role: Turn['role']; elements: Element[] }[] = [];
  let isPartial = false;
  for (const [index, message] of messages.entries()) {
    const role = message.matches(layout.user) ? 'user' : 'assistant';
    const followsHole = index > 0 && isHole(boxOf(messages[index - 1]).bottom, boxOf(message).top);
    isPartial ||= followsHole;
    // One answer can be several messages.
    const last = groups.at(-1);
    if (role === 'assistant' && last?.role === role && !followsHole) last.elements.push(message);
    else groups.push({ role, elements: [message] });
  }
  const [first, last] = [messages[0], messages.at(-1)];
  isPartial ||= groups[0]?.role === 'assistant' || (!!first && !!last && hasHoleAtEnds(first, last));

  const isStopOffered = !!stopButton && !!document.querySelector(stopButton);
  const finished = groups.filter(
    (group) =>
      group.role === 'user' ||
      !(
        (isStopOffered && group === groups.at(-1)) ||
        group.elements.some((each) => each.closest(streaming) ?? each.querySelector(streaming))
      ),
  );
  const turns = finished.map(({ role, elements: whole }): TurnInPage => {
    const bodies = whole.flatMap((each) => (layout.body ? outermost(each.querySelectorAll(layout.body)) : []));
    const elements = bodies.length > 0 ? bodies : whole;
    const quoted = elements.flatMap((each) => outermost(each.querySelectorAll('blockquote')));
    const text = elements.map((each) => elementText(each)).join('\n\n');
    return { role, elements, text: text.trim(), blockQuotes: quoted.map((each) => elementText(each)) };
  });
  return { chatbot, turns, isPartial, isStreaming: finished.length < groups.length };
}

/** A chatbot's page in no known layout is read as any other. */
export function readChat(): ReadTurns {
  const chat = chatHere();
  return chat ? readTurns(chat.chatbot, chat.layout) : { ...readPageText(), chatbot: siteHere() };
}
