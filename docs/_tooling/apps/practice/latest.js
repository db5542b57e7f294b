// Problems arrive over the network, perhaps out of order. Only the one that was asked for last should be shown.

export class Latest {
  #count = 0;

  /** Starts a request. Returns a function that says whether it is still the latest. */
  start() {
    this.#count += 1;
    const own = this.#count;
    return () => own === this.#count;
  }

  cancel() {
    this.#count += 1;
  }
}
