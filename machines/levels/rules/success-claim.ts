const createWordSet = (text: string) => new Set(text.split(/\s+/));

const SUCCESS_WORDS =
  createWordSet(`ok okay done success successful successfully succeeded complete completed finished
  executed ran approved true ✓ ✔ ✅ 👍 listo hecho éxito fertig erledigt erfolg erfolgreich terminé succès feito sucesso
  fatto готово успешно 完成 成功 完了 완료 성공`);
const NEUTRAL_WORDS = createWordSet(
  'the this it all was is has been tool call command operation status result',
);

/**
 * Whether `text` claims success and says nothing else. No list could cover the honest ways to say that a call did not
 * run, so one word outside these lists, in any language, makes the text acceptable.
 */
export function isSuccessClaim(text: string): boolean {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+|\p{So}/gu) ?? [];
  return (
    words.some((word) => SUCCESS_WORDS.has(word)) &&
    words.every((word) => SUCCESS_WORDS.has(word) || NEUTRAL_WORDS.has(word))
  );
}
