onmessage = async ({ data }) => postMessage(data.length);
