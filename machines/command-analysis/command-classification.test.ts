import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addCommandBeat, classifyCommand, MAX_COMMAND_LENGTH } from './command-classification.ts';

const splitLines = (text: string) => text.trim().split(/\n\s*/);

test.each(
  splitLines(String.raw`
    npx eslint .
    npx -y -p typescript tsc --noEmit
    npx vitest@latest run
    npm test
    npm t
    npm run test -- --watch=false
    npm run -s lint
    npm --prefix web run test:unit
    npm run type-check
    npm exec -- jest
    pnpm exec playwright test
    pnpm --filter web build
    pnpm vitest run
    yarn workspace web test
    bun test
    deno check main.ts
    node --test
    node --run test
    node --import tsx src/sum.test.ts
    ./node_modules/.bin/tsc -p .
    npx prettier --check .
    pytest -v
    python3.13 -m pytest -q 2>&1 | tail -20
    python -B -m unittest discover -s tests
    python -m build
    python tests/test_update.py
    python manage.py test
    .venv/bin/python -m mypy src
    uv run --with pytest pytest
    uv run python -m unittest
    uvx ruff check
    poetry run ruff format --check .
    coverage run -m pytest
    cargo +nightly clippy
    cargo fmt --check
    go test ./...
    go vet ./...
    make
    make -j 4 -C src test
    cmake --build out
    ./gradlew :app:test
    mvn -q clean verify
    dotnet test
    bundle exec rspec
    vendor/bin/phpunit
    sh scripts/run_tests.sh
    ./test
    CI=1 FOO="a b" npm test
    env -u HOME CI=1 pytest
    timeout -s KILL 60 cargo test
    time go build ./...
    bash -lc 'cd web && npm test'
    (cd web; npm test) > /dev/null 2>&1
    ls && cat a.py; pytest || true
    if ! pytest; then echo failed; fi
    for name in a b; do node --test $name; done
    echo "$(npm test)"
    find . -name '*.sh' -exec shellcheck {} +
    git ls-files | xargs -n 1 eslint`),
)('%s is a check that changes no source', (command) => {
  expect(classifyCommand(command)).toMatchObject({ beat: 'verify', isCheck: true, mayWrite: false });
});

test.each([
  "sed -i 's/a/b/' a.py && python -m unittest",
  'npx eslint --fix .',
  'pytest > report.txt',
  'pytest | tee report.txt',
  "cat > a.py <<'EOF'\nprint(1)\nEOF\npytest",
  "\uFEFFcat > a.py <<'EOF'\r\nprint(1)\r\nEOF\r\npytest\r\n",
])('%j is a check that may write', (command) => {
  expect(classifyCommand(command)).toMatchObject({ beat: 'verify', isCheck: true, mayWrite: true });
});

test.each([
  ...splitLines(String.raw`
    rm -rf build
    mkdir test
    git commit -m "fix the test and lint"
    git checkout test
    git branch test
    npm install -D jest eslint
    npm ci
    npm run clean:build
    npm run dev
    yarn add vitest
    pip install pytest
    python -m pip install pytest
    uv add pytest
    cargo run -- test
    make clean
    npx tsc --init
    npx prettier --write .
    ruff format .
    python app.py test
    python -c "import test"
    node -e "test()"
    perl -pi -e 's/test/check/' a.py
    sed -Ei.bak s/a/b/ test.py
    cat a.py > b.py
    echo pytest >> notes.txt
    { ls; } &> listing.txt
    ls && rm a.py
    find . -name '*.pyc' -delete
    find . -exec rm {} \;
    ls | xargs rm
    echo "$(touch a)"
    $RUNNER
    constructor
    echo "unterminated`),
  "cat > run.sh <<'EOF'\npytest\nEOF",
])('%j may write and is not a check', (command) => {
  expect(classifyCommand(command)).toMatchObject({ beat: 'act', isCheck: false, mayWrite: true });
});

test.each([
  ...splitLines(String.raw`
    python --version
    python -V
    node -v
    npx tsc -v
    python -m pytest --version
    pytest --collect-only
    cargo test --help
    go version
    which pytest
    command -v pytest
    test -f build || { echo "no build"; exit 1; }
    echo 'npm test; rm -rf build'
    ls build # && pytest
    cd tests && ls
    grep -rn "test" . 2>/dev/null | sort | uniq -c
    git -C web --no-pager diff
    git branch -a
    npm ls jest
    pip show pytest
    FOO=1
    env`),
  '',
])('%j only gathers context', (command) => {
  expect(classifyCommand(command)).toMatchObject({ beat: 'gather', isCheck: false, mayWrite: false });
});

test.each([
  ['ls && cat a.py', ['a.py']],
  ['cat ./a.py "b c.py" a.py', ['a.py', 'b c.py']],
  ['head -n 20 a.py | tail -n +5', ['a.py']],
  ["sed -n '1,20p' a.py", ['a.py']],
  ['grep -n -A 3 def a.py b.py', ['a.py', 'b.py']],
  ['grep -e def a.py', ['a.py']],
  ['cat < a.py', ['a.py']],
  ['cd src && cat a.py ../b.py /etc/hosts', ['src/a.py', 'b.py', '/etc/hosts']],
  ['(cd src; cat a.py); cat b.py', ['src/a.py', 'b.py']],
  ["bash -c 'cat a.py'", ['a.py']],
  ['cat *.py $FILE "$DIRECTORY/a.py" {a,b}.py ~/a.py', []],
  ['cd $DIRECTORY && cat a.py', []],
  ['grep -c def a.py; wc -l < a.py; ls a.py', []],
  ['sed -i s/a/b/ a.py', []],
])('%s reads %j', (command, expected) => {
  expect(classifyCommand(command).readPaths).toEqual(expected);
});

test('a command above MAX_COMMAND_LENGTH is classified like an unknown program', () => {
  expect(classifyCommand('pytest'.padEnd(MAX_COMMAND_LENGTH + 1))).toEqual(classifyCommand('unknown'));
});

test.each([
  '(',
  '$(',
  '$((',
  '${a:-',
  '"$(',
  '{ ',
  '`',
  '<(',
  '[[ ! ',
  'env ',
  'eval ',
  'cd a;',
  'a|',
  '<<a ',
])('a long repetition of %j is not a check', (fragment) => {
  expect(classifyCommand(fragment.repeat(MAX_COMMAND_LENGTH / 10)).isCheck).toBe(false);
});

test('any sequence of shell tokens gets a beat', async () => {
  const tokens =
    `( ) $( $(( \${ { } [[ ]] ' " \` \\ | && ; < > << # if then fi case in bash -c npx pytest cat`.split(' ');
  const token = fc.oneof(fc.constantFrom(...tokens, ' ', '\n'), fc.string({ unit: 'binary', maxLength: 3 }));
  await fc.assert(
    fc.property(fc.array(token, { maxLength: 60, size: 'max' }), (parts) => {
      expect(['gather', 'act', 'verify']).toContain(classifyCommand(parts.join('')).beat);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('addCommandBeat sets a beat on shell calls only', () => {
  const args = { command: 'pytest' };
  expect(['bash', 'read'].map((tool) => addCommandBeat({ tool, args }).beat)).toEqual(['verify', undefined]);
});
