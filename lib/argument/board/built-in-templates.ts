import { type Template, templateSchema } from './template';

/** Every file in the folder, so adding a template needs no code. */
export const BUILT_IN_TEMPLATES: Template[] = Object.values(
  import.meta.glob('./templates/*.json', { eager: true, import: 'default' }),
).map((file) => templateSchema.parse(file));
