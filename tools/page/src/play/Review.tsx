// Going through the game, and trying a line beside it.
import { Action } from "../controls";
import { backToGame, forkOf, goToPly, type Shown } from "../game";
import { keepForBack } from "../link";
import { isPerson, settings } from "../settings";

/** The nearest ply in that direction at which a person is to move, if one plays. */
function turnFrom({ states, ply }: Shown, direction: number): number {
  const isChoice = (at: number) => states[at]?.status === "play" && isPerson(states[at].side);
  let next = ply + direction;
  while ((isPerson("X") || isPerson("O")) && states[next + direction] && !isChoice(next)) next += direction;
  return next;
}

export function Review({ now }: { now: Shown }) {
  const { ply, states } = now;
  const goTo = (to: number) => to !== ply && to in states && (() => goToPly(to));
  return (
    <div class="row review" role="group" aria-label={`Ply ${ply} of ${states.length - 1}`}>
      <Action label="To the start" sign="«" act={goTo(0)} />
      <Action label="One ply back" sign="‹" act={goTo(ply - 1)} />
      <Action label="Undo" act={goTo(turnFrom(now, -1))} />
      <Action label="Redo" act={goTo(turnFrom(now, 1))} />
      <Action label="One ply on" sign="›" act={goTo(ply + 1)} />
      <Action label="To the end" sign="»" act={goTo(states.length - 1)} />
    </div>
  );
}

export function SideLine({ now }: { now: Shown }) {
  if (!settings.kept.value) return null;
  const adopt = () => {
    keepForBack();
    settings.kept.value = "";
  };
  return (
    <div class="row side-line">
      <span>You are trying another line from ply {forkOf(now) + 1}. The game is kept.</span>
      <Action label="Back to the game" act={() => backToGame(now, forkOf(now))} />
      <Action label="Make this the game" act={adopt} />
    </div>
  );
}
