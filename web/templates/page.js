// Shows and hides what the ledger has already worked out. No rule is computed here.
const picker = document.getElementById("month");
const earlier = document.getElementById("earlier");
const later = document.getElementById("later");
const dated = document.querySelectorAll("[data-first]");

function show(month) {
  picker.selectedIndex = month;
  earlier.disabled = month === 0;
  later.disabled = month === picker.length - 1;
  for (const element of dated) {
    const { first, last = Infinity } = element.dataset;
    const hidden = month < Number(first) || month > Number(last);
    if (element.hidden !== hidden) element.hidden = hidden;
  }
  for (const curtain of document.querySelectorAll("[data-stops]")) {
    curtain.setAttribute("width", curtain.dataset.stops.split(" ")[month]);
  }
}

picker.addEventListener("change", () => show(picker.selectedIndex));
earlier.addEventListener("click", () => show(picker.selectedIndex - 1));
later.addEventListener("click", () => show(picker.selectedIndex + 1));
show(picker.selectedIndex);
