import type { JSX } from 'preact';
import { WeightMark } from '@/components/cards/WeightLabel';
import { type ClaimRelation, TONE_OF_RELATION } from '@/lib/model/claim';

export const RelationMark = ({ relation }: { relation: ClaimRelation }): JSX.Element => (
  <WeightMark weight={TONE_OF_RELATION[relation]} />
);
