import { useStoredValue } from '../providers/progress-provider.tsx';

/** The checkbox of a task list item. Its state is a `done` record with an id, which no total counts. */
export default function ChecklistCheckbox({
  itemId,
  defaultChecked = false,
}: {
  itemId: string;
  defaultChecked?: boolean;
}) {
  const [isChecked = defaultChecked, save] = useStoredValue('done', itemId);
  return <input type="checkbox" checked={isChecked} onChange={(event) => save(event.target.checked)} />;
}
