import { signal } from '@preact/signals';
import { type Template, templateSchema } from '../board/template';

const KEY = 'argus-board-templates';

function read(): Template[] {
  try {
    return templateSchema.array().parse(JSON.parse(localStorage.getItem(KEY) ?? '[]'));
  } catch {
    return [];
  }
}

/** The gallery remembers the templates that the user saved or loaded. Their files are the lasting copies. */
export const ownTemplates = signal(read());

function keep(templates: Template[]): void {
  ownTemplates.value = templates;
  localStorage.setItem(KEY, JSON.stringify(templates));
}

const allBut = (name: string): Template[] => read().filter((template) => template.name !== name);

export const rememberTemplate = (template: Template): void => keep([...allBut(template.name), template]);
export const forgetTemplate = ({ name }: Template): void => keep(allBut(name));
