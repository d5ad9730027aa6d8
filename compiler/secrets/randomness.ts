/**
 * The cost in bits of each letter after another in English and in identifiers, as a 27 x 27 matrix of hexadecimal
 * digits. Index 0 is a word boundary, and 1 to 26 are the letters.
 */
const BIGRAM_COSTS = [
  'c4544445547754554843456588859544975a5a7343b5b34366776933766398845937846b44739bc58',
  '43a6739a35a447828a46358ab7b14785278939a68748a65758a97c25744667989955386733496757b',
  '3497644892cc4773794564a9a5c1597928654cb57558c44758ac9823a9829a93c876739c5745acc7b',
  '65645555cab844245a543a5c7c63398b2bb65858b7469729388b8b2568627694795856787476a5c7a',
  '33775269a3a849737c955589c4933586298a39865843c95759ba7b3494446395a678647b94366ab7a',
  '46654866a69644254c3554658993397738964c847835a35458896c39bb7b9bb89b48677965b0b9bbb',
  '33866276a3c675647c544678b6c2595838854b867855984358896c2496737943ab67846c4455a8a59',
  '65456465b5cb34374c3338ac9a932a9c18693cba7858b8788b99ac3377637843ba6944893479968cb',
  '2574746874aa67a63c86299a66716767578a5ba65453c845987b883499918b73bb66849b8688b9975',
].join('');
const NUMBER_COST = 6;
const SYMBOL_COST = 4;
const CASE_COST = 1.5;

/** Splits `text` into words and numbers at punctuation and camelCase boundaries. */
export const splitWords = (text: string): string[] => text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

function getWordCost(word: string): number {
  if (/^\d/.test(word)) return NUMBER_COST + word.length * Math.log2(10);
  let cost = CASE_COST;
  for (let index = 0, previous = 0; index <= word.length; index++) {
    const current = word.charCodeAt(index) & 31;
    cost += Number.parseInt(BIGRAM_COSTS[previous * 27 + current]!, 16);
    previous = current;
  }
  return cost;
}

/** Returns the log2 likelihood ratio of `text` as random characters against `text` as words. */
export function scoreRandomness(text: string): number {
  const hasInnerNumber = /[a-z]\d+[a-z]/i.test(text);
  const words = splitWords(text).filter((word) => hasInnerNumber || !/^\d{4}/.test(word));
  const alphabetSize = /[a-z]/.test(text) && /[A-Z]/.test(text) ? 62 : /\d/.test(text) ? 36 : 26;
  const symbolCost = SYMBOL_COST * (text.match(/\w[!@#$%^&*](?=\w)/g)?.length ?? 0);
  return (
    symbolCost +
    words.reduce((sum, word) => sum + getWordCost(word) - word.length * Math.log2(alphabetSize), 0)
  );
}

/** Whether `value` looks generated. An abbreviation or a word of another language needs a higher score. */
export function isRandom(value: string): boolean {
  if (
    value.length < 12 ||
    /\s|abcdefg|1234567/i.test(value) ||
    /^_*(?:[A-Z]{1,12}_+)+[A-Z]{1,12}_*$/.test(value)
  )
    return false;
  if (new Set(value.slice(0, 400)).size < 6) return false;
  if (/(?=[a-f]{0,15}\d)(?=\d{0,15}[a-f])[a-f\d]{16}/i.test(value)) return true;
  const opaqueParts = value
    .split(/[-_./:+]/)
    .filter((part) => !/^(?:[A-Z]?[a-z]{1,8}|[a-z]{1,5}(?:\d|32|64)|[A-Z]{1,3}|\d*)$/.test(part));
  const opaqueText = opaqueParts.join(' ');
  const minScore = /^[a-z ]+$/.test(opaqueText) ? 20 : opaqueText.length < 16 ? 11 : 6;
  return opaqueText.length >= 12 && scoreRandomness(opaqueText) > minScore;
}
