import { Component, type ReactNode } from 'react';

interface ErrorBoundaryProps {
  renderError: (message: string) => ReactNode;
  children: ReactNode;
}

/** Confines a rendering error, or a failed download of a child's code, to `children`. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { message?: string }> {
  state: { message?: string } = {};
  static getDerivedStateFromError = (error: unknown) => ({ message: String(error) });
  render() {
    return this.state.message ? this.props.renderError(this.state.message) : this.props.children;
  }
}
