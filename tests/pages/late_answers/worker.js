// Answers after real work, which no clock can hurry.
self.onmessage = ({ data }) => {
  let sum = 0;
  for (let number = 1; number < 1e8; number++) {
    sum += 1 / number;
  }
  self.postMessage(sum > 0 ? data : "");
};
