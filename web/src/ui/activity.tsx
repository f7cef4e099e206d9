// What the page says of work that is under way or has failed.
import type { ComponentChildren } from "preact";
import { capitalized, duration } from "../format.js";
import type { Derived, Task } from "../state/task.js";

/** A message of the package, which puts the names of options between backticks. */
export function Message({ text }: { text: string }) {
  return <>{text.split(/`(\w+)`/).map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part))}</>;
}

export function Failure({ task }: { task: Task }) {
  if (!task.error.value) return null;
  return (
    <p class="notice error" role="alert">
      <Message text={task.error.value} />
    </p>
  );
}

export function Meter({ task, children }: { task: Task; children?: ComponentChildren }) {
  if (!task.progress.value) return null;
  const { phase, fraction, secondsLeft } = task.progress.value;
  return (
    <div class="meter">
      <div class="row">
        <span>
          {capitalized(phase)} {Math.floor(100 * fraction)}%
        </span>
        <span class="muted grow">{secondsLeft ? `${duration(secondsLeft)} left` : ""}</span>
        {children}
      </div>
      <progress value={fraction} aria-label="Progress" />
    </div>
  );
}

/** A task's progress with a way to stop it, or its error. */
export function Activity({ task }: { task: Task }) {
  return (
    <>
      <Meter task={task}>
        <button type="button" class="link" onClick={() => task.cancel()}>
          Stop
        </button>
      </Meter>
      <Failure task={task} />
    </>
  );
}

/** The same, with a button that starts the work if it was stopped or has not begun. */
export function Resumable({ task, label }: { task: Derived<unknown>; label: string }) {
  return (
    <>
      <Activity task={task} />
      {task.idle && !task.error.value && (
        <button type="button" onClick={() => task.start()}>
          {label}
        </button>
      )}
    </>
  );
}
