const filter = document.getElementById("filter");
const mistakesOf = (mention) => mention.dataset.mistakes.split(" ").filter(Boolean);

function applyFilter() {
  const kind = filter.value;
  for (const bar of document.querySelectorAll(".bar")) bar.classList.toggle("chosen", bar.value === kind);
  for (const section of document.querySelectorAll(".document")) {
    const items = [...section.querySelectorAll("li")];
    for (const item of items) item.hidden = kind !== "" && item.dataset.kind !== kind;
    const shown = items.filter((item) => !item.hidden).length;
    section.querySelector(".count").textContent = shown;
    section.hidden = kind !== "" && shown === 0;
    for (const mention of section.querySelectorAll(".mention")) {
      mention.classList.toggle("faded", kind !== "" && mistakesOf(mention).every((number) => items[number].hidden));
    }
  }
  const first = document.querySelector(".document:not([hidden])");
  if (first) first.open = true;
}

function showMistake(button) {
  const section = button.closest(".document");
  for (const other of section.querySelectorAll(".chosen")) other.classList.remove("chosen");
  const mentions = [...section.querySelectorAll(".mention")].filter((each) => mistakesOf(each).includes(button.value));
  for (const element of [button, ...mentions]) element.classList.add("chosen");
  if (mentions.length === 0) return;
  // The two panes hold one text, so the same share of their heights is about the same place.
  const share = mentions[0].offsetTop / mentions[0].closest(".text").scrollHeight;
  for (const pane of section.querySelectorAll(".text")) pane.scrollTop = share * pane.scrollHeight - pane.clientHeight / 3;
}

filter.addEventListener("change", applyFilter);
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".bar")) {
    filter.value = filter.value === button.value ? "" : button.value;
    applyFilter();
  } else if (button) {
    showMistake(button);
  }
});
