// The worker. Its first message sets a position, and each later one asks a question about it.

import { answering } from "./answers.js";

onmessage = ({ data: setting }) => {
  const answer = answering(setting, (progress) => postMessage({ progress }));
  onmessage = ({ data: { question } }) => postMessage({ answer: answer(question) });
};
