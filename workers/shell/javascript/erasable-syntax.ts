import { parser } from '@lezer/javascript';

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

const typescriptParser = parser.configure({ dialect: 'ts' });
const TYPE_DECLARATION =
  /^(InterfaceDeclaration|TypeAliasDeclaration|AmbientDeclaration|NamespaceDeclaration)$/;

const formatMessage = (feature: string) => `TypeScript ${feature} is not supported in strip-only mode`;

function hasValues(namespace: SyntaxNode) {
  const statements = namespace.getChild('Block')?.getChildren('Statement') ?? [];
  return statements.some(
    (node) =>
      !TYPE_DECLARATION.test((node.name === 'ExportDeclaration' && node.lastChild?.name) || node.name),
  );
}

function describeUnsupportedNode(node: SyntaxNode, source: string): string | undefined {
  const matchesText = (pattern: RegExp) => pattern.test(source.slice(node.from));
  switch (node.name) {
    case 'EnumDeclaration':
      return formatMessage('enum');
    case 'Privacy':
    case 'readonly':
      return node.parent?.name === 'ParamList' ? formatMessage('parameter property') : undefined;
    case 'NamespaceDeclaration':
      if (matchesText(/^module/)) return '`module` keyword is not supported. Use `namespace` instead.';
      return hasValues(node) ? formatMessage('namespace declaration') : undefined;
    case 'import':
      return matchesText(/^import\s+\w+\s*=/) ? formatMessage('import equals declaration') : undefined;
    case 'export':
      return matchesText(/^export\s*=/) ? formatMessage('export assignment') : undefined;
    case 'PrefixCast':
      // The grammar also reads some generic arrow functions as a cast, which is then followed by a syntax error.
      return node.parent?.toString().includes('⚠') || node.parent?.parent?.getChild('⚠')
        ? undefined
        : "The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip mode. Instead, use the 'as' syntax: `expr as T`.";
  }
}

/** Returns Node's message for the first construct in `source` that removing types cannot convert to JavaScript. */
export function findNonErasableSyntax(source: string) {
  let error: { message: string; line: number } | undefined;
  typescriptParser.parse(source).iterate({
    enter({ node }) {
      if (error || node.name === 'AmbientDeclaration') return false;
      const message = describeUnsupportedNode(node, source);
      if (message) error = { message, line: source.slice(0, node.from).split('\n').length };
    },
  });
  return error;
}
