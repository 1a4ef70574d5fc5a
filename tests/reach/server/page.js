function note() {
  return "note, new";
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    if (button.textContent === "Count") note();
    document.getElementById("status").textContent = await (await fetch(`/${button.textContent}`)).text();
  });
}
