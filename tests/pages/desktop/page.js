// A page that is opened as a file, and so can load no module. The tests change its words.
const say = (text) => () => (document.getElementById("status").textContent = text);

document.getElementById("count").onclick = say("Two words");
document.getElementById("clear").onclick = say("Ready");
