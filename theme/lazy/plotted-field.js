/** The numbers in an image that ddcore/charts/heatmap.py made. */
{
  const inflate = async (parts) => new Uint8Array(await new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  const text = (bytes) => new TextDecoder().decode(bytes);

  /** The contents of a PNG's chunks, by their type. */
  const chunksOf = (png) => {
    const chunks = {};
    for (let at = 8; at < png.length; at += 12 + new DataView(png.buffer).getUint32(at)) {
      (chunks[text(png.subarray(at + 4, at + 8))] ??= []).push(png.slice(at + 8, at + 8 + new DataView(png.buffer).getUint32(at)));
    }
    return chunks;
  };

  /**
   * The values run along each row, from the bottom row up. Null for any other image.
   * @param {string} url
   */
  dd.readField = async (url) => {
    const [, encoded] = url.split(/^data:image\/png;base64,/);
    const { IHDR, IDAT, ddFd } = chunksOf(Uint8Array.from(atob(encoded ?? ""), (byte) => byte.charCodeAt(0)));
    if (!ddFd) return null;
    const { title, centres, values, domain, log, shades } = JSON.parse(text(await inflate(ddFd)));
    const [width, height] = [0, 4].map((at) => new DataView(IHDR[0].buffer).getUint32(at));
    if (values) return { title, centres, width, height, values };
    const pixels = await inflate(IDAT);
    const value = vega.scale(log ? "log" : "linear")().domain(domain).range([0, shades - 1]).invert;
    // Rows are stored from the top down, unfiltered, each after one byte that says so.
    const shade = (i) => pixels[(height - 1 - Math.floor(i / width)) * (width + 1) + 1 + (i % width)];
    const digits = 3 + Math.max(0, Math.floor(Math.log10(Math.abs(domain[1] / (domain[1] - domain[0])) || 1)));
    const nearest = (_, i) => (shade(i) < shades ? +value(shade(i)).toPrecision(Math.min(digits, 15)) : null);
    return { title: `${title} (nearest of ${shades} shades)`, centres, width, height, values: Array.from({ length: width * height }, nearest) };
  };
}
