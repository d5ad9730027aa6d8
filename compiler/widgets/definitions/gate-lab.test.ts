import { expect, test } from 'vitest';
import { loadTestCourse } from '../../course/fixtures/courses.ts';

test.each([
  ['', 'a.txt', 'has no gate with a reason'],
  ['gate: { match: rm, reason: Denied. }', 'b.txt', 'does not start with a file "b.txt"'],
])('GateLab reports a run with "%s" and protect="%s"', async (gate, protectedPath, expectedMessage) => {
  const { formattedDiagnostics } = await loadTestCourse({
    'lessons/gate.mdx': `# Gate\n\n<GateLab run="example" protect="${protectedPath}" />\n`,
    'runs/example.yaml': `title: Example\nworkspace: project\nprompt: Hello\nturns:\n  - say: Done.\n${gate}\n`,
    'workspaces/project/a.txt': 'text',
  });

  expect(formattedDiagnostics).toEqual([expect.stringContaining(expectedMessage)]);
});
