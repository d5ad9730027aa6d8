import { expect, test } from 'vitest';
import { parseSettings, serializeSettings } from './settings.ts';

const API_KEY = 'sk-test-0123456789';

test('the settings survive without the key, even if it is in the URL or another field', () => {
  const { connection, policy } = parseSettings();
  const baseUrl = 'https://models.example/v1';
  const text = serializeSettings({
    connection: { ...connection, apiKey: API_KEY, model: API_KEY, baseUrl: `${baseUrl}?key=other` },
    policy: { ...policy, maxTurns: 3, gate: 'ask' },
  });
  expect(parseSettings(text)).toEqual({
    connection: { ...connection, baseUrl, model: '[redacted]' },
    policy: { ...policy, maxTurns: 3, gate: 'ask' },
  });
  expect(text).not.toContain(API_KEY);
});

test('a stored URL cannot replace that of a hosted service', () => {
  const { connection } = parseSettings(
    JSON.stringify({ preset: 'openAi', baseUrl: 'https://models.example' }),
  );
  expect(connection.baseUrl).toBe('https://api.openai.com/v1');
});

test('an invalid limit gets its default', () => {
  expect(parseSettings('{"maxTurns":0,"maxTokens":"x"}').policy).toMatchObject({
    maxTurns: 15,
    maxTokens: 100_000,
  });
});
