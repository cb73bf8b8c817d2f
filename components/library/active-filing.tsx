import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { type ActiveFiling, currentFiling } from '@/lib/store/queries/filing';
import { useQuery } from './use-query';

const ActiveFilingContext = createContext<ActiveFiling | undefined>(undefined);

export function WithActiveFiling({ children }: { children: ComponentChildren }): JSX.Element | null {
  const activeFiling = useQuery(currentFiling, []);
  return activeFiling ? (
    <ActiveFilingContext.Provider value={activeFiling}>{children}</ActiveFilingContext.Provider>
  ) : null;
}

/** The active session with its themes and subtopics, and where captures go now. */
export function useActiveFiling(): ActiveFiling {
  return useContext(ActiveFilingContext) as ActiveFiling;
}
