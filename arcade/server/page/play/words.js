// Fits the prompt and the latest news into their box, whose height is fixed.

/**
 * The text gets smaller first. Then older news gives way, and at last the prompt does for a remark.
 * The menu still has what is left out.
 * @param {HTMLElement} words
 */
export function fitWords(words) {
  const [prompt, ...news] = words.querySelectorAll("p");
  const overflows = () => words.scrollHeight > words.clientHeight + 1;
  for (const line of [prompt, ...news]) line.hidden = false;
  words.classList.remove("crowded");
  words.classList.toggle("crowded", overflows());
  const endsInRemark = news.at(-1)?.matches(".bad, .strong");
  for (const line of endsInRemark ? [...news.slice(0, -1), prompt] : news)
    line.hidden = overflows();
}
