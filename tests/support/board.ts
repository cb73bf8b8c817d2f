// A standalone board with no browser around it, worked as a user would.
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { checkPlan } from '@/lib/argument/board/checks';
import { contentsOf } from '@/lib/argument/board/document';
import { overlap } from '@/lib/argument/board/geometry';
import { connectCards } from '@/lib/argument/board/link-edits';
import { addNode, moveToSection, setField } from '@/lib/argument/board/node-edits';
import { OwnBoard } from '@/lib/argument/board/own-board';
import { planOf } from '@/lib/argument/board/plan';
import { sceneOf } from '@/lib/argument/board/scene';
import { applyTemplate } from '@/lib/argument/board/template';
import { hydration, pushed } from '@/lib/exchange/board/received';
import { readSessionJson } from '@/lib/exchange/read/read-session-json';

const TIME = '2026-04-29T12:00:00.000Z';

export const captureJson = (id, fields = {}) => ({
  id,
  text: `Words of ${id}.`,
  weight: 'green',
  theme: 'Sleep',
  source_url: `https://example.org/${id}`,
  ...fields,
});

/** The pairs of cards or sections that lie on each other. */
export function overlapping({ placed }) {
  const all = [...placed.values()];
  return all.flatMap((a, index) =>
    all
      .slice(index + 1)
      .filter((b) => b.section !== a && overlap(a.box, b.box))
      .map((b) => [a.card.id, b.card.id]),
  );
}

export function openBoard(file = {}) {
  const read = (given) =>
    readSessionJson({ session_id: 'session_a', name: 'Naps', captures: [], ...given }, TIME).contents;
  const own = new OwnBoard(read(file).session, { document: [], told: [] }, () => {});
  const board = {
    own,
    scene: () => sceneOf(planOf(own.document)),
    card: (id) => planOf(own.document).cards.get(id),
    withRole: (role) => [...own.document.boardNodes.values()].find((node) => node.role === role).id,
    contents: () => contentsOf(own.document),
    edit: (make) => own.apply(make(board.scene())),
    hydrate: (given) => own.receive(hydration(own.told, read(given))),
    push: (event, data) => own.receive(pushed(own.told, event, data)),
    write(id, fields) {
      for (const [name, value] of Object.entries(fields)) own.apply(setField(board.card(id), name, value));
    },
    add(id, kind, fields = {}, link = undefined) {
      board.edit((scene) => addNode(scene, id, kind, { x: -5000, y: 200 * scene.placed.size }, link));
      board.write(id, fields);
    },
    connect: (fromId, type, toId) =>
      board.edit(({ plan }) => connectCards(plan, plan.cards.get(fromId), plan.cards.get(toId), { type })),
    slot: (id, role) =>
      board.edit((scene) => moveToSection(scene, [board.card(id)], scene.placed.get(board.withRole(role)))),
    useTemplate: (name) =>
      board.edit((scene) =>
        applyTemplate(
          scene,
          BUILT_IN_TEMPLATES.find((template) => template.name === name),
        ),
      ),
    checks: (driftedIds) => checkPlan(planOf(own.document), driftedIds).map(({ check }) => check),
  };
  board.hydrate(file);
  return board;
}
