import { once } from 'node:events';
import { createProviderServer } from '../cli/servers/provider-server.ts';
import { ScriptedProvider } from '../machines/provider/scripted-provider.ts';
import { clickButton, expect, test as base, visitPage } from './harness.ts';

export const API_KEY = 'sk-playground-0123456789abcdef';
export const API_LABELS = ['Chat Completions', 'Responses', 'Messages'];
/** A stream pauses before the event that contains this character, until `resumeStream` is called. */
export const PAUSE = '§';

function createScriptedServer(turns, { refusesCors = false } = {}) {
  const provider = new ScriptedProvider({ turns: turns.map((turn) => ({ calls: [], ...turn })) });
  const model = { bodies: [], requestCount: 0, resumeStream() {}, hasClosedStream: false };
  const server = createProviderServer((request) => {
    const { status, message } = provider.nextTurn?.rejection ?? {};
    model.bodies.push(JSON.stringify(request.body));
    if (!status) return provider.handleRequest(request);
    provider.responseCount++;
    return { status, headers: {}, body: { error: { message } } };
  });
  server.prependListener('request', (_, response) => {
    model.requestCount++;
    if (refusesCors) response.setHeader = () => response;
    const endResponse = response.end.bind(response);
    response.end = (text) => {
      if (!text.includes(PAUSE)) return endResponse(text);
      const offset = text.lastIndexOf('\n\n', text.indexOf(PAUSE)) + 2;
      response.on('close', () => (model.hasClosedStream = true)).write(text.slice(0, offset));
      model.resumeStream = () => endResponse(text.slice(offset));
    };
  });
  return { server, model };
}

export const test = base.extend({
  /** Serves `turns` on 127.0.0.1. A turn with `rejection: { status, message }` is that error. */
  serveModel: async ({}, provide) => {
    const servers = [];
    await provide(async (turns, options) => {
      const { server, model } = createScriptedServer(turns, options);
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return Object.assign(model, { baseUrl: `http://127.0.0.1:${server.address().port}/v1` });
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

export const getRun = (page) => page.getByRole('region', { name: 'Your run' });
export const getKeyField = (page) => page.getByLabel('API key');
export const getMessageBox = (page) => page.getByRole('textbox', { name: 'Message to the model' });

export async function connectModel(page, { baseUrl }, apiLabel = API_LABELS[0]) {
  await visitPage(page, 'playground/');
  await page.getByLabel('Base URL').fill(baseUrl);
  await page.getByRole('textbox', { name: 'Model', exact: true }).fill('scripted');
  await page.getByRole('combobox', { name: 'API' }).selectOption({ label: apiLabel });
  await getKeyField(page).fill(API_KEY);
  // The shell loads faster for a JavaScript workspace.
  const workspace = page.getByRole('combobox', { name: 'Workspace' });
  await workspace.selectOption({ label: await workspace.getByText('(Node.js)').first().textContent() });
}

export const startRun = (page) => clickButton(page, 'Run');

export async function sendMessage(page, text) {
  await getMessageBox(page).fill(text);
  await getMessageBox(page).press('Enter');
}

export const waitForIdle = (page) =>
  expect(getMessageBox(page)).toHaveAttribute('placeholder', 'Send another prompt');

/** Types `code` into the first level, which saves it. */
export async function saveLoop(page, language, code) {
  await visitPage(page, 'lessons/write-the-loop/');
  await page.getByRole('radio', { name: language }).first().check();
  const editor = page
    .getByRole('textbox', { name: 'Your loop' })
    .and(page.locator('[contenteditable]'))
    .first();
  await editor.press('Control+a');
  await page.keyboard.insertText(code);
  await page.waitForFunction(
    (text) => Object.values(localStorage).some((value) => value.includes(text)),
    JSON.stringify(code),
  );
}

export const selectSavedLoop = (page) =>
  page.getByRole('combobox', { name: 'Loop' }).selectOption({ index: 1 });
