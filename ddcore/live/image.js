/** A field as the PNG that ddcore/charts/heatmap.py would make. The build has no canvas, and so it is written by hand. */
LIVE.paint = (() => {
  const CRC = Int32Array.from({ length: 256 }, (_, n) => {
    for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
    return n;
  });
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const word = (n) => [n >>> 24, (n >>> 16) & 255, (n >>> 8) & 255, n & 255];
  const ascii = (text) => Array.from(text, (letter) => letter.charCodeAt(0));

  const chunk = (type, data) => {
    const bytes = ascii(type).concat(data);
    return word(data.length).concat(bytes, word(~bytes.reduce((crc, byte) => CRC[(crc ^ byte) & 255] ^ (crc >>> 8), -1)));
  };

  /** A zlib stream that compresses nothing. */
  const stored = (bytes) => {
    let [stream, a, b] = [[120, 1], 1, 0];
    for (let at = 0; at < bytes.length; at += 65535) {
      const n = Math.min(65535, bytes.length - at);
      stream = stream.concat([+(at + n === bytes.length), n & 255, n >> 8, ~n & 255, (~n >> 8) & 255], bytes.slice(at, at + n));
    }
    for (const byte of bytes) b = (b + (a = (a + byte) % 65521)) % 65521;
    return stream.concat(word((b << 16) | a));
  };

  const base64 = (bytes) => {
    let text = "";
    for (let at = 0; at < bytes.length; at += 3) {
      const [n, left] = [(bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2], bytes.length - at];
      text += DIGITS[n >> 18] + DIGITS[(n >> 12) & 63] + (left > 1 ? DIGITS[(n >> 6) & 63] : "=") + (left > 2 ? DIGITS[n & 63] : "=");
    }
    return text;
  };

  /**
   * @param {number[]} values Row by row, from the bottom.
   * @param {number} width
   * @param {number[][]} colors Red, green, blue and opacity. The last is for a missing value.
   * @param {{domain: number[], log: boolean, shades: number}} key For the download, as are the values if `exact`.
   * @param {boolean} exact
   */
  return (values, width, colors, key, exact) => {
    const warp = key.log ? Math.log : Number;
    const [low, high] = key.domain;
    const scale = (key.shades - 1) / (warp(high) - warp(low) || 1);
    const pixels = [];
    for (let row = values.length - width; row >= 0; row -= width) {
      pixels.push(0);
      for (let at = row; at < row + width; at++) {
        const value = Math.min(Math.max(values[at], low), high);
        pixels.push(isNaN(value) ? key.shades : Math.round((warp(value) - warp(low)) * scale));
      }
    }
    const shown = exact ? values.map((value) => +(+value).toPrecision(6)) : null;
    const note = JSON.stringify({ ...key, values: shown }).replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
    const png = ascii("\x89PNG\r\n\x1a\n").concat(
      chunk("IHDR", [...word(width), ...word(values.length / width), 8, 3, 0, 0, 0]),
      chunk("PLTE", colors.flatMap((color) => color.slice(0, 3))),
      chunk("tRNS", colors.map((color) => color[3])),
      chunk("ddFd", stored(ascii(note))),
      chunk("IDAT", stored(pixels)),
      chunk("IEND", []),
    );
    return `data:image/png;base64,${base64(png)}`;
  };
})();
