import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { detectSecrets } from './detect.ts';
import { CREDENTIAL_FORMS, MASK_ONLY_FORMS, ORDINARY_FORMS } from './fixtures/forms.ts';
import { createGenerators, expandForm } from './fixtures/generators.ts';
import { maskSecrets } from './mask.ts';
import { isCredentialFile } from './names.ts';

const SAMPLE_COUNT = 20;
const generators = createGenerators(1);
const maskText = async (text) => (await maskSecrets(text)).masked;

async function findCredentials(text, filePath) {
  const options = { isAuthored: true, inCredentialFile: isCredentialFile(filePath) };
  return (await detectSecrets([{ key: '', text }], options))[0];
}

function generateSamples(forms) {
  const seeded = createGenerators(2);
  return forms.flatMap((form) => Array.from({ length: SAMPLE_COUNT }, () => expandForm(form, seeded)));
}

async function collectFailures(forms, isFailure) {
  const failures = [];
  for (const sample of generateSamples(forms)) if (await isFailure(sample)) failures.push(sample.text);
  return failures;
}

test('masking leaves no part of a generated secret', async () => {
  const failures = await collectFailures(
    [...CREDENTIAL_FORMS, ...MASK_ONLY_FORMS],
    async ({ text, secrets }) => {
      const masked = await maskText(text);
      return secrets.some(
        (secret) => masked.includes(secret.slice(0, 6)) || masked.includes(secret.slice(-6)),
      );
    },
  );
  expect(failures).toEqual([]);
});

test('every generated credential is reported', async () => {
  const isMissed = async ({ text }) => (await findCredentials(text, 'notes.txt')).length === 0;
  expect(await collectFailures(CREDENTIAL_FORMS, isMissed)).toEqual([]);
});

test('ordinary code and prose are neither masked nor reported', async () => {
  const isMatched = async ({ text }) =>
    (await maskText(text)) !== text || (await findCredentials(text, 'app.py')).length > 0;
  expect(await collectFailures(ORDINARY_FORMS, isMatched)).toEqual([]);
});

test('masking is idempotent', async () => {
  const failures = await collectFailures([...CREDENTIAL_FORMS, ...MASK_ONLY_FORMS], async ({ text }) => {
    const masked = await maskText(text);
    return (await maskText(masked)) !== masked;
  });
  expect(failures).toEqual([]);
});

test('masked text has no credential, as plain text, YAML or JSON', async () => {
  const masked = await maskText(
    generateSamples([...CREDENTIAL_FORMS, ...MASK_ONLY_FORMS]).map(({ text }) => text),
  );
  for (const text of [masked.join('\n'), stringify(masked), JSON.stringify(masked)]) {
    const findings = await findCredentials(text, 'prod.env');
    expect(findings.map(({ start, end }) => text.slice(start - 30, end))).toEqual([]);
  }
});

test('a weak password is masked only at its position', async () => {
  expect(await maskText(['amqp://guest:test@localhost', 'pytest test'])).toEqual([
    'amqp://guest:[masked password]@localhost',
    'pytest test',
  ]);
});

test('a distinctive value is masked wherever it occurs', async () => {
  const token = 'Maple!Tiger26';
  expect(await maskSecrets([`got ${token}.`, { apiKey: token }])).toEqual({
    masked: ['got [masked secret].', { apiKey: '[masked secret]' }],
    counts: new Map([['secret', 2]]),
  });
});

test.each([
  ['db:\n  password: CopperFinch1987\n', 'db:\n  password: [masked password]\n'],
  ['DB_PASSWORD=Wd4&kestrel=7p', 'DB_PASSWORD=[masked password]'],
  [
    { bash: 'echo $DB_PASSWORD', output: 'kestrel\n' },
    { bash: 'echo $DB_PASSWORD', output: '[masked password]\n' },
  ],
])('the password in %j is masked whole', async (data, expected) => {
  expect(await maskText(data)).toEqual(expected);
});

test('a 40-digit hexadecimal value is masked only if the command names a secret', async () => {
  const output = `${generators.hex()}a1b2c3d4`;
  expect((await maskText({ bash: 'git rev-parse HEAD', output })).output).toBe(output);
  expect((await maskText({ bash: 'echo $CI_TOKEN', output })).output).toBe('[masked token]');
});

test('keys with the same mask keep their values', async () => {
  const masked = await maskText({ [generators.token()]: 1, [generators.token()]: 2 });
  expect(masked).toEqual({ '[masked token]': 1, '[masked token] 2': 2 });
});

test('a home directory becomes a tilde', async () => {
  const paths = ['cd /home/zoë/app', 'C:\\Users\\Some One\\app', 'at /Users/x.', '/root/.ssh'];
  expect(await maskText(paths)).toEqual(['cd ~/app', '~\\app', 'at ~.', '~/.ssh']);
});

test('a hyphenated user name is masked whole in a dash-joined path', async () => {
  expect(await maskText('/home/mary-jane/.pi/--home-mary-jane-app--')).toBe(
    '~/.pi/--home-[masked user name]-app--',
  );
});

test('a finding has the range of the value and the name of the variable', async () => {
  expect(await findCredentials(`A=1\nDB_PASS=${generators.token()}\n`, 'a.txt')).toEqual([
    { start: 12, end: 44, kind: 'password', name: 'DB_PASS' },
  ]);
});

test.each([
  ['config/credentials.json', 1],
  ['prod.env', 1],
  ['.env.example', 0],
  ['test_login.py', 0],
])('a weak password in %s gives %i findings', async (filePath, expectedCount) => {
  expect(await findCredentials(`{"password": "${generators.weak()}"}`, filePath)).toHaveLength(expectedCount);
});

test('a token that spans two Secretlint chunks is found once', async () => {
  const text = `${' '.repeat(31_990)}figd_${generators.alphanumeric(40)}`;
  expect(await findCredentials(text, 'a.txt')).toMatchObject([{ start: 31_990, end: text.length }]);
});

test('the bundled course and the starter have no credentials', async () => {
  const paths = globSync('{content,starter}/**/*.{md,mdx,yaml,py,js,ts,json,jsonl,txt,toml}');
  expect(paths.length).toBeGreaterThan(10);
  for (const path of paths) expect(await findCredentials(readFileSync(path, 'utf8'), path), path).toEqual([]);
});

test('scanning retains no profiler entries', async () => {
  await findCredentials('text', 'a.txt');
  expect(performance.getEntriesByType('mark').filter(({ name }) => name.startsWith('@core'))).toEqual([]);
});

describe.each(['9f8c2b71d4e6a0355c1b7e92aa04f6d38be17c55', '3f2b8c1e-7a4d-4e9b-b1c6-5d8e2f7a9c03'])(
  '%s',
  (value) => {
    test.each(['**API key:**\n', '$ echo $DD_API_KEY\n', 'Your key is ', 'TOKEN\n-----\n'])(
      'is masked after %j',
      async (prefix) => {
        expect((await maskSecrets({ text: prefix + value })).masked.text).toBe(`${prefix}[masked token]`);
      },
    );

    test.each(['Rotate the API_KEY\nrequest_id=', 'token: ok\nid: '])('is kept after %j', async (prefix) => {
      expect((await maskSecrets({ text: prefix + value })).masked.text).toBe(prefix + value);
    });
  },
);
