/** "1,200", which is how both languages write it. */
export function number(amount: number): string {
  return amount.toLocaleString("en");
}
