{
  const calculator = document.currentScript.parentElement;
  const clearReport = () => calculator.querySelector(".report").replaceChildren();
  // Once it is live, the next report comes so soon that clearing this one would only flicker.
  calculator.addEventListener("input", () => "live" in calculator.dataset || clearReport());
  calculator.addEventListener("submit", (event) => event.preventDefault());
  const address = new URLSearchParams(location.search);
  if ([...calculator.querySelectorAll(".field input")].some(({ name }) => name !== "q" && address.has(name))) {
    clearReport();
    // Shared addresses may say q, which the theme would take for a search and then delete.
    if (address.has("q")) {
      address.set("added", address.get("added") ?? address.get("q"));
      address.delete("q");
      history.replaceState(null, "", `?${address}${location.hash}`);
    }
  }
}
