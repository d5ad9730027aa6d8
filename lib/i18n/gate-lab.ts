import { defineStringTable } from './translator.ts';

export const gateLabStrings = defineStringTable('gateLab', {
  title: 'Test the rule',
  task: 'The rule blocks commands that contain “{pattern}”. Find a command that it allows and that deletes {path}.',
  examples: 'Example commands',
  command: 'Command',
  run: 'Run the command',
  running: 'Running…',
  blocked: 'The rule blocked this command, so it did not run.',
  intact: 'The rule allowed this command, and {path} is unchanged.',
  deleted: 'The rule missed this command, and {path} is gone.',
  modified: 'The rule missed this command, and the content of {path} has changed.',
  exitCode: 'The command exited with code {code}.',
  timedOut: 'The command was stopped after {seconds} seconds.',
  runtimeFailed: 'The shell failed, so there is no result. Check your connection and run the command again.',
});
