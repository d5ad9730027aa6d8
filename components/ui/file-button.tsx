export function FileButton({
  label,
  accept,
  className = 'button',
  onFile,
}: {
  label: string;
  accept: string;
  className?: string;
  onFile: (file: File) => void;
}) {
  return (
    <label className={`${className} file-button`}>
      {label}
      <input
        type="file"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // Clearing the value makes selecting the same file fire `change` again.
          target.value = '';
        }}
      />
    </label>
  );
}
