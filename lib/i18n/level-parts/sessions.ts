export const sessionsFailures = {
  'sessions.noWriter':
    'The writer must be a function that appends one entry, but your code returned {actual}.',
  'sessions.notOneLine':
    'After your writer returned, the entry was not on a line of its own. The file ends with {actual}. Append each entry immediately, as one line of JSON.',
  'sessions.joinedLine':
    'The file had no final newline, so the new entry joined the last line and cannot be parsed: {actual}. End that line before you append.',
  'sessions.unreadable':
    'Reading the log threw {error}. Skip each line that is not JSON, since it can be empty or truncated by a crash.',
  'sessions.wrongEntries':
    'Your code read {actual}, but the number of lines with valid JSON is {expectedCount}. Return the value of each.',
  'sessions.lineSeparator':
    'An entry that contains U+2028 was not read back. JSON allows that character in a string, so split the text only at "\\n".',
  'sessions.stoppedAtTruncation':
    'Your code read {actual}, but the log has {expectedCount} entries. After a resume, the truncated line is in the middle of the file, so continue past it.',
  'sessions.repeatedEffect':
    'Your code ran {name}, which is not read-only. A missing result does not mean that the tool call never ran, so its side effect may now have happened twice.',
  'sessions.noTranscript':
    'The repaired transcript must be a list of messages, but your code returned {actual}.',
  'sessions.messageLost':
    'The saved message {message} is missing, changed or out of order. Keep every message, or the model cannot know what it has already done.',
  'sessions.rejected':
    'The provider rejected the resumed transcript with 400: {reason} Each tool call needs exactly one result, before the next user or assistant message.',
  'sessions.notRecovered':
    'The tool call {id} is read-only, so it is safe to run again, but its result is {actual}. Use its output, or the error if it throws.',
  'sessions.falseOutcome':
    'The result {actual} does not tell the model that the outcome is unknown. The crash may have come before or after the side effect.',
};
