import { playgroundStrings } from '#lib/i18n/playground.ts';
import {
  parseBaseUrl,
  PRESETS,
  updateConnection,
  type ApiName,
  type Connection,
  type Preset,
  type PresetName,
} from '#lib/playground/model/connection.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Field } from './field.tsx';

interface ConnectionFieldsProps {
  connection: Connection;
  onChange: (connection: Connection) => void;
}

export function ConnectionFields({ connection, onChange }: ConnectionFieldsProps) {
  const t = useTranslator(playgroundStrings);
  const { apis, isHosted }: Preset = PRESETS[connection.preset];
  const applyChange = (change: Partial<Connection>) => onChange(updateConnection(connection, change));
  // The inputs have no `name`, so submitting the form before hydration puts nothing in the URL.
  const renderInput = (id: string, field: 'baseUrl' | 'model' | 'apiKey') => (
    <input
      id={id}
      type={field === 'apiKey' ? 'password' : undefined}
      required={field !== 'apiKey' || isHosted}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      dir="ltr"
      value={connection[field]}
      onChange={(event) => applyChange({ [field]: event.target.value })}
    />
  );
  return (
    <fieldset>
      <legend className="label">{t('modelSection')}</legend>
      <Field label={t('provider')} isWide>
        {(id) => (
          <select
            id={id}
            value={connection.preset}
            onChange={(event) => applyChange({ preset: event.target.value as PresetName })}
          >
            {(Object.keys(PRESETS) as PresetName[]).map((name) => (
              <option key={name} value={name}>
                {t(name)}
              </option>
            ))}
          </select>
        )}
      </Field>
      {!isHosted && (
        <Field label={t('baseUrl')} isWide>
          {(id) => renderInput(id, 'baseUrl')}
        </Field>
      )}
      <Field label={t('model')}>{(id) => renderInput(id, 'model')}</Field>
      {apis.length > 1 && (
        <Field label={t('api')}>
          {(id) => (
            <select
              id={id}
              value={connection.api}
              onChange={(event) => applyChange({ api: event.target.value as ApiName })}
            >
              {apis.map((api) => (
                <option key={api} value={api}>
                  {t(api)}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      <Field label={t(isHosted ? 'apiKey' : 'optionalApiKey')} isWide>
        {(id) => renderInput(id, 'apiKey')}
      </Field>
      <small>{t('keyNote', { origin: parseBaseUrl(connection.baseUrl)?.origin ?? t('theServer') })}</small>
    </fieldset>
  );
}
