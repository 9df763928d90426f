/** Far enough apart to tell by eye, and none of them red, which means danger. */
const HUES = [250, 65, 308, 210, 280, 335, 150, 105, 180];

function hashOf(department: string): number {
  let hash = 0;
  for (const character of department) hash = (Math.imul(hash, 353) + character.codePointAt(0)!) >>> 0;
  return hash;
}

const ownHue = (department: string): number => HUES[hashOf(department) % HUES.length]!;
const hueVariable = (department: string): string => `--hue-${hashOf(department)}`;

/**
 * CSS variables for the page's root that give each of the largest departments a hue to itself. A department keeps
 * the hue of its name unless another has it, so few colours move when the org changes.
 */
export function distinctHues(sizes: ReadonlyMap<string, number>): Map<string, number> {
  const largest = [...sizes].sort(([, first], [, second]) => second - first).slice(0, HUES.length);
  const names = largest.map(([name]) => name).sort();
  const wanted = names.map(ownHue);
  const free = HUES.filter((hue) => !wanted.includes(hue));
  const hues = wanted.map((hue, index) => (wanted.indexOf(hue) === index ? hue : free.shift()!));
  return new Map(names.map((name, index) => [hueVariable(name), hues[index]!]));
}

interface DepartmentColors {
  /** For dots, bars and lines. */
  solid: string;
  /** A background, on which `ink` is readable. */
  fill: string;
  ink: string;
}

/** CSS colours that are the same for a department on every page. Having no department is grey. */
export function departmentColors(department: string): DepartmentColors {
  const hue = `var(${hueVariable(department)}, ${ownHue(department)})`;
  const shade = (lightness: number, chroma: number): string => `oklch(${lightness} ${department ? chroma : 0} ${hue})`;
  return {
    solid: `light-dark(${shade(0.62, 0.14)}, ${shade(0.72, 0.13)})`,
    fill: `light-dark(${shade(0.955, 0.028)}, ${shade(0.29, 0.045)})`,
    ink: `light-dark(${shade(0.42, 0.09)}, ${shade(0.86, 0.08)})`,
  };
}
