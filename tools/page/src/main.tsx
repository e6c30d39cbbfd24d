// The page: its views of one game.
import { render } from "preact";
import { Problem } from "./controls";
import { engine } from "./engine/client";
import { codeNote } from "./evaluation";
import { followGame, problem, shown } from "./game";
import { followLink, linkNotes } from "./link";
import { PlayView } from "./play/PlayView";
import { RaceView } from "./race/RaceView";
import { settings, showView, VIEWS } from "./settings";
import { TreeView } from "./tree/TreeView";
import { EvaluationView } from "./views/EvaluationView";
import { RulesView } from "./views/RulesView";

const COMPONENTS = { play: PlayView, tree: TreeView, race: RaceView, evaluation: EvaluationView, rules: RulesView };

function Page() {
  const [view, now] = [settings.view.value, shown.value];
  const View = COMPONENTS[view];
  const isIdle = (view === "tree" || view === "race") && now?.state.winner;
  return (
    <>
      <header>
        <h1>
          Othorro <small>Othello on a torus</small>
        </h1>
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((name) => (
            <button key={name} aria-current={name === view ? "page" : undefined} onClick={() => showView(name)}>
              {VIEWS[name]}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <Problem text={problem.value} />
        {linkNotes.value.map((note) => (
          <Problem key={note} text={note} />
        ))}
        <Problem text={codeNote.value} />
        {isIdle ? (
          <Problem text="the game is over, so there is nothing to search. In Play, undo some moves or start a new game." />
        ) : (
          now && <View now={now} />
        )}
      </main>
    </>
  );
}

// Unless the page is drawn, index.html says which browsers it needs.
const page = document.getElementById("page");
if (page && CSS.supports("color", "color-mix(in srgb, red, red)")) {
  followLink();
  followGame();
  render(<Page />, page);
  engine.catch(() => render(null, page));
}
