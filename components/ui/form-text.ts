/** What was typed into a form's field. It is empty if the form has no such field. */
export function textIn(form: FormData, name: string): string {
  return String(form.get(name) ?? "");
}
