// The page: its views of one game.
import { render } from "preact";
import { Problem } from "./engine/job";
import { followGame, problem, shown } from "./game";
import { PlayView } from "./play/PlayView";
import { code, followLink, settings, VIEWS } from "./settings";
import { TreeView } from "./tree/TreeView";
import { EvaluationView } from "./views/EvaluationView";
import { RaceView } from "./views/RaceView";
import { RulesView } from "./views/RulesView";

const COMPONENTS = { play: PlayView, tree: TreeView, race: RaceView, evaluation: EvaluationView, rules: RulesView };

function Page() {
  const [view, now] = [settings.view.value, shown.value];
  const View = COMPONENTS[view];
  const isIdle = (view === "tree" || view === "race") && now?.state.winner;
  const lacksCode = settings.usesCode.value && !code.value;
  return (
    <>
      <header>
        <h1>
          Othorro <small>Othello on a torus</small>
        </h1>
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((name) => (
            <button
              key={name}
              aria-current={name === view ? "page" : undefined}
              onClick={() => (settings.view.value = name)}
            >
              {VIEWS[name]}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <Problem text={problem.value} />
        {lacksCode && (
          <Problem text="this link's sender used their own code, which a link never carries; the weights are used instead" />
        )}
        {isIdle ? (
          <Problem text="the game is over, so there is nothing to search. In Play, undo some moves or start a new game." />
        ) : (
          now && <View now={now} />
        )}
      </main>
    </>
  );
}

followLink();
followGame();
render(<Page />, document.getElementById("page") ?? document.body);
