interface ComparisonTableProps {
  headers: string[];
  /** The first cell of each row is its header. */
  rows: string[][];
}

export const ComparisonTable = ({ headers, rows }: ComparisonTableProps) => (
  <table className="cost-table">
    <thead>
      <tr>
        {headers.map((header, index) => (
          <th key={index}>{header}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map(([header, ...cells], rowIndex) => (
        <tr key={rowIndex}>
          <th scope="row">{header}</th>
          {cells.map((cell, index) => (
            <td key={index}>{cell}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);
