// A graph of users and items, and an independent measure of suggestions.
import { randomSource } from "./random.js";
import { range } from "./shapes.js";

/** Users mostly rate items of their own genre, and within a genre the low numbers are popular. */
function plantedRatings() {
  const random = randomSource(3);
  return range(400).flatMap((user) => {
    const genre = () => (random() < 0.75 ? user % 8 : Math.floor(random() * 8));
    const items = new Set(range(20).map(() => Math.floor(50 * random() ** 2.5) * 8 + genre()));
    return [...items].map((item) => [`u${user}`, `i${item}`]);
  });
}

/** A fifth of the planted ratings, held out, and the rest. */
export function splitRatings() {
  const ratings = plantedRatings();
  return { held: ratings.filter((_, row) => row % 5 === 0), seen: ratings.filter((_, row) => row % 5 !== 0) };
}

/** Recall and NDCG at 10 of some links, over the sources of the `held` pairs. */
export function rankingOf(links, held) {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const gain = (rank) => 1 / Math.log2(rank + 2);
  const scores = [...new Set(held.map(([source]) => source))].map((source) => {
    const wanted = held.filter((pair) => pair[0] === source).map(([, target]) => `${target}`);
    const hits = links
      .filter((link) => link.source === `${source}`)
      .map(({ target }) => wanted.includes(target));
    const ideal = sum(range(Math.min(10, wanted.length)).map(gain));
    return {
      recall: sum(hits) / wanted.length,
      ndcg: sum(hits.map((hit, rank) => hit * gain(rank))) / ideal,
    };
  });
  const mean = (name) => sum(scores.map((score) => score[name])) / scores.length;
  const error = (name) =>
    Math.sqrt(
      sum(scores.map((score) => (score[name] - mean(name)) ** 2)) / scores.length / (scores.length - 1),
    );
  return {
    recall: mean("recall"),
    ndcg: mean("ndcg"),
    standardError: { recall: error("recall"), ndcg: error("ndcg") },
  };
}
