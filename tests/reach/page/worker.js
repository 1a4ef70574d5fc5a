function work() {
  return "work, new";
}

onmessage = () => postMessage(work() && "Worked");
