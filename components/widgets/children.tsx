import { Children, isValidElement, type ReactNode } from 'react';

export const Part = ({ children }: { children?: ReactNode }) => children;

/** Returns the content of each child element, or of those with `role`. A Server Component's children are unrendered. */
export function getChildContents(children: ReactNode, role?: string): ReactNode[] {
  return Children.toArray(children)
    .filter((child) => isValidElement<{ role?: string; children?: ReactNode }>(child))
    .filter(({ props }) => props.role === role)
    .map(({ props }, index) => <Part key={index}>{props.children}</Part>);
}

export const getQuestionParts = (children: ReactNode) => ({
  prompt: getChildContents(children, 'prompt')[0],
  options: getChildContents(children, 'option'),
  reasons: getChildContents(children, 'reason'),
});
