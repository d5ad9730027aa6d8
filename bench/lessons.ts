const WORDS = (
  'the a model loop turn call result file test run agent reads writes checks sends waits fails passes before after with every ' +
  'context prompt tool batch queue answer change and then when because so that it each one first last new same whole small'
).split(' ');

function createSeededRandom(seed: number) {
  let state = seed + 1;
  return (upperBound: number) => (state = (state * 48_271) % 2_147_483_647) % upperBound;
}

export const getLessonSlug = (lessonNumber: number) => `lesson-${`${lessonNumber}`.padStart(3, '0')}`;
export const getLessonTitle = (lessonNumber: number) => `Lesson number ${lessonNumber}.`;

/** Returns MDX with about 1,500 words, five code blocks and `stepper`. `lessonNumber` seeds the text. */
export function generateLessonSource(lessonNumber: number, imports: string, stepper: string): string {
  const random = createSeededRandom(lessonNumber);
  const generateWords = (count: number) =>
    Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ');
  const generateParagraph = () =>
    `${Array.from({ length: 4 }, () => `The ${generateWords(14)}.`).join(' ')}\n`;
  const generateCodeBlock = () =>
    [
      '```python',
      `def step_${random(999)}(items):`,
      ...Array.from({ length: 6 }, () => `    items.append("${generateWords(3)}")  # ${generateWords(3)}`),
      '    return items',
      '```\n',
    ].join('\n');
  const sections = Array.from({ length: 5 }, (_, index) => [
    `## Part ${index + 1}\n`,
    generateParagraph(),
    generateParagraph(),
    generateCodeBlock(),
    generateParagraph(),
    generateParagraph(),
    index < 4 ? generateParagraph() : '',
  ]);
  return [
    `---\ntitle: ${getLessonTitle(lessonNumber)}\n---\n`,
    imports,
    generateParagraph(),
    `${stepper}\n`,
    'Edition 0 of this page.\n',
    ...sections.flat(),
  ].join('\n');
}
