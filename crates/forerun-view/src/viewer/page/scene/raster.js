// Triangles in a picture that knows how near each pixel is, and what it shows.
// A canvas cannot hide one shape partly behind another, and WebGL is not in every browser.

// A surface must be this many pixels nearer to hide another, or two in one plane would flicker.
const DEPTH_MARGIN = 0.05;
const NOTHING = -1;

function newRaster(width, height) {
  const image = new ImageData(width, height);
  const colours = new Uint32Array(image.data.buffer);
  return { width, height, image, colours, depths: new Float32Array(colours.length), owners: new Int32Array(colours.length) };
}

function clearRaster({ colours, depths, owners }) {
  colours.fill(0);
  depths.fill(-Infinity);
  owners.fill(NOTHING);
}

function copyRaster(from, to) {
  for (const values of ["colours", "depths", "owners"]) to[values].set(from[values]);
}

const packed = (red, green, blue) => 0xff000000 | (blue << 16) | (green << 8) | red;
// Three parts of `colour` and one of `tint`.
const tinted = (colour, tint) => 0xff000000 | (((colour >>> 2) & 0x3f3f3f) * 3 + ((tint >>> 2) & 0x3f3f3f));

const xOnEdge = (from, to, y) => from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]);
const firstPixelFrom = (coordinate, most) => clamp(Math.ceil(coordinate - 0.5), 0, most);

function isOutside({ width, height }, a, b, c) {
  return Math.max(a[0], b[0], c[0]) < 0 || Math.min(a[0], b[0], c[0]) > width || Math.max(a[1], b[1], c[1]) < 0 || Math.min(a[1], b[1], c[1]) > height;
}

// With `showsThrough`, it tints what it is behind.
function fillTriangle({ width, height, colours, depths, owners }, a, b, c, normal, colour, owner, showsThrough) {
  if (a[1] > b[1]) [a, b] = [b, a];
  if (b[1] > c[1]) [b, c] = [c, b];
  if (a[1] > b[1]) [a, b] = [b, a];
  const [slopeX, slopeY] = [-normal[0] / normal[2], -normal[1] / normal[2]];
  for (let row = firstPixelFrom(a[1], height), end = firstPixelFrom(c[1], height); row < end; row++) {
    const y = row + 0.5;
    const long = xOnEdge(a, c, y);
    const short = y < b[1] ? xOnEdge(a, b, y) : xOnEdge(b, c, y);
    const left = firstPixelFrom(Math.min(long, short), width);
    const right = firstPixelFrom(Math.max(long, short), width);
    let depth = a[2] + slopeX * (left + 0.5 - a[0]) + slopeY * (y - a[1]);
    for (let at = row * width + left; at < row * width + right; at++, depth += slopeX) {
      if (depth > depths[at] + DEPTH_MARGIN) {
        colours[at] = colour;
        depths[at] = depth;
        owners[at] = owner;
      } else if (showsThrough && owners[at] !== owner) {
        colours[at] = tinted(colours[at], colour);
      }
    }
  }
}

// Where two owners meet, the nearer one gets a dark edge.
function darkenEdges({ width, height, colours, depths, owners }) {
  const ink = packed(...INK);
  const darken = (one, other) => {
    const at = depths[one] > depths[other] ? one : other;
    colours[at] = tinted(colours[at], ink);
  };
  for (let row = 0; row < height - 1; row++) {
    for (let at = row * width, end = at + width - 1; at < end; at++) {
      const owner = owners[at];
      if (owner !== owners[at + 1]) darken(at, at + 1);
      if (owner !== owners[at + width]) darken(at, at + width);
    }
  }
}
