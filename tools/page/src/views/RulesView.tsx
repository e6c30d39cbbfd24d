// The rules, in pictures that the engine plays.
import { Picture } from "../board/Picture";
import { useJob } from "../engine/job";

const RULES = [
  {
    title: "Enclose, and flip",
    text:
      "A move must enclose a straight run of the other side's discs between the new disc and one of yours. Every " +
      "such run flips, in all eight directions. The dots are the legal moves.",
    rows: ["-X---", "--O--", "XOO--", "-----", "-----"],
    move: "d3",
  },
  {
    title: "There are no edges",
    text:
      "The board is a torus. A run that leaves by the right comes back by the left, and likewise at the top and " +
      "the bottom. So no corner is safe.",
    rows: ["-----", "-----", "OX--O", "-----", "-----"],
    move: "d3",
  },
  {
    title: "Close a ring",
    text:
      "If the rest of a row, a column or a diagonal is all the other side's, the new disc is both ends of the run, " +
      "and the whole ring flips.",
    rows: ["-----", "-----", "OO-OO", "-----", "-----"],
    move: "c3",
  },
];

function Rule({ title, text, rows, move }: (typeof RULES)[number]) {
  const result = useJob("replay", { start: `${rows.join("")} X`, flat: false, moves: move })?.result.value;
  return (
    <section class="card">
      <h2>{title}</h2>
      <div class="pair">
        {result?.states.map((state, after) => (
          <Picture
            key={after}
            state={after ? { ...state, legal: [] } : state}
            flat={false}
            role="img"
            aria-label={
              after ? `Black's ${move} has flipped ${state.turn?.flips.length} discs` : `Before Black plays ${move}`
            }
          />
        ))}
      </div>
      <p>{text}</p>
    </section>
  );
}

export function RulesView() {
  return (
    <div class="rules">
      {RULES.map((rule) => (
        <Rule key={rule.title} {...rule} />
      ))}
      <section class="card">
        <h2>Pass, and win</h2>
        <p>Black moves first. A side with no move passes, and the game ends when neither can move.</p>
        <p>The side with more discs wins. Equal discs is a win for Black.</p>
        <p>A flat board is classic Othello: it has edges and no rings, and equal discs is a draw.</p>
      </section>
    </div>
  );
}
