import { ICON_PATHS } from '../ui/icon.tsx';

const CODE =
  'pre,code,kbd,.code,.mono,.call-name,.file-path,.call-preview,.code-editor,.request-view,[spellcheck=false]';
const FIGURES =
  '.loop-diagram,.grow-diagram,.machine svg,.bars,.axis,.token-bars,.token-axis,.context figure,.timeline,.tree';

/** Elements that may contain text in either direction: a run's text, a title or an untranslated string. */
const TEXT_BLOCKS = 'p,h1,h2,h3,h4,th,td';
const MIXED_TEXT = `${TEXT_BLOCKS},li:not(.line *),dt,dd,summary,figcaption,legend,label,button,select,option,textarea,input,
.message-text,.status-message,.annotation,.grow-diagram div,:not(${TEXT_BLOCKS})>:is(a,b,small,span),.requested-calls>*`;

/** Each child has its own direction, and their order follows the layout. */
const LABEL_GROUPS = '.heading p,.loop-diagram :is(.node,.wire-label):has(>b)';

/** A lesson's own text has the lesson's direction, even if it starts with a word in another script. */
const LESSON_TEXT = `article>:is(p:not(.label),h1,h2,h3,h4,ul,ol,blockquote,.callout,.scroll-container,.footnotes),.prompt,.model-answer`;

const DIRECTIONAL_ICONS = [ICON_PATHS.next, ICON_PATHS.back].map((path) => `[d="${path}"]`).join();

/** Only what logical properties cannot express. `plaintext` also changes what `start` means, so alignment is physical. */
const STYLES = `
[dir=rtl]{--marker-offset:-3px;--start:right;--end:left}
:where([dir=ltr],${CODE},${FIGURES}){--marker-offset:3px;--start:left;--end:right;direction:ltr}
:where([dir],${CODE},${FIGURES}){text-align:var(--start)}
:where(pre,code,kbd,.call-name,.file-path,.mono){unicode-bidi:isolate}
:where(${MIXED_TEXT}):not(:where(${CODE},:is(pre,code,.call-name,.json-line,.cm-editor) *)){unicode-bidi:plaintext}
:is(${LESSON_TEXT}):not(:has(.stepper)) :is(a,b,span){unicode-bidi:normal}
:is(${LESSON_TEXT}),:is(${LESSON_TEXT}):not(:has(.stepper)) :is(p,li,th,td){unicode-bidi:isolate}
:root :is(th:not([align]),.plain:not(.request-view *)){text-align:var(--start)}
:root :is(.step-counter,.pager [rel=next]){text-align:var(--end)}
:is(${LABEL_GROUPS}){unicode-bidi:isolate}
:is(${LABEL_GROUPS})>*{unicode-bidi:plaintext}
:is(.notes b,.goals li>b,.goals li>.badge):dir(rtl){float:right;margin-left:.4em;unicode-bidi:plaintext}
.message-text{text-align:start}
.call-card>summary>.call-name:dir(rtl),.calls .call-name:dir(rtl),.row .file-path:dir(rtl){text-align:right}
.icon:dir(rtl):has(${DIRECTIONAL_ICONS}),:is(.call-card,.row)>summary:dir(rtl)::before{scale:-1 1}
.call-card[open]>summary:dir(rtl)::before{rotate:-90deg}
.notes p:dir(rtl){border-radius:8px 0 0 8px}
.callout:dir(rtl){border-radius:10px 0 0 10px}
.label:dir(rtl){letter-spacing:0}`;

/** For every page of a site that has a right-to-left language. An imported stylesheet would be part of every site. */
export const RightToLeftStyles = () => <style>{STYLES}</style>;
