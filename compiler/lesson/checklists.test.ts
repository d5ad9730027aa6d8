import { expect, test } from 'vitest';
import { loadTestCourse } from '../course/fixtures/courses.ts';

async function listItemIds(source, path = 'one.md') {
  const { pages } = await loadTestCourse({ [path]: source });
  return pages[0].code.match(/item-[\da-f]{8}(-\d+)?/g);
}

test("an item's id is independent of its index, its nested items and the file format", async () => {
  const [firstId, secondId] = await listItemIds('- [ ] First\n- [ ] Second');
  expect(await listItemIds('- [x] Second\n\n  - [ ] First', 'one.mdx')).toEqual([secondId, firstId]);
});

test('items with equal text have distinct ids', async () => {
  expect(new Set(await listItemIds('- [ ] Same\n- [ ] Same')).size).toBe(2);
});
