export const toolsFailures = {
  'tools.noSchema':
    'The list has no schema for {tool}. Each entry has "type": "function", and a "function" with a name, a description and parameters.',
  'tools.extraSchema':
    'The list should have exactly three schemas. The model would call a tool that nothing implements.',
  'tools.noDescription':
    'The schema of {tool} has no description, which is how the model learns when to use it.',
  'tools.notObjectSchema':
    'The JSON Schema of {tool} needs "type": "object", "properties" and a "required" list.',
  'tools.wrongParameter': 'The schema of {tool} needs the property {name}, with the type "{type}".',
  'tools.notRequired': 'The schema of {tool} does not list {name} as required, so the model may omit it.',
  'tools.notOptional':
    'The schema of {tool} lists {name} as required, so the model would have to invent a value in every tool call.',
  'tools.notText':
    'Your function returned {actual}. The model receives this value, so it must be a string that is not empty.',
  'tools.wrongLines':
    'read with {args} should return the file from line {line}, but it returned {actual}. Lines are numbered from 1.',
  'tools.tooLong':
    'The result for {source} has {length} characters, which every later request would resend. Keep at most 20,000, and add a notice.',
  'tools.tooShort':
    'The result for server.log should have at least 1,000 characters of the file, starting at line {offset}.',
  'tools.wrongOffset':
    'The last complete line in the result is line {line}, so its notice should contain offset={expected}. It ends with {actual}.',
  'tools.longLine':
    'bundle.js is one line, and the result has {length} characters. Limit the characters, not only the lines.',
  'tools.repeatedOffset':
    'bundle.js is one line, and the notice contains offset=1, so the model would read the same page forever. After a truncated line, give the next line’s number, or no offset if there is no next line.',
  'tools.noOffsetAfterLongLine':
    'Line {line} of vendor.js is too long by itself, so the notice should contain offset={expected}, which lets the model continue after it. The result ends with {actual}.',
  'tools.noNotice':
    'The result for {source} is truncated without a notice, so the model would take it for the whole text.',
  'tools.wrongEdit':
    'After two edits, the file should be {expected}, but it is {actual}. Apply every edit, and treat oldText and newText as plain text, not as patterns.',
  'tools.noMatchAccepted':
    'The second oldText is not in the file, but edit returned normally, so the model would believe that the change was made. Throw an error.',
  'tools.partialEdit':
    'The second edit failed, but the file has changed. The model would retry both edits, and the first would no longer match. Write once, after every edit has matched.',
  'tools.pathNotNamed':
    'The error {actual} does not name config.txt. Tell the model which file to read again.',
  'tools.ambiguousEdit':
    'oldText occurs {count} times, so edit cannot know which one the model meant. Throw an error, and leave the file unchanged.',
  'tools.countNotNamed':
    'The error {actual} does not say that oldText occurs {count} times. Give the number in digits, so that the model adds context instead of looking for a typo.',
  'tools.crlfRejected':
    'The file has CRLF line endings, and oldText is {oldText}. It should match with either line ending, but edit failed: {error}',
  'tools.crlfChanged':
    'The file should be {expected}, but it is {actual}. Keep its CRLF line endings, or the diff will show lines that the model did not change.',
  'tools.insideRejected':
    '{path} is inside the project, but read failed: {error} Resolve the path first, and then compare it with the root.',
  'tools.outsideAccepted':
    '{tool} accepted {path}, which is outside the project. Resolve the path, and throw an error before you use it.',
  'tools.siblingAccepted':
    '{tool} accepted {path}. "project-backup" starts with "project", but it is another directory. Compare whole path segments.',
  'tools.wrongStart':
    'bash should start one process, with the command and the project’s root as the two arguments.',
  'tools.noTimeout':
    'wait needs a number of seconds. Use 120 when the tool call has no timeout, or a command that never exits would block the agent.',
  'tools.wrongTimeout':
    'bash waited {actual} seconds for a command that never exits. Its timeout was {expected} seconds.',
  'tools.notKilled':
    'The timeout expired, but the process is still running. wait only stops waiting, so call kill.',
  'tools.outputLost':
    'The result {actual} lacks the command’s output. Read it after the wait, even if the command failed or timed out.',
  'tools.exitCodeLost':
    'The command exited with code {exitCode}, but the result is {actual}. Without the code, the model may take a failure for a success.',
  'tools.tailLost':
    'The result lacks the last line of the output, which names the test that failed. Keep the end of a command’s output.',
  'tools.timeoutHidden':
    'The result {actual} does not say that the command timed out after {expected} seconds.',
  'tools.noAgentsFile':
    'The system prompt does not contain the whole text of AGENTS.md in the project’s root.',
  'tools.staleAgentsFile':
    'This project has no AGENTS.md, but the system prompt has the rules of the previous project.',
};
