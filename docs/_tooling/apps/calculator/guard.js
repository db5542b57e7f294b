// Written into the page itself, so that it runs even if every other script fails to load.
// It sees to it that the example's report never stands beside other numbers.
{
  const calculator = document.currentScript.parentElement;
  const clearReport = () => calculator.querySelector(".report").replaceChildren();

  calculator.addEventListener("submit", (event) => event.preventDefault());
  calculator.addEventListener("input", () => {
    // Once it is live, the next report comes so soon that clearing this one would only flicker.
    if (!calculator.hasAttribute("data-live")) clearReport();
  });

  // A q by itself is a search, which is the theme's business.
  const address = new URLSearchParams(location.search);
  const fields = [...calculator.querySelectorAll(".field input")];
  const hasNumbers = fields.some(({ name }) => name !== "q" && address.has(name));
  if (hasNumbers) clearReport();

  // Shared addresses may say q, which the theme would take for a search and then delete.
  if (hasNumbers && address.has("q")) {
    if (!address.has("added")) address.set("added", address.get("q"));
    address.delete("q");
    history.replaceState(null, "", `?${address}${location.hash}`);
  }
}
