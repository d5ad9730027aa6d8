import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { use, useEffect, useEffectEvent, useId, useRef } from 'react';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

export interface CodeEditorProps {
  label: string;
  /** Selects the language. The undo history belongs to one path. */
  path: string;
  value: string;
  /** Without it, the editor is read-only. */
  onChange?: (value: string) => void;
}

/** Each grammar is 20 kB or more, so only the one in use is loaded. */
async function loadLanguage(path: string): Promise<Extension> {
  if (path.endsWith('.py'))
    return [(await import('@codemirror/lang-python')).python(), indentUnit.of('    ')];
  return /\.([cm]?[jt]s|json)$/.test(path)
    ? [(await import('@codemirror/lang-javascript')).javascript({ typescript: path.endsWith('ts') })]
    : [];
}

const languagesByPath = new Map<string, Promise<Extension>>();

function getLanguage(path: string) {
  const language = languagesByPath.get(path) ?? loadLanguage(path);
  languagesByPath.set(path, language);
  return language;
}

/** Ctrl+Enter is left to the surrounding form, which it submits. */
const KEY_BINDINGS = [
  ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
  ...historyKeymap,
  indentWithTab,
];

const INDENTATION_MARK = Decoration.mark({ class: 'indentation' });

/** Marks each line's leading spaces and sets `--indent` to their count, for the hanging indent in code-editor.css. */
const INDENTATION_DECORATIONS = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(
    Array.from(doc.toString().matchAll(/(?<=^|\n) +/g)).flatMap(({ index, 0: { length } }) => [
      Decoration.line({ attributes: { style: `--indent: ${length}` } }).range(index),
      INDENTATION_MARK.range(index, index + length),
    ]),
  ),
);

export default function CodeMirror({ label, path, value, onChange }: CodeEditorProps) {
  const t = useTranslator(practiceStrings);
  const language = use(getLanguage(path));
  const container = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const isReadOnly = !onChange;
  const helpId = useId();
  const reportChange = useEffectEvent((text: string) => text !== value && onChange?.(text));
  const createState = useEffectEvent(() =>
    EditorState.create({
      doc: value,
      extensions: [
        value.includes('\r\n') && !/(?<!\r)\n/.test(value) ? EditorState.lineSeparator.of('\r\n') : [],
        EditorState.readOnly.of(isReadOnly),
        lineNumbers(),
        // Prose always wraps. Code wraps only on a narrow screen, in code-editor.css.
        /\.(md|txt)$/i.test(path) ? EditorView.lineWrapping : INDENTATION_DECORATIONS,
        history(),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        keymap.of(isReadOnly ? [] : KEY_BINDINGS),
        language,
        EditorView.contentAttributes.of({ 'aria-label': label, 'aria-describedby': helpId, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && reportChange(state.sliceDoc())),
      ],
    }),
  );

  useEffect(() => {
    const editor = new EditorView({ state: createState(), parent: container.current ?? undefined });
    view.current = editor;
    return () => editor.destroy();
  }, [label, path, helpId, isReadOnly]);

  // A value from elsewhere starts a new undo history. Undoing it would overwrite what another tab wrote.
  useEffect(() => {
    const text = view.current?.state.sliceDoc();
    if (text !== value && text !== value.replace(/\r\n?/g, '\n')) view.current?.setState(createState());
  }, [value]);

  return (
    <div>
      <div ref={container} className="code-editor" />
      <small id={helpId} className="editor-help">
        {!isReadOnly && t('editorHelp')}
      </small>
    </div>
  );
}
