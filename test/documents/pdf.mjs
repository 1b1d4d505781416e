const escaped = (text) => text.replace(/[\\()]/g, "\\$&");

/** A stroke from one point to another. */
export const rule = (x0, y0, x1, y1) => `${x0} ${792 - y0} m ${x1} ${792 - y1} l S`;
/** A grey image, by default over the whole page as a scan is. */
export const picture = (width = 612, height = 792) =>
  `q ${width} 0 0 ${height} 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q`;

/**
 * A PDF of Letter pages. Each line is [x, y, text, size?] in points from the top left, set in Courier, or a string of
 * drawing operators.
 */
export function pdf(pages, { rotate = 0 } = {}) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
  ];
  for (const lines of pages) {
    const stream = lines
      .map((line) => {
        if (typeof line === "string") return line;
        const [x, y, text, size = 10] = line;
        return `BT /F ${size} Tf ${x} ${792 - y} Td (${escaped(text)}) Tj ET`;
      })
      .join("\n");
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Rotate ${rotate} /Contents ${objects.length + 2} 0 R
        /Resources << /Font << /F 3 0 R >> >> >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    );
  }
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + trailer, "latin1");
}

/** Lines of text, one under another. An empty one leaves a gap. */
export const page = (...lines) => lines.flatMap((text, at) => (text ? [[72, 100 + 12 * at, text]] : []));
