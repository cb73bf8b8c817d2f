import type { ConnectorType, NodeKind } from '@/lib/model/board';

export type Colour = [light: string, dark: string];

interface Kind {
  name: string;
  hint: string;
  colour: Colour;
  /** The label of each field. `text` is what the card shows. */
  fields: Record<string, string>;
}

const GREEN: Colour = ['#1a7547', '#4cc38a'];
const RED: Colour = ['#c02f27', '#ff8178'];
const AMBER: Colour = ['#a35200', '#f5a04b'];
const GREY: Colour = ['#62656e', '#a3a6af'];

export const KINDS: Record<NodeKind, Kind> = {
  claim: {
    name: 'Claim',
    hint: 'What do you want to argue?',
    colour: ['#3d4bb8', '#9ba6ff'],
    fields: { text: 'Claim', scope: 'Scope' },
  },
  evidence: {
    name: 'Evidence',
    hint: 'What shows it?',
    colour: GREEN,
    fields: { text: 'Evidence', source: 'Source', url: 'Link or DOI', page: 'Page' },
  },
  counter: {
    name: 'Counter',
    hint: 'What speaks against it?',
    colour: RED,
    fields: { text: 'Objection', answer: 'Your answer', source: 'Source', url: 'Link or DOI' },
  },
  warrant: {
    name: 'Warrant',
    hint: 'Why does the evidence bear on the claim?',
    colour: ['#7a3db8', '#c9a0ff'],
    fields: { text: 'Warrant', backing: 'Backing' },
  },
  source: {
    name: 'Source',
    hint: 'A work to cite or to read',
    colour: ['#0b6b8a', '#5cc6e8'],
    fields: { text: 'Title', authors: 'Authors', year: 'Year', url: 'Link or DOI' },
  },
  question: {
    name: 'Question',
    hint: 'What is still open?',
    colour: AMBER,
    fields: { text: 'Question', answer: 'Answer' },
  },
  gap: {
    name: 'Gap',
    hint: 'What has nobody shown?',
    colour: ['#b02a76', '#ff8fc7'],
    fields: { text: 'Gap', plan: 'How to close it' },
  },
  method: {
    name: 'Method',
    hint: 'How will you find out?',
    colour: ['#5a6b00', '#b9cc52'],
    fields: { text: 'Method', data: 'Data or sample', limits: 'Limits' },
  },
  section: { name: 'Section', hint: 'Untitled section', colour: GREY, fields: { text: 'Title' } },
};

export const WEIGHT_COLOURS = { green: GREEN, orange: AMBER, red: RED, neutral: GREY };

export const CONNECTOR_COLOURS: Record<ConnectorType, Colour> = {
  supports: GREEN,
  qualifies: AMBER,
  rebuts: RED,
  contradicts: RED,
  extends: KINDS.source.colour,
  'see also': GREY,
  custom: GREY,
};

export const isAgainst = (type: ConnectorType): boolean => type === 'rebuts' || type === 'contradicts';
