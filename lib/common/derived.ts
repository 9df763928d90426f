/** Keeps one result for as long as what it was made from stays the same. */
export class Derived<Value> {
  #sources: unknown[] = [];
  #value!: Value;

  get(sources: unknown[], compute: () => Value): Value {
    if (sources.some((source, index) => source !== this.#sources[index])) {
      this.#value = compute();
      this.#sources = sources;
    }
    return this.#value;
  }
}
