import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { currentDesk, type Desk } from '@/lib/store/queries/filing';
import { useQuery } from './use-query';

const DeskContext = createContext<Desk | undefined>(undefined);

export function WithDesk({ children }: { children: ComponentChildren }): JSX.Element | null {
  const desk = useQuery(currentDesk, []);
  return desk ? <DeskContext.Provider value={desk}>{children}</DeskContext.Provider> : null;
}

/** The active session with its themes and subtopics, and where captures go now. */
export function useDesk(): Desk {
  return useContext(DeskContext) as Desk;
}
