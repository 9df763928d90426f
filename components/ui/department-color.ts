/** Far enough apart to tell by eye, and none of them red, which means danger. */
const HUES = [250, 65, 308, 210, 280, 335, 150, 105, 180];

function hueOf(department: string): number {
  let hash = 0;
  for (const character of department) hash = (Math.imul(hash, 353) + character.codePointAt(0)!) >>> 0;
  return HUES[hash % HUES.length]!;
}

export interface DepartmentColors {
  /** For dots, bars and lines. */
  solid: string;
  /** A background, on which `ink` is readable. */
  fill: string;
  ink: string;
}

/** CSS colours that depend only on the name, so a department looks the same on every page. No department is grey. */
export function departmentColors(department: string): DepartmentColors {
  const shade = (lightness: number, chroma: number): string =>
    `oklch(${lightness} ${department ? chroma : 0} ${hueOf(department)})`;
  return {
    solid: `light-dark(${shade(0.62, 0.14)}, ${shade(0.72, 0.13)})`,
    fill: `light-dark(${shade(0.955, 0.028)}, ${shade(0.29, 0.045)})`,
    ink: `light-dark(${shade(0.42, 0.09)}, ${shade(0.86, 0.08)})`,
  };
}
